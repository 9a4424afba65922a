#include "nose_hoover.h"
#include "shape.h"

enum { MAX_LOOPS = 1000 };

enum { SCALE_XY = GOAL_KEYWORD_COUNT, SCALE_XZ, SCALE_YZ, TEMP, TCHAIN, PCHAIN, TLOOP, PLOOP, MTK };
enum { DRAG = MTK + 1, NRESET, DILATE, FIXED_POINT, FLIP, PTEMP };
static const char *const KEYWORDS[] = {GOAL_KEYWORDS, "scalexy", "scalexz", "scaleyz",    "temp",
                                       "tchain",      "pchain",  "tloop",   "ploop",      "mtk",
                                       "drag",        "nreset",  "dilate",  "fixedpoint", "flip",
                                       "ptemp",       NULL};

static void set_defaults(nose_hoover *fix, const md_box *box) {
  piston *body = &fix->body;
  fix->links = (chain){.length = fix->sllod ? 1 : 3, .loops = 1, .motion = &fix->kept.atom_chain};
  body->links = (chain){.length = 3, .loops = 1, .motion = &fix->kept.piston_chain};
  body->motion = &fix->kept.body;
  body->mtk = fix->flips = true;
  fix->dilated = MD_GROUP_ALL;
  for (int axis = 0; axis < 3; axis++)
    body->fixed_point[axis] = 0.5 * (box->low[axis] + box->high[axis]);
  for (int tilt = XY; tilt < COMPONENTS; tilt++)
    body->scales_tilt[tilt] =
        md_box_is_periodic(box, column_of(tilt)) && shape_of(box).at[tilt] != 0;
}

static yoke_status take_count(md_words *words, const char *what, int least, int most, int *count) {
  int64_t value = 0;
  YOKE_TRY(md_words_integer(words, what, least, most, &value));
  *count = (int)value;
  return YOKE_OK;
}

static yoke_status take_temperatures(nose_hoover *fix, md_words *words) {
  double period = 0;
  if (!fix->thermostat) return md_refuse(words, "nph has no thermostat; use npt");
  YOKE_TRY(md_words_positive(words, "Tstart", &fix->start));
  YOKE_TRY(md_words_positive(words, "Tstop", &fix->stop));
  YOKE_TRY(md_words_positive(words, "Tdamp", &period));
  fix->links.frequency = 1 / period;
  return YOKE_OK;
}

static yoke_status take_pressures(md_instance *self, md_words *words, int keyword) {
  nose_hoover *fix = self->state;
  if (!fix->barostat && keyword != GOAL_COUPLE)
    return md_refuse(words, "nvt has no barostat; use npt");
  for (int tilt = XY; tilt < COMPONENTS; tilt++)
    if (keyword == tilt || keyword == GOAL_TRI) fix->body.scales_tilt[tilt] = false;
  return take_goal(&fix->body.goal, words, keyword, md_box_dimension(md_state_of(self)->box));
}

static yoke_status take_keyword(md_instance *self, md_words *words) {
  nose_hoover *fix = self->state;
  piston *body = &fix->body;
  int keyword = 0;
  YOKE_TRY(md_words_choice(words, "keyword", KEYWORDS, &keyword));
  const char *name = KEYWORDS[keyword];
  switch (keyword) {
  case SCALE_XY:
  case SCALE_XZ:
  case SCALE_YZ: return md_words_flag(words, name, &body->scales_tilt[XY + keyword - SCALE_XY]);
  case TEMP: return take_temperatures(fix, words);
  case TCHAIN: return take_count(words, name, 1, MAX_LINKS, &fix->links.length);
  case PCHAIN: return take_count(words, name, 0, MAX_LINKS, &body->links.length);
  case TLOOP: return take_count(words, name, 1, MAX_LOOPS, &fix->links.loops);
  case PLOOP: return take_count(words, name, 1, MAX_LOOPS, &body->links.loops);
  case MTK: return md_words_flag(words, name, &body->mtk);
  case DRAG:
    YOKE_TRY(md_words_real(words, name, &fix->links.drag));
    body->links.drag = fix->links.drag;
    return fix->links.drag < 0 ? md_refuse(words, "drag must not be negative") : YOKE_OK;
  case NRESET: return md_words_integer(words, name, 0, INT64_MAX, &body->reset_every);
  case DILATE: return md_take_group(self, words, &fix->dilated);
  case FIXED_POINT:
    for (int axis = 0; axis < 3; axis++)
      YOKE_TRY(md_words_real(words, name, &body->fixed_point[axis]));
    return YOKE_OK;
  case FLIP: return md_words_flag(words, name, &fix->flips);
  case PTEMP: return md_words_positive(words, name, &fix->kept.piston_temperature);
  default: return take_pressures(self, words, keyword);
  }
}

yoke_status nose_hoover_take_keywords(md_instance *self, md_words *words) {
  nose_hoover *fix = self->state;
  const md_box *box = md_state_of(self)->box;
  set_defaults(fix, box);
  while (md_words_left(words)) YOKE_TRY(take_keyword(self, words));
  if (fix->thermostat && fix->start == 0)
    return md_refuse(words, "'temp Tstart Tstop Tdamp' is missing");
  if (!fix->thermostat) fix->links.length = 0;
  if (!fix->barostat) return YOKE_OK;
  for (int tilt = XY; tilt < COMPONENTS; tilt++) {
    if (!fix->body.scales_tilt[tilt]) continue;
    const char *name = component_name(tilt);
    if (fix->body.goal.driven[tilt])
      return md_refuse(words, "%s cannot both follow a pressure and be scaled", name);
    if (!md_box_is_periodic(box, column_of(tilt)))
      return md_refuse(words, "scale%s needs a box that is periodic in %c", name, name[1]);
  }
  return check_goal(&fix->body.goal, words, box);
}
