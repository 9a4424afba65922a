#include "temperature_goal.h"

#include <inttypes.h>
#include <math.h>

yoke_status take_temperature_goal(md_instance *self, md_words *words, int forms,
                                  temperature_goal *goal) {
  YOKE_TRY(md_take_value(self, words, "Tstart", forms, &goal->start));
  return md_words_real(words, "Tstop", &goal->stop);
}

yoke_status prepare_temperature_goal(md_instance *self, temperature_goal *goal) {
  const md_value_facts *facts = NULL;
  YOKE_TRY(md_value_describe(goal->start, &facts));
  goal->form = facts->form;
  if (goal->form != MD_CONSTANT || (facts->constant >= 0 && goal->stop >= 0)) return YOKE_OK;
  return md_refuse(self->origin, "Tstart and Tstop must not be negative");
}

yoke_status target_temperature(md_instance *self, const temperature_goal *goal, double *target) {
  YOKE_TRY(md_value_scalar(goal->start, target));
  const md_state *state = md_state_of(self);
  if (goal->form == MD_CONSTANT) *target = ramped(state, *target, goal->stop);
  if (*target >= 0 && isfinite(*target)) return YOKE_OK;
  return md_refuse(self->origin, "%s gives the temperature %g at step %" PRId64,
                   md_value_name(goal->start), *target, state->step);
}
