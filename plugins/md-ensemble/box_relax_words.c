// The command of fix box/relax.
#include "box_relax.h"
#include "shape.h"

#include <math.h>

static yoke_status take_pressure(box_relax *fix, md_words *words, int keyword, int dimension) {
  double pressure = 0;
  YOKE_TRY(md_words_real(words, "the pressure", &pressure));
  set_goal(&fix->goal, keyword, dimension, pressure, pressure, 0);
  for (int tilt = XY; tilt < COMPONENTS; tilt++)
    if (keyword == tilt || keyword == GOAL_TRI) fix->scales_tilt[tilt] = false;
  return YOKE_OK;
}

static yoke_status take_keyword(md_instance *self, md_words *words) {
  enum { SCALE_XY = GOAL_KEYWORD_COUNT, SCALE_XZ, SCALE_YZ, NRESET, VMAX, DILATE, FIXEDPOINT };
  const char *const *keywords = MD_CHOICES(GOAL_KEYWORDS, "scalexy", "scalexz", "scaleyz", "nreset",
                                           "vmax", "dilate", "fixedpoint");
  box_relax *fix = self->state;
  const int dimension = md_box_dimension(md_state_of(self)->box);
  int keyword = 0, partial = 0;
  YOKE_TRY(md_words_choice(words, "keyword", keywords, &keyword));
  const char *name = keywords[keyword];
  if (keyword < GOAL_COUPLE) return take_pressure(fix, words, keyword, dimension);
  switch (keyword) {
  case GOAL_COUPLE: return take_goal(&fix->goal, words, keyword, dimension);
  case NRESET: return md_words_integer(words, name, 0, INT32_MAX, &fix->reset_every);
  case VMAX: return md_words_positive(words, name, &fix->vmax);
  case DILATE:
    YOKE_TRY(md_words_choice(words, "dilation", MD_CHOICES("all", "partial"), &partial));
    fix->dilated = partial ? self->group : MD_GROUP_ALL;
    return YOKE_OK;
  case FIXEDPOINT:
    for (int axis = 0; axis < 3; axis++)
      YOKE_TRY(md_words_real(words, "the fixed point", &fix->fixed_point[axis]));
    return YOKE_OK;
  default: return md_words_flag(words, name, &fix->scales_tilt[XY + keyword - SCALE_XY]);
  }
}

static yoke_status check(const box_relax *fix, const md_words *words, const md_box *box) {
  const pressure_goal *goal = &fix->goal;
  bool any = false;
  for (int k = 0; k < COMPONENTS; k++) {
    const char *name = component_name(k);
    const int next = (k + 1) % 3;
    any |= goal->driven[k];
    if (fix->scales_tilt[k] && goal->driven[k])
      return md_refuse(words, "%s cannot both follow a pressure and scale with the box", name);
    if (k < XY && goal->coupled[k] && goal->coupled[next] &&
        !(goal->driven[k] && goal->driven[next] && goal->start[k] == goal->start[next]))
      return md_refuse(words, "%s and %s are coupled, so both need the same pressure", name,
                       component_name(next));
  }
  if (!any) return md_refuse(words, "a pressure is missing, as in 'iso 0'");
  return check_goal(goal, words, box);
}

static void split_target(box_relax *fix) {
  static const double NEGLIGIBLE = 1e-6;
  const pressure_goal *goal = &fix->goal;
  const int axes = goal->driven[XX] + goal->driven[YY] + goal->driven[ZZ];
  if (axes) fix->hydrostatic = (goal->start[XX] + goal->start[YY] + goal->start[ZZ]) / axes;
  for (int k = 0; k < COMPONENTS; k++)
    if (goal->driven[k])
      fix->deviates |= fabs(goal->start[k] - (k < XY ? fix->hydrostatic : 0)) > NEGLIGIBLE;
}

yoke_status box_relax_create(md_instance *self, md_words *words) {
  box_relax *fix = self->state;
  const md_box *box = md_state_of(self)->box;
  const upper_matrix shape = shape_of(box);
  self->results = (md_results){
      .has_scalar = true, .extensive_scalar = true, .unit = md_state_of(self)->units->energy};
  fix->dilated = MD_GROUP_ALL;
  fix->vmax = 1e-4;
  for (int axis = 0; axis < 3; axis++)
    fix->fixed_point[axis] = 0.5 * (box->low[axis] + box->high[axis]);
  for (int tilt = XY; tilt < COMPONENTS; tilt++)
    fix->scales_tilt[tilt] = shape.at[tilt] != 0 && md_box_is_periodic(box, column_of(tilt));
  while (md_words_left(words)) YOKE_TRY(take_keyword(self, words));
  YOKE_TRY(check(fix, words, box));
  split_target(fix);
  return define_pressure_gauges(self, "virial", &fix->own);
}
