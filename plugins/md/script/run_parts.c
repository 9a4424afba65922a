// What run, rerun and minimize share: the clock, the set-up, and the output at a step.
#include "bonded/bonded.h"
#include "instances/kspace.h"
#include "output/output.h"
#include "script/state.h"
#include "system/system.h"

#include <inttypes.h>

double md_run_time(const md_simulation *simulation) {
  const md_run *run = &simulation->script->run;
  const md_model *model = &simulation->model;
  return run->base_time + (double)(model->step - run->base_step) * model->timestep;
}

void md_run_set_time(md_simulation *simulation, double time) {
  simulation->script->run.base_time = time;
  simulation->script->run.base_step = simulation->model.step;
}

void md_run_open(md_simulation *simulation, int64_t last, bool minimising) {
  md_run *run = &simulation->script->run;
  const int64_t step = simulation->model.step;
  // As in LAMMPS, time passes in minimisations, but the next run goes on from before them.
  if (minimising && !run->has_minimised) md_run_set_time(simulation, md_run_time(simulation));
  if (!minimising && run->has_minimised) run->base_step = step;
  run->count++;
  run->active = true;
  run->minimising = run->has_minimised = minimising;
  run->first = run->start = step;
  run->last = run->stop = last;
  run->atoms_before = simulation->model.atom_count;
  run->before = (md_statistics){0};
}

yoke_status md_run_prepare(md_simulation *simulation, const md_words *words) {
  md_model *model = &simulation->model;
  simulation->script->checkpoints.prepared = md_scene_of(model);
  YOKE_TRY(md_system_require_box(simulation, words));
  YOKE_TRY(md_system_require_masses(simulation, words));
  if (model->lists.delay % model->lists.every)
    return md_refuse(words, "neigh_modify's delay must be 0 or a multiple of its every");
  model->may_lose_atoms = simulation->script->thermo.table.lost != MD_LOST_ERROR;
  model->may_lose_terms = simulation->script->thermo.table.lost_bond != MD_LOST_ERROR;
  const yoke_precision precision = yoke_stage_precision(simulation->stage);
  model->double_precision =
      precision == YOKE_PRECISION_DOUBLE ||
      (precision == YOKE_PRECISION_DEFAULT && simulation->script->run.minimising);
  YOKE_TRY(md_pair_prepare(simulation, words));
  YOKE_TRY(md_bonded_prepare(simulation, words));
  YOKE_TRY(md_kspace_prepare(simulation, words));
  YOKE_TRY(md_instances_prepare(simulation, words));
  YOKE_TRY(md_thermo_prepare(simulation, words));
  md_note_irreproducible(simulation, words);
  return md_output_begin_run(simulation, words);
}

yoke_status md_run_rehearse(md_simulation *simulation, const md_words *words) {
  md_script *script = simulation->script;
  YOKE_TRY(md_run_prepare(simulation, words));
  YOKE_TRY(md_published_foresee(simulation));
  if (script->job->engine && yoke_stage_only_checks(simulation->stage))
    YOKE_TRY(md_engine_compile(script->job->engine, &simulation->model));
  // What a row makes of stand-ins shapes nothing.
  const bool used_stand_in = script->used_stand_in;
  YOKE_TRY(md_thermo_write_row(simulation, words));
  script->used_stand_in = used_stand_in;
  const md_instance *fix = NULL;
  for (int k = 0; (fix = md_instance_at(simulation, MD_FIX, k)); k++)
    script->box_has_moved |= fix->style->changes_box;
  md_output_rehearse_run(simulation, script->run.last);
  simulation->model.step = script->run.last;
  return YOKE_OK;
}

static yoke_status write_row(md_simulation *simulation, const md_words *words) {
  md_run *run = &simulation->script->run;
  const int64_t lost = run->atoms_before - simulation->model.atom_count;
  if (lost && !run->warned_of_loss && simulation->script->thermo.table.lost == MD_LOST_WARN) {
    md_warn(simulation, "Lost atoms: original %" PRId64 " current %" PRId64, run->atoms_before,
            simulation->model.atom_count);
    run->warned_of_loss = true;
  }
  YOKE_TRY(md_thermo_write_row(simulation, words));
  run->at_last_row = md_run_clock(simulation);
  if (simulation->model.step != run->last) return YOKE_OK;
  return md_dynamics_finish(simulation);
}

static yoke_status run_children(md_simulation *simulation) {
  const int64_t step = simulation->model.step;
  double *time = yoke_buffer_host(simulation->script->job->time, YOKE_WRITE);
  if (!time) return YOKE_FAILED;
  *time = md_run_time(simulation);
  return yoke_stage_run_children(simulation->stage, step);
}

yoke_status md_run_observe(md_simulation *simulation, const md_words *words) {
  md_script *script = simulation->script;
  const int64_t step = simulation->model.step;
  if (step == script->run.first || step == script->run.last || step == script->thermo.next_step)
    YOKE_TIMED(simulation->stage, "thermo", write_row(simulation, words));
  YOKE_TRY(md_output_write(simulation, md_run_time(simulation)));
  YOKE_TRY(md_restart_write_due(simulation, words));
  if (!script->run.minimising || step == script->run.last) YOKE_TRY(md_published_fill(simulation));
  // A minimisation's sites may have another precision than the children were built for.
  return script->run.minimising ? YOKE_OK : run_children(simulation);
}

yoke_status md_run_begin(md_simulation *simulation, const md_words *words) {
  md_run *run = &simulation->script->run;
  run->atoms = simulation->model.atom_count;
  YOKE_TIMED(simulation->stage, "report", md_run_report_start(simulation));
  YOKE_TRY(md_run_observe(simulation, words));
  run->at_first = run->at_last_row = md_run_clock(simulation);
  return YOKE_OK;
}

int64_t md_run_next_due(const md_simulation *simulation) {
  const md_script *script = simulation->script;
  const int64_t row = md_earlier(script->run.last, script->thermo.next_step);
  const int64_t file =
      md_earlier(md_output_next_step(simulation), md_restart_next_step(simulation));
  const int64_t next = md_earlier(row, file);
  if (script->run.minimising) return next;
  return md_earlier(next, yoke_stage_next_due(simulation->stage, simulation->model.step));
}
