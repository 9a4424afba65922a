// fix langevin: friction and a random force.
#include "gauges.h"
#include "temperature_goal.h"

#include <inttypes.h>

typedef struct langevin {
  temperature_goal goal;
  gauges own; // only for a bias, from fix_modify
  int64_t seed;
  double *periods; // the damping time of each type
  bool zeroes, tallies;

  yoke_program *program;
  yoke_buffer *frictions;
  yoke_buffer *applied, *accounts; // a row for each atom if it tallies
  md_total *noise, *number;
} langevin;

static yoke_status take_keyword(md_instance *self, md_words *words, double period) {
  enum { SCALE, TALLY, ZERO, ANGMOM, OMEGA, GJF };
  static const char *const keywords[] = {"scale", "tally", "zero", "angmom", "omega", "gjf", NULL};
  langevin *fix = self->state;
  int keyword = 0;
  YOKE_TRY(md_words_choice(words, "keyword", keywords, &keyword));
  if (keyword == TALLY) return md_words_flag(words, "tally", &fix->tallies);
  if (keyword == ZERO) return md_words_flag(words, "zero", &fix->zeroes);
  if (keyword != SCALE)
    return md_words_accept(words, "no")
               ? YOKE_OK
               : md_refuse(words, "only '%s no' is supported", keywords[keyword]);
  int64_t type = 0;
  double ratio = 0;
  YOKE_TRY(md_words_integer(words, "the type", 1, md_state_of(self)->types, &type));
  YOKE_TRY(md_words_positive(words, "the ratio", &ratio));
  fix->periods[type - 1] = period * ratio;
  return YOKE_OK;
}

static yoke_status make_buffers(md_instance *self) {
  langevin *fix = self->state;
  YOKE_TRY(md_make_buffer(self, "frictions", YOKE_DOUBLE, 0, &fix->frictions));
  YOKE_TRY(md_make_total(self, YOKE_SUM, 4, &fix->noise));
  YOKE_TRY(md_make_total(self, YOKE_SUM, 1, &fix->number));
  if (!fix->tallies) return md_make_buffer(self, "force", YOKE_DOUBLE, 3, &fix->applied);
  YOKE_TRY(md_make_atom_array(self, "force", YOKE_DOUBLE, 3, &fix->applied));
  return md_make_atom_array(self, "work", YOKE_DOUBLE, 2, &fix->accounts);
}

static yoke_status create(md_instance *self, md_words *words) {
  langevin *fix = self->state;
  double period = 0;
  YOKE_TRY(take_temperature_goal(self, words, MD_CONSTANT | MD_SCALAR | MD_PER_ATOM, &fix->goal));
  YOKE_TRY(md_words_positive(words, "the damping time", &period));
  YOKE_TRY(md_words_integer(words, "the seed", 1, INT64_MAX, &fix->seed));
  const int types = md_state_of(self)->types;
  fix->periods = yoke_stage_allocate(self->stage, types, sizeof *fix->periods);
  if (!fix->periods) return YOKE_FAILED;
  for (int t = 0; t < types; t++) fix->periods[t] = period;
  while (md_words_left(words)) YOKE_TRY(take_keyword(self, words, period));
  self->results = (md_results){.has_scalar = true,
                               .extensive_scalar = true,
                               .has_per_atom = fix->tallies,
                               .atom_columns = 3,
                               .unit = md_state_of(self)->units->energy};
  return make_buffers(self);
}

static void destroy(md_instance *self) { free(((langevin *)self->state)->periods); }

static yoke_status modify(md_instance *self, md_words *words) {
  return modify_gauges(self, words, &((langevin *)self->state)->own);
}

static yoke_status prepare(md_instance *self) {
  langevin *fix = self->state;
  YOKE_TRY(prepare_temperature_goal(self, &fix->goal));
  YOKE_TRY(find_gauges(self, &fix->own));
  YOKE_TRY(md_build(self, "md-ensemble/langevin.c", NULL, &fix->program));
  if (self->rehearsal) return YOKE_OK;
  const md_state *state = md_state_of(self);
  YOKE_TRY(yoke_buffer_reset(fix->frictions, state->types));
  double *frictions = yoke_buffer_host(fix->frictions, YOKE_WRITE);
  if (!frictions) return YOKE_FAILED;
  for (int t = 0; t < state->types; t++)
    frictions[t] = state->masses[t] / (fix->periods[t] * state->units->velocity_per_impulse);
  return YOKE_OK;
}

static yoke_status find_atom_targets(md_instance *self, yoke_buffer **temperatures) {
  const langevin *fix = self->state;
  const md_atom_buffers *atoms = NULL;
  double negative = 0;
  YOKE_TRY(md_value_per_atom(fix->goal.start, temperatures));
  YOKE_TRY(md_read_atoms(self, &atoms));
  YOKE_TRY(MD_LAUNCH_TOTAL(fix->number, fix->program, "count_negative",
                           YOKE_VALUE(uint32_t, self->group), YOKE_IN(atoms->groups),
                           YOKE_IN(*temperatures)));
  YOKE_TRY(md_total_read(fix->number, &negative));
  if (negative == 0) return YOKE_OK;
  return md_refuse(self->origin, "%s gives %.0f atoms a negative temperature at step %" PRId64,
                   md_value_name(fix->goal.start), negative, md_state_of(self)->step);
}

static heat_bath bath_of(md_instance *self) {
  const langevin *fix = self->state;
  const md_state *state = md_state_of(self);
  const md_units *units = state->units;
  // The variance must be 2 friction k T / timestep, and is a twelfth of the range's square.
  const double noise = 24 * units->boltzmann /
                       (state->timestep * units->energy_per_mvv * units->velocity_per_impulse);
  return (heat_bath){.seed = fix->seed,
                     .step = state->step,
                     .noise = noise,
                     .group = self->group,
                     .dimension = md_box_dimension(state->box),
                     .per_atom = fix->goal.form == MD_PER_ATOM,
                     .biased = has_bias(&fix->own.temperature),
                     .tallies = fix->tallies};
}

static yoke_status add_forces(md_instance *self) {
  const langevin *fix = self->state;
  heat_bath bath = bath_of(self);
  yoke_buffer *temperatures = fix->frictions; // not read unless it is replaced
  YOKE_TRY(bath.per_atom ? find_atom_targets(self, &temperatures)
                         : target_temperature(self, &fix->goal, &bath.temperature));
  YOKE_TRY(remove_bias(&fix->own.temperature));
  const md_atom_buffers *atoms = NULL;
  YOKE_TRY(md_change_atoms(self, &atoms));
  if (fix->zeroes) {
    double sums[4];
    YOKE_TRY(MD_LAUNCH_TOTAL(fix->noise, fix->program, "sum_random_forces",
                             YOKE_VALUE(heat_bath, bath), YOKE_IN(atoms->groups),
                             YOKE_IN(atoms->id), YOKE_IN(atoms->type), YOKE_IN(fix->frictions),
                             YOKE_IN(temperatures), YOKE_IN(atoms->velocity)));
    YOKE_TRY(md_total_read(fix->noise, sums));
    for (int axis = 0; axis < 3 && sums[3] > 0; axis++) bath.shift[axis] = sums[axis] / sums[3];
  }
  YOKE_TRY(YOKE_LAUNCH(fix->program, "add_bath_forces", YOKE_GRID(atoms->count),
                       YOKE_VALUE(heat_bath, bath), YOKE_IN(atoms->groups), YOKE_IN(atoms->id),
                       YOKE_IN(atoms->type), YOKE_IN(fix->frictions), YOKE_IN(temperatures),
                       YOKE_IN(atoms->velocity), YOKE_INOUT(atoms->force), YOKE_OUT(fix->applied)));
  return restore_bias(&fix->own.temperature);
}

// Each atom keeps its own account, so that a step waits for no sum.
static yoke_status tally(md_instance *self) {
  const langevin *fix = self->state;
  if (!fix->tallies) return YOKE_OK;
  const md_state *state = md_state_of(self);
  const md_atom_buffers *atoms = NULL;
  YOKE_TRY(md_read_atoms(self, &atoms));
  if (state->starting) YOKE_TRY(yoke_buffer_zero(fix->accounts));
  return YOKE_LAUNCH(fix->program, "tally_work", YOKE_GRID(atoms->count),
                     YOKE_VALUE(double, state->starting ? 0 : state->timestep),
                     YOKE_IN(fix->applied), YOKE_IN(atoms->velocity), YOKE_INOUT(fix->accounts));
}

static yoke_status scalar(md_instance *self, double *energy) {
  const langevin *fix = self->state;
  double work = 0;
  if (fix->tallies) {
    YOKE_TRY(MD_LAUNCH_TOTAL(fix->number, fix->program, "sum_work", YOKE_IN(fix->accounts)));
    YOKE_TRY(md_total_read(fix->number, &work));
  }
  *energy = 0 - work;
  return YOKE_OK;
}

static yoke_status per_atom(md_instance *self, yoke_buffer **forces) {
  *forces = ((const langevin *)self->state)->applied;
  return YOKE_OK;
}

const md_style fix_langevin = {ENSEMBLE_STYLE(MD_FIX, "langevin", langevin),
                               .create = create,
                               .modify = modify,
                               .prepare = prepare,
                               .destroy = destroy,
                               .start = tally,
                               .at = {[MD_AFTER_FORCES] = add_forces, [MD_END_STEP] = tally},
                               .scalar = scalar,
                               .per_atom = per_atom,
                               .share = MD_RESERVOIR_SHARE};
