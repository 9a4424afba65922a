// Fixes temp/rescale and temp/berendsen, which both scale velocities part of the way to a target.
#include "gauges.h"
#include "temperature_goal.h"

#include <inttypes.h>
#include <math.h>

typedef struct rescaler {
  temperature_goal goal;
  gauges own;
  int64_t every;
  double window;           // no smaller difference is corrected
  double fraction, period; // the part of the way, or else the time for all of it
  double energy;           // taken from the atoms so far
} rescaler;

static yoke_status set_up(md_instance *self) {
  rescaler *fix = self->state;
  self->results = (md_results){
      .has_scalar = true, .extensive_scalar = true, .unit = md_state_of(self)->units->energy};
  self->kept = &fix->energy;
  self->kept_count = 1;
  return define_temperature_gauge(self, "temp", &fix->own);
}

static yoke_status create_rescale(md_instance *self, md_words *words) {
  rescaler *fix = self->state;
  YOKE_TRY(md_words_integer(words, "the interval", 1, INT64_MAX, &fix->every));
  YOKE_TRY(take_temperature_goal(self, words, MD_CONSTANT | MD_SCALAR, &fix->goal));
  YOKE_TRY(md_words_real(words, "the window", &fix->window));
  YOKE_TRY(md_words_real(words, "the fraction", &fix->fraction));
  if (fix->window < 0) return md_refuse(words, "the window must not be negative");
  if (fix->fraction <= 0 || fix->fraction > 1)
    return md_refuse(words, "the fraction must be above 0 and at most 1");
  return set_up(self);
}

static yoke_status create_berendsen(md_instance *self, md_words *words) {
  rescaler *fix = self->state;
  fix->every = 1;
  YOKE_TRY(take_temperature_goal(self, words, MD_CONSTANT | MD_SCALAR, &fix->goal));
  YOKE_TRY(md_words_positive(words, "Tdamp", &fix->period));
  return set_up(self);
}

static yoke_status modify(md_instance *self, md_words *words) {
  return modify_gauges(self, words, &((rescaler *)self->state)->own);
}

static yoke_status prepare(md_instance *self) {
  rescaler *fix = self->state;
  YOKE_TRY(prepare_temperature_goal(self, &fix->goal));
  return find_gauges(self, &fix->own);
}

static yoke_status end_step(md_instance *self) {
  rescaler *fix = self->state;
  const md_state *state = md_state_of(self);
  if (state->step % fix->every) return YOKE_OK;
  double current = 0, degrees = 0, target = 0;
  YOKE_TRY(read_temperature(&fix->own.temperature, &current, &degrees));
  if (degrees < 1) return YOKE_OK;
  if (current == 0)
    return md_give_up(self,
                      "the atoms are at rest at step %" PRId64 ", so scaling cannot heat them",
                      state->step);
  YOKE_TRY(target_temperature(self, &fix->goal, &target));
  if (fabs(current - target) <= fix->window) return YOKE_OK;
  const double fraction = fix->period > 0 ? state->timestep / fix->period : fix->fraction;
  const double drop = fraction * (current - target);
  if (drop > current) return md_refuse(self->origin, "Tdamp is shorter than the timestep");
  fix->energy += 0.5 * degrees * state->units->boltzmann * drop;
  return scale_thermal_velocities(self, &fix->own.temperature, sqrt(1 - drop / current));
}

static yoke_status scalar(md_instance *self, double *energy) {
  *energy = ((const rescaler *)self->state)->energy;
  return YOKE_OK;
}

#define RESCALER_STYLE(name)                                                                       \
  ENSEMBLE_STYLE(MD_FIX, name, rescaler), .modify = modify, .prepare = prepare,                    \
                                          .at[MD_END_STEP] = end_step, .scalar = scalar,           \
                                          .share = MD_RESERVOIR_SHARE

const md_style fix_temp_rescale = {RESCALER_STYLE("temp/rescale"), .create = create_rescale};
const md_style fix_temp_berendsen = {RESCALER_STYLE("temp/berendsen"), .create = create_berendsen};
