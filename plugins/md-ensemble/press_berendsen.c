// fix press/berendsen: scales the box part of the way to a target pressure.
#include "pressure_goal.h"
#include "shape.h"

#include <inttypes.h>
#include <math.h>

typedef struct berendsen {
  pressure_goal goal; // first, for require_sole_driver
  gauges own;
  double modulus;
  uint32_t dilated;
} berendsen;

static yoke_status take_keyword(md_instance *self, md_words *words) {
  enum { MODULUS = GOAL_KEYWORD_COUNT, DILATE };
  berendsen *fix = self->state;
  int keyword = 0, partial = 0;
  YOKE_TRY(
      md_words_choice(words, "keyword", MD_CHOICES(GOAL_KEYWORDS, "modulus", "dilate"), &keyword));
  if (keyword == MODULUS) return md_words_positive(words, "the modulus", &fix->modulus);
  if (keyword != DILATE)
    return take_goal(&fix->goal, words, keyword, md_box_dimension(md_state_of(self)->box));
  YOKE_TRY(md_words_choice(words, "dilation", MD_CHOICES("all", "partial"), &partial));
  fix->dilated = partial ? self->group : MD_GROUP_ALL;
  return YOKE_OK;
}

static yoke_status create(md_instance *self, md_words *words) {
  berendsen *fix = self->state;
  fix->modulus = 10;
  fix->dilated = MD_GROUP_ALL;
  while (md_words_left(words)) YOKE_TRY(take_keyword(self, words));
  if (goal_drives_tilts(&fix->goal))
    return md_refuse(words, "press/berendsen cannot control a shear stress; use npt or nph");
  YOKE_TRY(check_goal(&fix->goal, words, md_state_of(self)->box));
  return define_pressure_gauges(self, NULL, &fix->own);
}

static yoke_status modify(md_instance *self, md_words *words) {
  return modify_gauges(self, words, &((berendsen *)self->state)->own);
}

static yoke_status prepare(md_instance *self) {
  berendsen *fix = self->state;
  YOKE_TRY(check_goal(&fix->goal, self->origin, md_state_of(self)->box));
  YOKE_TRY(require_sole_driver(self));
  return find_gauges(self, &fix->own);
}

static yoke_status end_step(md_instance *self) {
  const berendsen *fix = self->state;
  const pressure_goal *goal = &fix->goal;
  double pressure[COMPONENTS];
  YOKE_TRY(read_pressure(self, goal, &fix->own.pressure, pressure));
  const md_state *state = md_state_of(self);
  md_box box = *state->box;
  for (int axis = 0; axis < 3; axis++) {
    if (!goal->driven[axis]) continue;
    const double excess = pressure[axis] - ramped(state, goal->start[axis], goal->stop[axis]);
    const double growth = 1 + state->timestep / goal->period[axis] * excess / fix->modulus;
    if (growth <= 0)
      return md_give_up(self, "the box collapses at step %" PRId64 "; raise the modulus or Pdamp",
                        state->step);
    stretch_box(&box, axis, cbrt(growth), 0.5 * (box.low[axis] + box.high[axis]));
  }
  return md_change_box(self, &box, fix->dilated);
}

const md_style fix_press_berendsen = {ENSEMBLE_STYLE(MD_FIX, "press/berendsen", berendsen),
                                      .create = create,
                                      .modify = modify,
                                      .prepare = prepare,
                                      .at[MD_END_STEP] = end_step,
                                      .changes_box = true};
