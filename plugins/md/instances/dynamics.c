// The time step: velocity Verlet is only the order in which it calls the fixes.
#include "balance/balance.h"
#include "bonded/bonded.h"
#include "instances/kspace.h"
#include "instances/state.h"
#include "restart/rows.h"
#include "script/state.h"

#include <inttypes.h>
#include <math.h>

static yoke_status refuse_overlap(md_simulation *simulation, const md_words *words,
                                  uint32_t moving_groups) {
  const md_atoms *atoms = simulation->atoms;
  const uint32_t *groups = yoke_buffer_host_rows(atoms->groups, YOKE_READ, 0, atoms->count);
  const int64_t *id = yoke_buffer_host_rows(atoms->id, YOKE_READ, 0, atoms->count);
  if (!groups || !id) return YOKE_FAILED;
  int64_t first = INT64_MAX;
  for (int64_t k = 0; k < atoms->count; k++) {
    const uint32_t moving = groups[k] & moving_groups;
    if (moving & (moving - 1) && id[k] < first) first = id[k];
  }
  YOKE_TRY(yoke_comm_reduce(simulation->comm, YOKE_MINIMUM, YOKE_INT64, &first, 1));
  if (first == INT64_MAX) return YOKE_OK;
  return md_refuse(words,
                   "atom %" PRId64 " is in the groups of two fixes that integrate, and would be "
                   "moved twice in a step; unfix one or change its group",
                   first);
}

static yoke_status check_integrators(md_simulation *simulation, const md_words *words) {
  const md_roster *fixes = md_roster_of(simulation, MD_FIX);
  uint32_t moving = 0;
  bool placing = false;
  for (int k = 0; k < fixes->count; k++) {
    const md_instance *fix = fixes->items[k];
    placing |= fix->style->places_atoms;
    if (!fix->style->integrates) continue;
    if (moving & fix->group)
      return md_refuse(words, "two fixes would move the group '%s' twice in a step; unfix one",
                       fix->group_name);
    moving |= fix->group;
  }
  if (!moving && !placing && simulation->script->run.last > simulation->model.step)
    md_warn(simulation, "%s:%d: there is no fix nve or other integrator, so no atom will move",
            words->file, words->line);
  const bool several = moving & (moving - 1);
  return several && !simulation->rehearsal ? refuse_overlap(simulation, words, moving) : YOKE_OK;
}

yoke_status md_instances_prepare(md_simulation *simulation, const md_words *words) {
  md_instances_forget(simulation);
  simulation->model.reach = 0;
  simulation->model.hears_of_rebuilds = false;
  for (md_kind kind = MD_COMPUTE; kind >= MD_FIX; kind--) {
    const md_roster *roster = md_roster_of(simulation, kind);
    for (int k = 0; k < roster->count; k++) {
      YOKE_TRY(md_instance_prepare(roster->items[k]));
      simulation->model.reach = fmax(simulation->model.reach, roster->items[k]->reach);
      simulation->model.hears_of_rebuilds |= roster->items[k]->style->at[MD_AFTER_REBUILD] != NULL;
    }
  }
  return simulation->script->run.minimising ? YOKE_OK : check_integrators(simulation, words);
}

static yoke_status call(md_instance *instance, md_hook *hook) {
  const md_simulation *simulation = md_simulation_of(instance);
  const md_style *style = instance->style;
  const bool rests =
      simulation->script->run.minimising && style->kind == MD_FIX && !style->acts_in_minimisation;
  if (!hook || rests) return YOKE_OK;
  int64_t *epoch = &simulation->instances->epoch;
  const int64_t before = *epoch;
  YOKE_TIMED(simulation->stage, "fixes", hook(instance));
  // It may have changed its own results, or atoms that it asked for before it asked for results.
  const md_results *results = &instance->results;
  *epoch += results->has_scalar || results->has_table || results->has_per_atom || *epoch != before;
  return YOKE_OK;
}

static yoke_status call_fixes(md_simulation *simulation, md_moment moment) {
  const md_roster *fixes = md_roster_of(simulation, MD_FIX);
  for (int k = 0; k < fixes->count; k++)
    YOKE_TRY(call(fixes->items[k], fixes->items[k]->style->at[moment]));
  return YOKE_OK;
}

static yoke_status find_own_forces(md_simulation *simulation, bool rebuilt) {
  simulation->instances->epoch++;
  if (rebuilt) YOKE_TRY(call_fixes(simulation, MD_AFTER_REBUILD));
  // Each term adds to the stored forces. The engine puts the pairs off, unless a solver follows.
  YOKE_TRY(md_bonded_add_forces(simulation, rebuilt));
  YOKE_TRY(md_kspace_begin(simulation));
  YOKE_TRY(md_pair_add_forces(simulation));
  YOKE_TRY(md_kspace_add_forces(simulation));
  simulation->instances->epoch++;
  return YOKE_OK;
}

static yoke_status find_forces(md_simulation *simulation, bool rebuilt) {
  YOKE_TRY(find_own_forces(simulation, rebuilt));
  return call_fixes(simulation, MD_AFTER_FORCES);
}

yoke_status md_dynamics_evaluate(md_simulation *simulation) {
  bool rebuilt = false;
  YOKE_TRY(md_engine_follow_atoms(simulation->engine, &rebuilt));
  return find_forces(simulation, rebuilt);
}

static yoke_status start(md_simulation *simulation) {
  YOKE_TRY(find_forces(simulation, true));
  for (md_kind kind = MD_COMPUTE; kind >= MD_FIX; kind--) {
    const md_roster *roster = md_roster_of(simulation, kind);
    for (int k = 0; k < roster->count; k++)
      YOKE_TRY(call(roster->items[k], roster->items[k]->style->start));
  }
  return YOKE_OK;
}

static yoke_status heed(void *simulation) {
  YOKE_TRY(md_bonded_heed(simulation));
  const md_roster *fixes = md_roster_of(simulation, MD_FIX);
  for (int k = 0; k < fixes->count; k++)
    if (fixes->items[k]->style->heed) YOKE_TRY(fixes->items[k]->style->heed(fixes->items[k]));
  return YOKE_OK;
}

// For an engine that has just got its lists.
static yoke_status start_instances(md_simulation *simulation) {
  md_instances *instances = simulation->instances;
  instances->attended_after = instances->commands;
  instances->has_forces = instances->starting = true;
  const yoke_status status = start(simulation);
  instances->starting = false;
  return status;
}

yoke_status md_dynamics_start(md_simulation *simulation) {
  simulation->model.heed = heed;
  simulation->model.heed_context = simulation;
  md_restart_drop_rows(simulation);
  YOKE_TRY(md_balance_before_run(simulation));
  YOKE_TRY(md_engine_start(simulation->engine, &simulation->model));
  YOKE_TRY(start_instances(simulation));
  YOKE_TIMED(simulation->stage, "steps", md_engine_pause(simulation->engine));
  return YOKE_OK;
}

yoke_status md_dynamics_resume(md_simulation *simulation, yoke_checkpoint *checkpoint,
                               bool starts) {
  md_engine *engine = simulation->engine;
  simulation->model.heed = heed;
  simulation->model.heed_context = simulation;
  if (starts && yoke_checkpoint_ranks(checkpoint) != yoke_comm_size(simulation->comm))
    YOKE_TRY(md_balance_before_run(simulation));
  if (!starts) YOKE_TRY(md_engine_check_arrays(engine, checkpoint));
  YOKE_TRY(md_engine_resume(engine, &simulation->model, checkpoint));
  YOKE_TRY(starts ? start_instances(simulation) : find_own_forces(simulation, true));
  YOKE_TRY(md_engine_resume_forces(engine, checkpoint));
  return md_engine_pause(engine);
}

static yoke_status step(md_simulation *simulation) {
  md_instances *instances = simulation->instances;
  simulation->model.step++;
  instances->epoch++;
  YOKE_TRY(call_fixes(simulation, MD_BEGIN_STEP));
  YOKE_TRY(call_fixes(simulation, MD_AFTER_MOVE));
  YOKE_TRY(md_dynamics_evaluate(simulation));
  instances->finishing_step = true;
  const yoke_status status = call_fixes(simulation, MD_FINISH_STEP);
  instances->finishing_step = false;
  YOKE_TRY(status);
  return call_fixes(simulation, MD_END_STEP);
}

yoke_status md_dynamics_end_step(md_simulation *simulation) {
  YOKE_TRY(call_fixes(simulation, MD_END_STEP));
  return md_engine_pause(simulation->engine);
}

yoke_status md_dynamics_advance(md_simulation *simulation, int64_t steps) {
  const md_run *run = &simulation->script->run;
  bool due = false;
  while (steps-- > 0 && simulation->model.step < run->last && !due) { // a fix may end the run
    YOKE_TRY(step(simulation));
    yoke_stage_progress(simulation->stage, simulation->model.step - run->first,
                        run->last - run->first, "steps");
    if (steps > 0) YOKE_TRY(md_checkpoint_look(simulation, &due));
  }
  YOKE_TIMED(simulation->stage, "steps", md_engine_pause(simulation->engine));
  return YOKE_OK;
}
