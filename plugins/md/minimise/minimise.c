// The minimize command: a run whose steps are a minimiser's iterations.
#include "minimise/state.h"
#include "output/output.h"
#include "script/state.h"

#include <inttypes.h>

static const char *const REASONS[] = {
    [MD_STOP_ITERATIONS] = "max iterations",
    [MD_STOP_EVALUATIONS] = "max force evaluations",
    [MD_STOP_ENERGY] = "energy tolerance",
    [MD_STOP_FORCE] = "force tolerance",
    [MD_STOP_UPHILL] = "search direction is not downhill",
    [MD_STOP_NO_STEP] = "linesearch alpha is zero",
    [MD_STOP_NO_CURVATURE] = "quadratic factors are zero",
    [MD_STOP_TIME] = "walltime limit reached",
    [MD_STOP_NO_POWER] = "max iterations with v.f negative",
};

static yoke_status summarise(md_minimiser *m, md_summary *result) {
  result->energy = m->energy;
  YOKE_TRY(md_min_force_norm(m, MD_TWO_NORM, &result->two_norm));
  return md_min_force_norm(m, MD_INF_NORM, &result->inf_norm);
}

static yoke_status report(md_minimiser *m) {
  md_simulation *simulation = m->simulation;
  const md_summary *first = &m->first;
  md_summary last;
  YOKE_TRY(summarise(m, &last));
  YOKE_TRY(md_run_report_end(simulation, false));
  md_log(simulation,
         "Minimization stats:\n"
         "  Stopping criterion = %s\n"
         "  Energy initial, next-to-last, final = \n"
         "    %18.15g %18.15g %18.15g\n"
         "  Force two-norm initial, final = %.8g %.8g\n"
         "  Force max component initial, final = %.8g %.8g\n"
         "  Final line search alpha, max atom move = %.8g %.8g\n"
         "  Iterations, force evaluations = %" PRId64 " %" PRId64 "\n\n",
         REASONS[m->stop], first->energy, m->previous_energy, last.energy, first->two_norm,
         last.two_norm, first->inf_norm, last.inf_norm, m->final_place,
         m->final_place * last.inf_norm, m->iterations, m->evaluations);
  return md_run_report_load(simulation);
}

// Rounding moves the atoms of a perfect crystal too. One that it takes across a low face would be
// on the far side of the box for every region, and so escape a vacancy's `delete_atoms`.
static yoke_status return_to_faces(md_minimiser *m) {
  const md_atom_buffers *atoms = NULL;
  YOKE_TRY(md_change_atoms(m->self, &atoms));
  return YOKE_LAUNCH(m->program, "return_to_faces", YOKE_GRID(3 * atoms->count),
                     YOKE_IN(atoms->box), YOKE_INOUT(atoms->position));
}

static yoke_status take_step(md_minimiser *m, const md_method *method) {
  md_simulation *simulation = m->simulation;
  md_script *script = simulation->script;
  const int64_t due = md_run_next_due(simulation), look = md_timer_next_step(simulation);
  const int64_t step = ++simulation->model.step, last = script->run.last;
  m->iterations++;
  YOKE_TRY(method->iterate(m));
  yoke_stage_progress(simulation->stage, m->iterations, m->most_iterations, "iterations");
  if (step == look) YOKE_TRY(md_timer_check(simulation));
  const bool halted = script->run.last < last; // by a fix
  if (!m->stop && (script->timer.expired || halted)) m->stop = MD_STOP_TIME;
  if (m->stop) {
    script->run.last = step;
    md_output_demand_frames(simulation);
  }
  if (step == script->run.last) YOKE_TRY(return_to_faces(m));
  if (!m->stop && step < due) return YOKE_OK;
  YOKE_TRY(md_engine_pause(simulation->engine));
  return md_run_observe(simulation, m->words);
}

static yoke_status begin(md_minimiser *m, const md_method *method) {
  md_simulation *simulation = m->simulation;
  YOKE_TIMED(simulation->stage, "prepare", md_run_prepare(simulation, m->words));
  YOKE_TIMED(simulation->stage, "prepare", md_min_prepare(m));
  YOKE_TRY(method->prepare(m));
  YOKE_TRY(md_dynamics_start(simulation));
  YOKE_TRY(method->start(m));
  YOKE_TRY(summarise(m, &m->first));
  m->previous_energy = m->energy;
  return md_run_begin(simulation, m->words);
}

static yoke_status resume(md_minimiser *m, const md_method *method) {
  YOKE_TRY(md_resume_preparation(m->simulation, m->words));
  YOKE_TRY(md_min_prepare(m));
  YOKE_TRY(method->prepare(m));
  return md_resume_run(m->simulation, (md_own_state){md_min_keep, m});
}

static yoke_status perform(md_minimiser *m, const md_method *method) {
  md_simulation *simulation = m->simulation;
  YOKE_TRY(simulation->resuming ? resume(m, method) : begin(m, method));
  for (;;) {
    YOKE_TRY(md_checkpoint_offer(simulation, (md_own_state){md_min_keep, m}));
    if (m->stop || m->iterations == m->most_iterations) break;
    YOKE_TRY(take_step(m, method));
  }
  if (!m->stop) m->stop = MD_STOP_ITERATIONS;
  YOKE_TIMED(simulation->stage, "report", report(m));
  return YOKE_OK;
}

// It takes no iteration, so later commands see the earliest step that they could.
static yoke_status rehearse(md_minimiser *m, const md_method *method) {
  md_script *script = m->simulation->script;
  script->run.last = script->run.first;
  YOKE_TRY(md_run_rehearse(m->simulation, m->words));
  script->run.step_is_unknown |= m->most_iterations > 0;
  YOKE_TRY(md_min_prepare(m));
  return method->prepare(m);
}

static yoke_status take_limits(md_words *words, md_minimiser *m) {
  YOKE_TRY(md_words_real(words, "the energy tolerance", &m->energy_tolerance));
  YOKE_TRY(md_words_real(words, "the force tolerance", &m->force_tolerance));
  if (m->energy_tolerance < 0 || m->force_tolerance < 0)
    return md_refuse(words, "a tolerance must not be negative");
  YOKE_TRY(md_words_integer(words, "the most iterations", 0,
                            MD_LAST_STEP - m->simulation->model.step, &m->most_iterations));
  return md_words_integer(words, "the most force evaluations", 0, MD_LAST_STEP,
                          &m->most_evaluations);
}

static yoke_status minimize_command(md_simulation *simulation, md_words *words) {
  md_script *script = simulation->script;
  md_model *model = &simulation->model;
  md_minimiser m = {.simulation = simulation, .words = words, .settings = &script->minimiser};
  if (script->run.pausing) return md_refuse(words, "cannot be a command after 'every'");
  YOKE_TRY(take_limits(words, &m));
  YOKE_TRY(md_timer_check(simulation));
  if (script->timer.expired) return YOKE_OK;

  m.lists = model->lists;
  m.timestep = model->timestep;
  model->lists = (md_list_rule){.skin = m.lists.skin, .every = 1, .check = true};
  md_run_open(simulation, model->step + m.most_iterations, true);
  const md_method *method = m.settings->style == MD_FIRE ? &md_fire_method : &md_descent_method;
  yoke_status status = md_instance_create(simulation, NULL, "minimize", "all", words, &m.self);
  if (status == YOKE_OK) status = (simulation->rehearsal ? rehearse : perform)(&m, method);
  md_instance_destroy(m.self);
  free(m.relaxers);
  script->run.active = script->run.minimising = false;
  model->lists = m.lists;
  model->timestep = m.timestep;
  return status;
}

const md_command md_minimise_commands[] = {{"minimize", minimize_command},
                                           {"min_modify", md_command_min_modify},
                                           {"min_style", md_command_min_style},
                                           {0}};
