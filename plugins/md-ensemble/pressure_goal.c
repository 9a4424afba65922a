#include "pressure_goal.h"

#include "shape.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static yoke_status take_coupling(pressure_goal *goal, md_words *words, int dimension) {
  const char *const *choices = dimension == 3 ? MD_CHOICES("none", "xyz", "xy", "yz", "xz")
                                              : MD_CHOICES("none", "xyz", "xy");
  int choice = 0;
  YOKE_TRY(md_words_choice(words, "coupling", choices, &choice));
  for (int axis = 0; axis < dimension; axis++)
    goal->coupled[axis] = strchr(choices[choice], 'x' + axis) != NULL;
  return YOKE_OK;
}

static void drive(pressure_goal *goal, int component, double start, double stop, double period) {
  goal->driven[component] = true;
  goal->start[component] = start;
  goal->stop[component] = stop;
  goal->period[component] = period;
}

void set_goal(pressure_goal *goal, int keyword, int dimension, double start, double stop,
              double period) {
  if (keyword < COMPONENTS) {
    drive(goal, keyword, start, stop, period);
    goal->by_component = true;
    return;
  }
  for (int axis = 0; axis < dimension; axis++) {
    drive(goal, axis, start, stop, period);
    goal->coupled[axis] = keyword == GOAL_ISO;
  }
  for (int tilt = XY; tilt < COMPONENTS && keyword == GOAL_TRI; tilt++)
    if (column_of(tilt) < dimension) drive(goal, tilt, 0, 0, period);
}

yoke_status take_goal(pressure_goal *goal, md_words *words, int keyword, int dimension) {
  if (keyword == GOAL_COUPLE) return take_coupling(goal, words, dimension);
  double start = 0, stop = 0, period = 0;
  YOKE_TRY(md_words_real(words, "Pstart", &start));
  YOKE_TRY(md_words_real(words, "Pstop", &stop));
  YOKE_TRY(md_words_positive(words, "Pdamp", &period));
  set_goal(goal, keyword, dimension, start, stop, period);
  return YOKE_OK;
}

yoke_status check_goal(const pressure_goal *goal, const md_words *words, const md_box *box) {
  bool any = false;
  for (int k = 0; k < COMPONENTS; k++) {
    if (!goal->driven[k]) continue;
    any = true;
    YOKE_TRY(require_component(box, words, k));
    if (!md_box_is_periodic(box, column_of(k)))
      return md_refuse(words, "the pressure on %s needs a box that is periodic in %s",
                       component_name(k), component_name(column_of(k)));
  }
  if (!any) return md_refuse(words, "a pressure is missing, as in 'iso Pstart Pstop Pdamp'");
  for (int a = 0; a < 3; a++) {
    const int b = (a + 1) % 3;
    const bool alike = goal->driven[a] && goal->start[a] == goal->start[b] &&
                       goal->stop[a] == goal->stop[b] && goal->period[a] == goal->period[b];
    if (goal->coupled[a] && goal->coupled[b] && !alike)
      return md_refuse(words,
                       "%s and %s are coupled, so both need the same Pstart, Pstop and Pdamp",
                       component_name(a), component_name(b));
  }
  return YOKE_OK;
}

bool goal_drives_tilts(const pressure_goal *goal) {
  return goal->driven[XY] || goal->driven[XZ] || goal->driven[YZ];
}

static int coupled_axes(const pressure_goal *goal) {
  return goal->coupled[XX] + goal->coupled[YY] + goal->coupled[ZZ];
}

bool goal_is_isotropic(const pressure_goal *goal, const md_box *box) {
  return !goal_drives_tilts(goal) && coupled_axes(goal) == md_box_dimension(box);
}

yoke_status read_pressure(md_instance *self, const pressure_goal *goal, const gauge *pressure,
                          double current[COMPONENTS]) {
  double mean = 0, sum = 0;
  memset(current, 0, COMPONENTS * sizeof *current);
  if (goal_is_isotropic(goal, md_state_of(self)->box)) {
    YOKE_TRY(md_scalar_of(pressure->compute, &mean));
  } else {
    const double *tensor = NULL;
    YOKE_TRY(md_table_of(pressure->compute, &tensor));
    memcpy(current, tensor, COMPONENTS * sizeof *current);
    for (int axis = 0; axis < 3; axis++)
      if (goal->coupled[axis]) mean += tensor[axis] / coupled_axes(goal);
  }
  for (int axis = 0; axis < 3; axis++)
    if (goal->coupled[axis]) current[axis] = mean;
  for (int k = 0; k < COMPONENTS; k++) sum += current[k];
  if (isfinite(sum)) return YOKE_OK;
  return md_give_up(self, "the pressure is not finite at step %" PRId64 "; the run is unstable",
                    md_state_of(self)->step);
}
