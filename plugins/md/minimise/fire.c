// min_style fire: dynamics that steers along the forces, and stops when it goes uphill. This is
// FIRE 2.0 of Guenole and others, Comput. Mater. Sci. 175, 109584; `abcfire` adds the correction of
// Echeverri Restrepo and Andric, Comput. Mater. Sci. 218, 111978. It varies the model's timestep.
#include "minimise/state.h"

#include <math.h>

static yoke_status prepare(md_minimiser *m) {
  const md_min_settings *settings = m->settings;
  if (m->relaxer_count)
    return md_refuse(m->words, "min_style fire cannot work with fix %s (%s); use cg or sd",
                     m->relaxers->fix->id, m->relaxers->fix->style->name);
  if (settings->tmax < settings->tmin) return md_refuse(m->words, "tmax must not be below tmin");
  if (settings->dtgrow < 1) return md_refuse(m->words, "dtgrow must be at least 1");
  m->fire = (md_fire){.first_timestep = m->simulation->model.timestep, .mixing = settings->alpha0};
  if (!(m->fire.first_timestep > 0))
    return md_refuse(m->words, "min_style fire needs a positive timestep");
  if (m->simulation->rehearsal) return YOKE_OK;
  // Ahead of the first forces, which may depend on the velocities.
  const md_atom_buffers *atoms = NULL;
  YOKE_TRY(md_change_atoms(m->self, &atoms));
  return yoke_buffer_zero(atoms->velocity);
}

// Its kicks are given as times.
static yoke_status push(md_minimiser *m, md_push plan) {
  const md_atom_buffers *atoms = NULL;
  plan.kick *= m->simulation->model.units->velocity_per_impulse;
  plan.late_kick *= m->simulation->model.units->velocity_per_impulse;
  YOKE_TIMED(m->self->stage, "steps", md_change_atoms(m->self, &atoms));
  return YOKE_LAUNCH(m->program, "push", YOKE_GRID(3 * atoms->count), YOKE_VALUE(md_push, plan),
                     YOKE_IN(atoms->mass), YOKE_IN(atoms->type), YOKE_IN(atoms->force),
                     YOKE_INOUT(atoms->velocity), YOKE_INOUT(atoms->position));
}

static yoke_status measure(md_minimiser *m) {
  const md_atom_buffers *atoms = NULL;
  YOKE_TIMED(m->self->stage, "steps", md_read_atoms(m->self, &atoms));
  YOKE_TRY(MD_LAUNCH_TOTAL(m->products, m->program, "sum_fire", YOKE_IN(atoms->force),
                           YOKE_IN(atoms->velocity)));
  return md_min_measure(m);
}

static bool has_run_downhill(const md_minimiser *m) {
  return m->iterations - m->fire.stopped_at > m->settings->delaystep;
}

static md_push steer(md_minimiser *m) {
  static const double LEAST_FORCE_SQUARED = 1e-20, LEAST_MIXING = 1e-10;
  const md_min_settings *settings = m->settings;
  md_fire *fire = &m->fire;
  double gain = 1;
  if (settings->abcfire) {
    fire->mixing = fmax(fire->mixing, LEAST_MIXING);
    gain = 1 / (1 - pow(1 - fire->mixing, (double)(m->iterations - fire->stopped_at)));
  }
  md_push plan = {.loss = 1 - gain * (1 - fire->mixing)};
  if (m->sums[MD_F_F] > LEAST_FORCE_SQUARED)
    plan.steering = gain * fire->mixing * sqrt(m->sums[MD_V_V] / m->sums[MD_F_F]);
  fire->stops_in_a_row = 0;
  if (has_run_downhill(m)) {
    double *timestep = &m->simulation->model.timestep;
    *timestep = fmin(*timestep * settings->dtgrow, settings->tmax * fire->first_timestep);
    fire->mixing *= settings->alphashrink;
  }
  if (settings->abcfire) plan.speed_limit = settings->dmax / m->simulation->model.timestep;
  return plan;
}

// Leaves the atoms with the velocities that a step from rest would give them.
static yoke_status halt(md_minimiser *m) {
  const md_min_settings *settings = m->settings;
  md_fire *fire = &m->fire;
  double *timestep = &m->simulation->model.timestep;
  fire->stopped_at = m->iterations;
  if (!settings->initialdelay || m->iterations >= settings->delaystep) {
    fire->mixing = settings->alpha0;
    const double shorter = *timestep * settings->dtshrink;
    if (shorter >= settings->tmin * fire->first_timestep) *timestep = shorter;
  }
  if (++fire->stops_in_a_row > settings->vdfmax && settings->vdfmax > 0) {
    m->stop = MD_STOP_NO_POWER;
    return YOKE_OK;
  }
  if (settings->halfstepback) YOKE_TRY(push(m, (md_push){.drift = -0.5 * *timestep}));
  if (settings->abcfire) return YOKE_OK;
  YOKE_TRY(md_min_evaluate(m));
  return push(m, (md_push){.from_rest = true, .kick = *timestep});
}

// So that no component of the velocities in hand carries an atom beyond dmax.
static yoke_status limit_time(md_minimiser *m, bool from_rest, double *time) {
  const double dmax = m->settings->dmax;
  const bool is_slow = !from_rest && *time * sqrt(m->sums[MD_V_V]) <= dmax; // saves a wait
  if (is_slow || m->settings->abcfire) return YOKE_OK;
  const md_atom_buffers *atoms = NULL;
  double squares[MD_LARGEST_COLUMNS];
  YOKE_TRY(md_read_atoms(m->self, &atoms));
  YOKE_TRY(md_min_find_largest(m, atoms->velocity, squares));
  if (squares[MD_OF_COMPONENT] > 0) *time = fmin(*time, dmax / sqrt(squares[MD_OF_COMPONENT]));
  return YOKE_OK;
}

static yoke_status advance(md_minimiser *m, md_push plan) {
  const int integrator = m->settings->integrator;
  plan.drift = m->simulation->model.timestep;
  YOKE_TRY(limit_time(m, plan.from_rest, &plan.drift));
  if (integrator == MD_EULER_EXPLICIT)
    plan.late_kick = plan.drift;
  else
    plan.kick = integrator == MD_VERLET ? plan.drift / 2 : plan.drift;
  YOKE_TRY(push(m, plan));
  YOKE_TRY(md_min_evaluate(m));
  if (integrator == MD_VERLET) YOKE_TRY(push(m, (md_push){.kick = plan.kick}));
  m->previous_energy = m->energy;
  return measure(m);
}

static yoke_status iterate(md_minimiser *m) {
  if (m->iterations == 1 && m->settings->integrator == MD_LEAPFROG) {
    // Half a step behind, and so against the forces. LAMMPS finds these again for it.
    m->evaluations++;
    YOKE_TRY(push(m, (md_push){.kick = -0.5 * m->fire.first_timestep}));
  }
  const bool downhill = m->sums[MD_F_V] > 0;
  if (!downhill) YOKE_TRY(halt(m));
  if (m->stop) return YOKE_OK;
  YOKE_TRY(advance(m, downhill ? steer(m) : (md_push){.from_rest = true}));
  if (has_run_downhill(m) && md_min_energy_has_settled(m)) m->stop = MD_STOP_ENERGY;
  return m->stop ? YOKE_OK : md_min_test_forces(m);
}

const md_method md_fire_method = {prepare, measure, iterate};
