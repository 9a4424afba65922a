// The temperature that a thermostat aims at: a ramp over the run, or a variable.
#ifndef MD_ENSEMBLE_TEMPERATURE_GOAL_H
#define MD_ENSEMBLE_TEMPERATURE_GOAL_H

#include "ensemble.h"

typedef struct temperature_goal {
  md_value *start;
  double stop;
  md_form form; // of `start`, once prepared
} temperature_goal;

// Takes Tstart, which may have these forms, and Tstop.
yoke_status take_temperature_goal(md_instance *self, md_words *words, int forms,
                                  temperature_goal *goal);
// Both are collective. The target is that of a goal that is not per atom.
yoke_status prepare_temperature_goal(md_instance *self, temperature_goal *goal);
yoke_status target_temperature(md_instance *self, const temperature_goal *goal, double *target);

#endif
