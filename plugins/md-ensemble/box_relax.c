// fix box/relax: lets a minimisation change the box, against an outer stress. Its coordinates are
// the edges and tilts in units of the reference box's edges, and its energy is that of Parrinello
// and Rahman, J. Appl. Phys. 52, 7182.
#include "pressure_goal.h"
#include "shape.h"

#include <math.h>
#include <stdio.h>

typedef struct box_relax {
  pressure_goal goal; // first, for require_sole_driver; the target is its `start`
  gauges own;
  uint32_t dilated;
  double vmax, fixed_point[3];
  int64_t reset_every;
  bool scales_tilt[COMPONENTS];

  double hydrostatic;            // the mean target of the driven axes
  bool deviates;                 // the target is more than that
  upper_matrix first, reference; // the box at the run's start, and at the latest reset
  double volume;                 // of the reference box; 0 before the first run
  double stress[3][3];           // the rest of the target, in fractions of that box, by its volume
  md_box line_start;
} box_relax;

static void drive(box_relax *fix, int component, double pressure) {
  fix->goal.driven[component] = true;
  fix->goal.start[component] = pressure;
  fix->scales_tilt[component] = false;
}

static yoke_status take_pressure(box_relax *fix, md_words *words, int keyword, int dimension) {
  double pressure = 0;
  YOKE_TRY(md_words_real(words, "the pressure", &pressure));
  if (keyword < COMPONENTS) drive(fix, keyword, pressure);
  for (int k = 0; k < COMPONENTS && keyword >= COMPONENTS; k++) {
    if (column_of(k) >= dimension || (k >= XY && keyword != GOAL_TRI)) continue;
    drive(fix, k, k < XY ? pressure : 0);
    if (k < XY) fix->goal.coupled[k] = keyword == GOAL_ISO;
  }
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
    fix->dilated = partial ? self->group : GROUP_ALL;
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

// As a barostat's, but without the kinetic pressure.
static yoke_status define_virial_gauges(md_instance *self, gauges *own) {
  char *temperature = own->temperature.id, *pressure = own->pressure.id;
  const int room = sizeof own->pressure.id;
  if (snprintf(pressure, room, "%s_press", self->id) >= room)
    return md_refuse(self->origin, "the ID is too long");
  snprintf(temperature, room, "%s_temp", self->id);
  YOKE_TRY(md_define_compute(self, MD_CHOICES(temperature, "all", "temp")));
  return md_define_compute(self, MD_CHOICES(pressure, "all", "pressure", temperature, "virial"));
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

static yoke_status create(md_instance *self, md_words *words) {
  box_relax *fix = self->state;
  const md_box *box = md_state_of(self)->box;
  const upper_matrix shape = shape_of(box);
  self->results = (md_results){
      .has_scalar = true, .extensive_scalar = true, .unit = md_state_of(self)->units->energy};
  fix->dilated = GROUP_ALL;
  fix->vmax = 1e-4;
  for (int axis = 0; axis < 3; axis++)
    fix->fixed_point[axis] = 0.5 * (box->low[axis] + box->high[axis]);
  for (int tilt = XY; tilt < COMPONENTS; tilt++)
    fix->scales_tilt[tilt] = shape.at[tilt] != 0 && md_box_is_periodic(box, column_of(tilt));
  while (md_words_left(words)) YOKE_TRY(take_keyword(self, words));
  YOKE_TRY(check(fix, words, box));
  split_target(fix);
  return define_virial_gauges(self, &fix->own);
}

static yoke_status modify(md_instance *self, md_words *words) {
  return modify_gauges(self, words, &((box_relax *)self->state)->own);
}

static yoke_status prepare(md_instance *self) {
  box_relax *fix = self->state;
  YOKE_TRY(check_goal(&fix->goal, self->origin, md_state_of(self)->box));
  YOKE_TRY(require_sole_driver(self));
  return find_gauges(self, &fix->own);
}

static void spread_out(const upper_matrix *matrix, double full[3][3]) {
  for (int k = 0; k < COMPONENTS; k++) full[row_of(k)][column_of(k)] = matrix->at[k];
}

// The box as it is becomes the reference.
static void take_reference(md_instance *self) {
  box_relax *fix = self->state;
  const md_box *box = md_state_of(self)->box;
  fix->reference = shape_of(box);
  fix->volume = md_box_volume(box);
  if (!fix->deviates) return;
  const upper_matrix inverse = frame_of(box).inverse;
  const double *h = fix->first.at, *g = inverse.at;
  double p[COMPONENTS], target[3][3], to_fractions[3][3] = {{0}};
  for (int k = 0; k < COMPONENTS; k++)
    p[k] = fix->goal.start[k] - (k < XY && fix->goal.driven[k] ? fix->hydrostatic : 0);
  // So that the forces on a tilted box vanish at the target itself.
  p[YY] -= p[YZ] * g[YZ] * h[YY];
  p[XY] -= p[XZ] * g[YZ] * h[YY];
  p[XX] -= (p[XY] * g[XY] + p[XZ] * g[XZ]) * h[XX];
  for (int k = 0; k < COMPONENTS; k++)
    target[row_of(k)][column_of(k)] = target[column_of(k)][row_of(k)] = p[k];
  spread_out(&inverse, to_fractions);
  for (int a = 0; a < 3; a++)
    for (int b = 0; b < 3; b++) {
      double sum = 0;
      for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++) sum += to_fractions[a][i] * target[i][j] * to_fractions[b][j];
      fix->stress[a][b] = fix->volume * sum;
    }
}

static yoke_status start(md_instance *self) {
  ((box_relax *)self->state)->first = shape_of(md_state_of(self)->box);
  take_reference(self);
  return YOKE_OK;
}

// Edges that are not driven keep their reference length, even where they shrink onto the atoms.
static double driven_length(const box_relax *fix, const md_box *box, int axis) {
  return fix->goal.driven[axis] ? md_box_length(box, axis) : fix->reference.at[axis];
}

static double driven_volume(const box_relax *fix, const md_box *box) {
  double volume = fix->volume;
  for (int axis = 0; axis < 3; axis++)
    volume *= driven_length(fix, box, axis) / fix->reference.at[axis];
  return volume;
}

static yoke_status find_energy(md_instance *self, double *energy) {
  const box_relax *fix = self->state;
  const md_state *state = md_state_of(self);
  const upper_matrix shape = shape_of(state->box);
  double h[3][3] = {{0}};
  spread_out(&shape, h);
  *energy = fix->hydrostatic * (driven_volume(fix, state->box) - fix->volume);
  for (int a = 0; a < 3; a++)
    for (int b = 0; b < 3; b++)
      for (int i = 0; i < 3; i++) *energy += 0.5 * fix->stress[a][b] * h[a][i] * h[b][i];
  *energy /= state->units->pressure_per_density;
  return YOKE_OK;
}

static yoke_status scalar(md_instance *self, double *value) {
  const box_relax *fix = self->state;
  *value = 0;
  return fix->volume > 0 && md_state_of(self)->step > 0 ? find_energy(self, value) : YOKE_OK;
}

static bool is_isotropic(md_instance *self) {
  return goal_is_isotropic(&((const box_relax *)self->state)->goal, md_state_of(self)->box);
}

static int count(md_instance *self) {
  const box_relax *fix = self->state;
  return is_isotropic(self) ? 1 : goal_drives_tilts(&fix->goal) ? COMPONENTS : 3;
}

static yoke_status measure(md_instance *self, double *energy, double *forces) {
  const box_relax *fix = self->state;
  double pressure[COMPONENTS], h[3][3] = {{0}};
  YOKE_TRY(read_pressure(self, &fix->goal, &fix->own.pressure, pressure));
  const bool isotropic = is_isotropic(self);
  const md_state *state = md_state_of(self);
  const upper_matrix shape = shape_of(state->box);
  spread_out(&shape, h);
  for (int k = 0; k < COMPONENTS; k++) forces[k] = 0;
  for (int k = 0; k < COMPONENTS; k++) {
    if (!fix->goal.driven[k]) continue;
    const int row = row_of(k), column = column_of(k);
    const double area = driven_volume(fix, state->box) / driven_length(fix, state->box, column);
    double force = (pressure[k] - (k < XY ? fix->hydrostatic : 0)) * area;
    for (int i = 0; i < 3; i++) force -= h[row][i] * fix->stress[i][column];
    forces[isotropic ? 0 : k] +=
        force * fix->reference.at[row] / state->units->pressure_per_density;
  }
  return find_energy(self, energy);
}

static double begin_line(md_instance *self, const double *direction) {
  box_relax *fix = self->state;
  fix->line_start = *md_state_of(self)->box;
  double longest = is_isotropic(self) ? INFINITY : 1;
  for (int k = 0; k < count(self); k++)
    if (direction[k] != 0) longest = fmin(longest, fix->vmax / fabs(direction[k]));
  return longest;
}

static yoke_status move(md_instance *self, const double *offset) {
  const box_relax *fix = self->state;
  const md_box *from = &fix->line_start;
  const double *first = fix->first.at;
  const bool isotropic = is_isotropic(self);
  md_box box = *md_state_of(self)->box;
  for (int axis = 0; axis < 3; axis++) {
    if (!fix->goal.driven[axis]) continue;
    const double growth = offset[isotropic ? 0 : axis] * first[axis];
    const double strain = growth / md_box_length(from, axis), centre = fix->fixed_point[axis];
    box.low[axis] = from->low[axis] + (from->low[axis] - centre) * strain;
    box.high[axis] = from->high[axis] + (from->high[axis] - centre) * strain;
  }
  upper_matrix shape = shape_of(&box);
  for (int tilt = XY; tilt < COMPONENTS; tilt++) {
    const int column = column_of(tilt);
    if (fix->scales_tilt[tilt]) shape.at[tilt] = shape.at[column] * first[tilt] / first[column];
    if (fix->goal.driven[tilt])
      shape.at[tilt] = shape_of(from).at[tilt] + offset[tilt] * fix->reference.at[row_of(tilt)];
  }
  set_tilts(&box, &shape);
  return md_change_box(self, &box, fix->dilated);
}

static bool end_line(md_instance *self) {
  const box_relax *fix = self->state;
  const md_state *state = md_state_of(self);
  const bool resets =
      fix->deviates && fix->reset_every && (state->step - state->start) % fix->reset_every == 0;
  if (resets) take_reference(self);
  return resets;
}

static const md_relaxation RELAXATION = {sizeof RELAXATION, count, measure,
                                         begin_line,        move,  end_line};

const md_style fix_box_relax = {ENSEMBLE_STYLE(MD_FIX, "box/relax", box_relax),
                                .create = create,
                                .modify = modify,
                                .prepare = prepare,
                                .start = start,
                                .scalar = scalar,
                                .changes_box = true,
                                .acts_in_minimisation = true,
                                .relaxation = &RELAXATION};
