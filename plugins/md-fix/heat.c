// fix heat: adds kinetic energy to a group at a given rate, and keeps its momentum.
#include "parameters.h"

#include <inttypes.h>
#include <math.h>

typedef struct heater {
  int64_t every;
  parameter power;
  md_zone *zone;
  double factor; // of the latest scaling
  yoke_program *program;
} heater;

static yoke_status create(md_instance *self, md_words *words) {
  heater *fix = self->state;
  fix->factor = 1;
  YOKE_TRY(md_words_integer(words, "the interval", 1, INT64_MAX, &fix->every));
  YOKE_TRY(take_parameter(self, words, "eflux", ONE_NUMBER, &fix->power));
  while (md_words_accept(words, "region")) YOKE_TRY(md_take_zone(self, words, &fix->zone));
  self->results = (md_results){.has_scalar = true};
  return YOKE_OK;
}

static yoke_status prepare(md_instance *self) {
  heater *fix = self->state;
  YOKE_TRY(prepare_parameters(&fix->power, 1));
  YOKE_TRY(md_prepare_zone(self, fix->zone));
  if (self->rehearsal)
    YOKE_TRY(
        md_measure(self, self->group, fix->zone, MD_MEASURE_BULK, &(const md_measures *){NULL}));
  return md_build(self, "md-fix/heat.c", NULL, &fix->program);
}

// Sets the factor, and gives the velocity that it must leave alone.
static yoke_status find_factor(md_instance *self, vector_field *flow) {
  heater *fix = self->state;
  double power = 0;
  const md_measures *bulk = NULL;
  YOKE_TRY(parameter_now(&fix->power, &power));
  YOKE_TRY(md_measure(self, self->group, fix->zone, MD_MEASURE_BULK, &bulk));
  const md_state *state = md_state_of(self);
  double thermal = bulk->kinetic_energy;
  for (int axis = 0; axis < 3; axis++) {
    const double speed = flow->uniform[axis] = bulk->velocity[axis];
    thermal -= 0.5 * state->units->energy_per_mvv * bulk->mass * speed * speed;
  }
  if (bulk->count < 2 || thermal <= 0)
    return md_give_up(self, "at step %" PRId64 " its %.0f atoms have no thermal motion to scale",
                      state->step, bulk->count);
  const double heated = thermal + power * (double)fix->every * state->timestep;
  if (heated < 0)
    return md_give_up(self,
                      "at step %" PRId64 " it would take out more heat than its atoms have; "
                      "lower eflux or give it more atoms",
                      state->step);
  fix->factor = sqrt(heated / thermal);
  return YOKE_OK;
}

static yoke_status add_heat(md_instance *self) {
  const heater *fix = self->state;
  if (md_state_of(self)->step % fix->every) return YOKE_OK;
  vector_field flow = {0};
  yoke_buffer *groups = NULL;
  const md_atom_buffers *atoms = NULL;
  YOKE_TRY(find_factor(self, &flow));
  YOKE_TRY(md_groups_in(self, fix->zone, &groups));
  YOKE_TRY(md_change_atoms(self, &atoms));
  return YOKE_LAUNCH(fix->program, "scale_about", YOKE_GRID(atoms->count),
                     MEMBERS(self->group, groups), YOKE_VALUE(vector_field, flow),
                     YOKE_VALUE(double, fix->factor), YOKE_INOUT(atoms->velocity));
}

static yoke_status factor(md_instance *self, double *value) {
  *value = ((const heater *)self->state)->factor;
  return YOKE_OK;
}

static yoke_status keep(md_instance *self, yoke_checkpoint *checkpoint) {
  heater *fix = self->state;
  return YOKE_KEEP(checkpoint, "factor", YOKE_DOUBLE, fix->factor);
}

const md_style fix_heat = {FIX_STYLE("heat", heater),        .create = create, .prepare = prepare,
                           .at = {[MD_END_STEP] = add_heat}, .scalar = factor, .keep = keep};
