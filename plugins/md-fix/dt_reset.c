// fix dt/reset: shortens the time step while some atom is fast or pushed hard, as in a cascade.
#include "parameters.h"

#include <math.h>

typedef struct pacer {
  int64_t every, changed_at;
  double shortest, longest;
  step_limits limits;
  yoke_program *program;
  md_total *timestep; // negated, since totals are maxima
} pacer;

static yoke_status take_bound(md_words *words, const char *what, double *bound) {
  return md_words_accept(words, "NULL") ? YOKE_OK : md_words_real(words, what, bound);
}

static yoke_status create(md_instance *self, md_words *words) {
  pacer *fix = self->state;
  const md_state *state = md_state_of(self);
  *fix = (pacer){.changed_at = state->step, .longest = INFINITY};
  fix->limits.velocity_per_impulse = state->units->velocity_per_impulse;
  YOKE_TRY(md_words_integer(words, "the interval", 1, INT64_MAX, &fix->every));
  YOKE_TRY(take_bound(words, "Tmin", &fix->shortest));
  YOKE_TRY(take_bound(words, "Tmax", &fix->longest));
  if (fix->shortest < 0 || fix->shortest >= fix->longest)
    return md_refuse(words, "Tmin must not be negative, and must be less than Tmax");
  YOKE_TRY(md_words_positive(words, "Xmax", &fix->limits.distance));
  bool in_box_units = false;
  while (md_words_left(words)) {
    int keyword = 0;
    YOKE_TRY(md_words_choice(words, "keyword", MD_CHOICES("units", "emax"), &keyword));
    YOKE_TRY(keyword ? md_words_positive(words, "emax", &fix->limits.energy)
                     : take_units(words, &in_box_units));
  }
  fix->limits.energy /= sqrt(state->units->velocity_per_impulse * state->units->energy_per_mvv);
  fix->limits.distance *= length_unit(self, in_box_units, 0);
  self->results = (md_results){.has_scalar = true};
  return md_make_total(self, YOKE_MAXIMUM, 1, &fix->timestep);
}

static yoke_status prepare(md_instance *self) {
  return md_build(self, "md-fix/pace.c", NULL, &((pacer *)self->state)->program);
}

static yoke_status set_timestep(md_instance *self) {
  pacer *fix = self->state;
  const md_atom_buffers *atoms = NULL;
  double negated = 0;
  YOKE_TRY(md_read_atoms(self, &atoms));
  YOKE_TRY(MD_LAUNCH_TOTAL(fix->timestep, fix->program, "find_timestep",
                           MEMBERS(self->group, atoms->groups),
                           YOKE_VALUE(step_limits, fix->limits), MASSES(atoms),
                           YOKE_IN(atoms->velocity), YOKE_IN(atoms->force)));
  YOKE_TRY(md_total_read(fix->timestep, &negated));
  const double timestep = fmin(fmax(-negated, fix->shortest), fix->longest);
  if (isinf(timestep))
    return md_give_up(self,
                      "no atom moves or feels a force, so nothing limits the step; give Tmax");
  if (timestep == md_state_of(self)->timestep) return YOKE_OK;
  fix->changed_at = md_state_of(self)->step;
  return md_set_timestep(self, timestep);
}

static yoke_status start(md_instance *self) {
  return md_state_of(self)->resuming ? YOKE_OK : set_timestep(self);
}

static yoke_status end_step(md_instance *self) {
  const pacer *fix = self->state;
  return md_state_of(self)->step % fix->every ? YOKE_OK : set_timestep(self);
}

static yoke_status last_change(md_instance *self, double *step) {
  *step = (double)((const pacer *)self->state)->changed_at;
  return YOKE_OK;
}

static yoke_status keep(md_instance *self, yoke_checkpoint *checkpoint) {
  pacer *fix = self->state;
  return YOKE_KEEP(checkpoint, "changed_at", YOKE_INT64, fix->changed_at);
}

const md_style fix_dt_reset = {
    FIX_STYLE("dt/reset", pacer),     .create = create,      .prepare = prepare, .start = start,
    .at = {[MD_END_STEP] = end_step}, .scalar = last_change, .keep = keep};
