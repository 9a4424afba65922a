#include "bins.h"

#include <math.h>

enum { MOST_BINS = 1 << 24, ALL_AXES = 7 };

static yoke_status take_axis(md_words *words, int *axis) {
  return md_words_choice(words, "dimension", MD_CHOICES("x", "y", "z"), axis);
}

static yoke_status take_mark(md_words *words, const char *what, mark *taken) {
  taken->kind = md_words_accept(words, "lower")    ? LOWER
                : md_words_accept(words, "center") ? CENTER
                : md_words_accept(words, "upper")  ? UPPER
                                                   : GIVEN;
  return taken->kind == GIVEN ? md_words_real(words, what, &taken->at) : YOKE_OK;
}

static yoke_status take_layers(md_instance *self, md_words *words, bins *grid, int index) {
  bin_axis *axis = &grid->plan.axes[index];
  YOKE_TRY(take_axis(words, &axis->along));
  if (axis->along == 2 && md_state_of(self)->box->planar)
    return md_refuse(words, "in two dimensions there are no bins along z");
  YOKE_TRY(take_mark(words, "the origin", &grid->origins[index]));
  return md_words_positive(words, "the bins' width", &axis->width);
}

// `radial` has a bit for each coordinate of the centre.
static yoke_status take_shells(md_words *words, bin_plan *plan, int radial) {
  bin_axis *axis = &plan->axes[0];
  double outer = 0;
  int64_t count = 0;
  for (int a = 0; a < 3; a++)
    if (radial >> a & 1) YOKE_TRY(md_words_real(words, "the centre", &plan->centre[a]));
  YOKE_TRY(md_words_real(words, "the inner radius", &axis->low));
  YOKE_TRY(md_words_real(words, "the outer radius", &outer));
  YOKE_TRY(md_words_integer(words, "the number of shells", 1, MOST_BINS, &count));
  if (axis->low < 0 || outer <= axis->low)
    return md_refuse(words, "the radii must rise, from 0 or more");
  axis->radial = radial;
  axis->count = (int32_t)count;
  axis->width = (outer - axis->low) / (double)count;
  return YOKE_OK;
}

yoke_status bins_take(md_instance *self, md_words *words, bin_shape shape, bins *grid) {
  bin_plan *plan = &grid->plan;
  for (int a = 0; a < 3; a++) grid->bounds[a][1].kind = UPPER;
  plan->axis_count = shape == BIN_SPHERE ? 1 : shape == BIN_CYLINDER ? 2 : (int)shape + 1;
  if (shape == BIN_SPHERE) return take_shells(words, plan, ALL_AXES);
  if (shape == BIN_CYLINDER) {
    YOKE_TRY(take_layers(self, words, grid, 1));
    return take_shells(words, plan, ALL_AXES & ~(1 << plan->axes[1].along));
  }
  for (int k = 0; k < plan->axis_count; k++) {
    YOKE_TRY(take_layers(self, words, grid, k));
    for (int earlier = 0; earlier < k; earlier++)
      if (plan->axes[earlier].along == plan->axes[k].along)
        return md_refuse(words, "the bins' dimensions must differ");
  }
  return YOKE_OK;
}

yoke_status bins_take_bound(md_words *words, bins *grid) {
  int axis = 0;
  YOKE_TRY(take_axis(words, &axis));
  YOKE_TRY(take_mark(words, "the lower bound", &grid->bounds[axis][0]));
  return take_mark(words, "the upper bound", &grid->bounds[axis][1]);
}

yoke_status bins_take_units(md_words *words, bins *grid) {
  int units = 0;
  YOKE_TRY(md_words_choice(words, "units", MD_CHOICES("lattice", "box", "reduced"), &units));
  grid->units = units;
  return YOKE_OK;
}

// As in LAMMPS, and unlike its manual, a cylinder's centre and radii stay as they are, and the
// layers that come n-th scale the bounds of the box's n-th axis.
static void scale_to_lattice(bins *grid, const double spacings[3]) {
  bin_plan *plan = &grid->plan;
  for (int a = 0; a < 3 && plan->axes[0].radial == ALL_AXES; a++) plan->centre[a] *= spacings[a];
  mark(*bounds)[2] = grid->bounds;
  for (int k = 0; k < plan->axis_count; k++) {
    bin_axis *axis = &plan->axes[k];
    if (axis->radial && axis->radial != ALL_AXES) continue;
    const double spacing = spacings[axis->along];
    grid->origins[k].at *= spacing;
    axis->low *= spacing;
    axis->width *= spacing;
    for (int side = 0; side < 2; side++) (*bounds)[side].at *= spacing;
    bounds++;
  }
}

yoke_status bins_settle(md_instance *self, bins *grid, discard strays) {
  bin_plan *plan = &grid->plan;
  plan->reduced = grid->units == UNITS_REDUCED;
  if (plan->reduced && plan->axes[0].radial)
    return md_refuse(self->origin, "shells need units box or lattice");
  if (grid->units == UNITS_LATTICE) scale_to_lattice(grid, md_state_of(self)->lattice);
  for (bin_axis *axis = plan->axes; axis < plan->axes + plan->axis_count; axis++) {
    axis->per_width = 1 / axis->width;
    // Again as LAMMPS has it: `mixed` keeps no atom above the last layer.
    const bool mixed = strays == DISCARD_MIXED;
    axis->keeps_above = strays == DISCARD_NO || (mixed && axis->radial);
    axis->keeps_below = axis->keeps_above || (mixed && grid->bounds[axis->along][0].kind == LOWER);
  }
  return YOKE_OK;
}

bin_plan bins_plan(const bins *grid, const md_box *box) {
  bin_plan plan = grid->plan;
  const double x = md_box_length(box, 0), y = md_box_length(box, 1), z = md_box_length(box, 2);
  for (int a = 0; a < 3; a++) {
    plan.periodic[a] = md_box_is_periodic(box, a);
    plan.corner[a] = box->low[a];
    plan.low[a] = plan.reduced ? 0 : box->low[a];
    plan.high[a] = plan.reduced ? 1 : box->high[a];
    plan.inverse[a][a] = 1 / md_box_length(box, a);
  }
  plan.inverse[0][1] = -box->xy / (x * y);
  plan.inverse[0][2] = (box->xy * box->yz - y * box->xz) / (x * y * z);
  plan.inverse[1][2] = -box->yz / (y * z);
  return plan;
}

static double place_of(mark sought, double low, double high) {
  const double places[] = {
      [LOWER] = low, [CENTER] = 0.5 * (low + high), [UPPER] = high, [GIVEN] = sought.at};
  return places[sought.kind];
}

// The first edge of a layer that lies at `limit` or beyond it, on the `side` -1 or 1.
static double edge_beyond(const bin_axis *axis, double origin, double limit, double side) {
  const double edge = origin + trunc((limit - origin) * axis->per_width) * axis->width;
  const bool falls_short = side * (limit - origin) > 0 && side * (limit - edge) > 0;
  return falls_short ? edge + side * axis->width : edge;
}

yoke_status bins_lay_out(md_instance *self, bins *grid, int64_t *count) {
  const md_box *box = md_state_of(self)->box;
  const bin_plan now = bins_plan(grid, box);
  grid->volume = md_box_volume(box);
  for (int a = 0; a < 3; a++) grid->lengths[a] = now.high[a] - now.low[a];
  double all = 1;
  for (int k = 0; k < now.axis_count; k++) {
    bin_axis *axis = &grid->plan.axes[k];
    double layers = axis->count;
    if (!axis->radial) {
      const int a = axis->along;
      const double low = place_of(grid->bounds[a][0], now.low[a], now.high[a]);
      const double high = place_of(grid->bounds[a][1], now.low[a], now.high[a]);
      const double origin = place_of(grid->origins[k], low, high);
      if (low >= high) return md_refuse(self->origin, "its bounds along %c are empty", 'x' + a);
      axis->low = edge_beyond(axis, origin, low, -1);
      layers = round((edge_beyond(axis, origin, high, 1) - axis->low) * axis->per_width);
    }
    all *= layers;
    if (!(all >= 1 && all <= MOST_BINS))
      return md_refuse(self->origin, "it must have 1 to %d bins; check their width and units",
                       MOST_BINS);
    axis->count = (int32_t)layers;
  }
  *count = (int64_t)all;
  return YOKE_OK;
}

// The last axis runs fastest.
static double index_on(const bin_plan *plan, int64_t bin, int axis) {
  for (int k = plan->axis_count - 1; k > axis; k--) bin /= plan->axes[k].count;
  return (double)(bin % plan->axes[axis].count);
}

double bins_middle(const bins *grid, int64_t bin, int axis) {
  const bin_axis *along = &grid->plan.axes[axis];
  return along->low + (index_on(&grid->plan, bin, axis) + 0.5) * along->width;
}

double bins_volume(const bins *grid, const md_box *box, int64_t bin) {
  const bin_plan *plan = &grid->plan;
  const bin_axis *first = &plan->axes[0];
  if (first->radial) {
    const double inner = first->low + index_on(plan, bin, 0) * first->width;
    const double outer = inner + first->width;
    if (first->radial == ALL_AXES) return 4.0 / 3 * M_PI * (pow(outer, 3) - pow(inner, 3));
    return M_PI * (outer * outer - inner * inner) * plan->axes[1].width;
  }
  double volume = plan->reduced ? md_box_volume(box) : grid->volume;
  for (int k = 0; k < plan->axis_count; k++)
    volume *= plan->axes[k].width / grid->lengths[plan->axes[k].along];
  return volume;
}

yoke_status bins_keep(bins *grid, yoke_checkpoint *checkpoint) {
  for (int k = 0; k < grid->plan.axis_count; k++) {
    yoke_checkpoint *axis = NULL;
    YOKE_TRY(yoke_checkpoint_group(checkpoint, MD_CHOICES("first", "second", "third")[k], &axis));
    YOKE_TRY(YOKE_KEEP(axis, "low", YOKE_DOUBLE, grid->plan.axes[k].low));
    YOKE_TRY(YOKE_KEEP(axis, "count", YOKE_INT32, grid->plan.axes[k].count));
  }
  YOKE_TRY(YOKE_KEEP(checkpoint, "volume", YOKE_DOUBLE, grid->volume));
  return YOKE_KEEP(checkpoint, "lengths", YOKE_DOUBLE, grid->lengths);
}
