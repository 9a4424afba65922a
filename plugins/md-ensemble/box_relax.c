// fix box/relax: lets a minimisation change the box, against an outer stress. Its coordinates are
// the edges and tilts in units of the reference box's edges, and its energy is that of Parrinello
// and Rahman, J. Appl. Phys. 52, 7182.
#include "box_relax.h"
#include "shape.h"

#include <math.h>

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

static yoke_status keep(md_instance *self, yoke_checkpoint *checkpoint) {
  box_relax *fix = self->state;
  YOKE_TRY(YOKE_KEEP(checkpoint, "first", YOKE_DOUBLE, fix->first));
  YOKE_TRY(YOKE_KEEP(checkpoint, "reference", YOKE_DOUBLE, fix->reference));
  YOKE_TRY(YOKE_KEEP(checkpoint, "volume", YOKE_DOUBLE, fix->volume));
  return YOKE_KEEP(checkpoint, "stress", YOKE_DOUBLE, fix->stress);
}

const md_style fix_box_relax = {ENSEMBLE_STYLE(MD_FIX, "box/relax", box_relax),
                                .create = box_relax_create,
                                .modify = modify,
                                .prepare = prepare,
                                .start = start,
                                .scalar = scalar,
                                .changes_box = true,
                                .acts_in_minimisation = true,
                                .relaxation = &RELAXATION,
                                .keep = keep};
