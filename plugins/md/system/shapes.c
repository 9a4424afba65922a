// The styles of the region command.
#include "system/arguments.h"
#include "system/region.h"

#include <math.h>

// A length in the command's units along `axis`.
static yoke_status take_length(const md_simulation *simulation, md_words *words, const char *what,
                               int axis, double *length) {
  if (md_variable_follows(words))
    return md_refuse(words, "regions that follow a variable are not supported; ${%s} is its value",
                     md_words_peek(words) + 2);
  YOKE_TRY(md_words_real(words, what, length));
  *length *= md_unit_lengths(simulation->system, words)[axis];
  return YOKE_OK;
}

static yoke_status take_point(const md_simulation *simulation, md_words *words, const char *what,
                              double point[3]) {
  for (int axis = 0; axis < 3; axis++)
    YOKE_TRY(take_length(simulation, words, what, axis, &point[axis]));
  return YOKE_OK;
}

static yoke_status take_radius(const md_simulation *simulation, md_words *words, int axis,
                               double *radius) {
  YOKE_TRY(take_length(simulation, words, "the radius", axis, radius));
  return *radius >= 0 ? YOKE_OK : md_refuse(words, "a radius cannot be negative");
}

// A length, or INF for `far`, or EDGE for `edge`.
static yoke_status take_bound(const md_simulation *simulation, md_words *words, int axis,
                              double far, double edge, double *bound) {
  const bool infinite = md_words_accept(words, "INF");
  if (!infinite && !md_words_accept(words, "EDGE"))
    return take_length(simulation, words, "a bound", axis, bound);
  if (!simulation->model.types) return md_refuse(words, "INF and EDGE need a box");
  *bound = infinite ? far : edge;
  return YOKE_OK;
}

// The two bounds along `axis`, where EDGE means those of `box`.
static yoke_status take_bounds(const md_simulation *simulation, md_words *words, int axis,
                               const md_box *box, double *low, double *high) {
  const md_extent edges = md_extent_of(box);
  YOKE_TRY(take_bound(simulation, words, axis, -MD_FAR, edges.low[axis], low));
  YOKE_TRY(take_bound(simulation, words, axis, MD_FAR, edges.high[axis], high));
  if (*low > *high)
    return md_refuse(words, "the lower bound along %c is above the upper one", "xyz"[axis]);
  return YOKE_OK;
}

static bool spans(const md_extent *extent, int axis, const double position[3]) {
  return position[axis] >= extent->low[axis] && position[axis] <= extent->high[axis];
}

static void extend_around_centre(md_region *region, int axis, double radius) {
  region->hull.low[axis] = region->centre[axis] - radius;
  region->hull.high[axis] = region->centre[axis] + radius;
}

static yoke_status take_block(md_simulation *simulation, md_words *words, md_region *region) {
  for (int axis = 0; axis < 3; axis++)
    YOKE_TRY(take_bounds(simulation, words, axis, &simulation->model.box, &region->hull.low[axis],
                         &region->hull.high[axis]));
  return YOKE_OK;
}

static bool block_contains(const md_region *region, const double position[3]) {
  const md_extent *block = &region->hull;
  return spans(block, 0, position) && spans(block, 1, position) && spans(block, 2, position);
}

static yoke_status take_prism(md_simulation *simulation, md_words *words, md_region *region) {
  md_box upright = simulation->model.box, prism = {.triclinic = true};
  upright.xy = upright.xz = upright.yz = 0;
  for (int axis = 0; axis < 3; axis++) {
    YOKE_TRY(take_bounds(simulation, words, axis, &upright, &prism.low[axis], &prism.high[axis]));
    if (prism.low[axis] == prism.high[axis])
      return md_refuse(words, "the prism has no length along %c", "xyz"[axis]);
  }
  YOKE_TRY(take_length(simulation, words, "the tilt xy", 0, &prism.xy));
  YOKE_TRY(take_length(simulation, words, "the tilt xz", 0, &prism.xz));
  YOKE_TRY(take_length(simulation, words, "the tilt yz", 1, &prism.yz));
  const bool tilted[3] = {prism.xy != 0 || prism.xz != 0, prism.xy != 0 || prism.yz != 0,
                          prism.xz != 0 || prism.yz != 0};
  for (int axis = 0; axis < 3; axis++)
    if (tilted[axis] && prism.low[axis] == -MD_FAR && prism.high[axis] == MD_FAR)
      return md_refuse(words, "a prism cannot both tilt in %c and be infinite there", "xyz"[axis]);
  region->prism = md_frame_of(&prism);
  region->hull = md_extent_of(&prism);
  return YOKE_OK;
}

static bool prism_contains(const md_region *region, const double position[3]) {
  double at[3];
  md_frame_fractions(&region->prism, position, at);
  const md_extent *unit = &region->prism.inside;
  return spans(unit, 0, at) && spans(unit, 1, at) && spans(unit, 2, at);
}

static yoke_status take_sphere(md_simulation *simulation, md_words *words, md_region *region) {
  YOKE_TRY(take_point(simulation, words, "the centre", region->centre));
  YOKE_TRY(take_radius(simulation, words, 0, &region->radii[0]));
  for (int axis = 0; axis < 3; axis++) extend_around_centre(region, axis, region->radii[0]);
  return YOKE_OK;
}

static bool sphere_contains(const md_region *region, const double position[3]) {
  double offset[3];
  md_subtract(position, region->centre, offset);
  return sqrt(md_dot(offset, offset)) <= region->radii[0];
}

static yoke_status take_ellipsoid(md_simulation *simulation, md_words *words, md_region *region) {
  YOKE_TRY(take_point(simulation, words, "the centre", region->centre));
  for (int axis = 0; axis < 3; axis++) {
    YOKE_TRY(take_length(simulation, words, "the semi-axis", axis, &region->radii[axis]));
    if (region->radii[axis] <= 0) return md_refuse(words, "the semi-axes must be positive");
    extend_around_centre(region, axis, region->radii[axis]);
  }
  return YOKE_OK;
}

static bool ellipsoid_contains(const md_region *region, const double position[3]) {
  const double *r = region->radii, product = r[0] * r[1] * r[2];
  double offset[3];
  md_subtract(position, region->centre, offset);
  for (int axis = 0; axis < 3; axis++) offset[axis] *= r[(axis + 1) % 3] * r[(axis + 2) % 3];
  return md_dot(offset, offset) <= product * product;
}

// The two axes across each axis.
static const int ACROSS[3][2] = {{1, 2}, {0, 2}, {0, 1}};

// A cylinder has one radius, and a cone one for each end.
static yoke_status take_round_bar(md_simulation *simulation, md_words *words, int radius_count,
                                  md_region *region) {
  YOKE_TRY(md_take_axis(words, &region->axis));
  const int axis = region->axis, *across = ACROSS[axis];
  for (int k = 0; k < 2; k++)
    YOKE_TRY(take_length(simulation, words, "the centre", across[k], &region->centre[across[k]]));
  for (int k = 0; k < radius_count; k++)
    YOKE_TRY(take_radius(simulation, words, across[0], &region->radii[k]));
  region->radii[1] = region->radii[radius_count - 1];
  const double widest = fmax(region->radii[0], region->radii[1]);
  if (widest == 0) return md_refuse(words, "the radius must be positive");
  for (int k = 0; k < 2; k++) extend_around_centre(region, across[k], widest);
  return take_bounds(simulation, words, axis, &simulation->model.box, &region->hull.low[axis],
                     &region->hull.high[axis]);
}

static yoke_status take_cylinder(md_simulation *simulation, md_words *words, md_region *region) {
  return take_round_bar(simulation, words, 1, region);
}

static yoke_status take_cone(md_simulation *simulation, md_words *words, md_region *region) {
  return take_round_bar(simulation, words, 2, region);
}

static bool round_bar_contains(const md_region *region, const double position[3]) {
  const int axis = region->axis;
  const double low = region->hull.low[axis], length = region->hull.high[axis] - low;
  double radius = region->radii[0], offset[3];
  if (length > 0) radius += (position[axis] - low) * (region->radii[1] - radius) / length;
  md_subtract(position, region->centre, offset);
  offset[axis] = 0;
  return spans(&region->hull, axis, position) && sqrt(md_dot(offset, offset)) <= radius;
}

static yoke_status take_plane(md_simulation *simulation, md_words *words, md_region *region) {
  YOKE_TRY(take_point(simulation, words, "the point", region->centre));
  YOKE_TRY(take_point(simulation, words, "the normal", region->normal));
  const double length = sqrt(md_dot(region->normal, region->normal));
  if (length == 0) return md_refuse(words, "the normal of a plane cannot be zero");
  for (int axis = 0; axis < 3; axis++) region->normal[axis] /= length;
  region->hull = md_all_space;
  return YOKE_OK;
}

static bool plane_contains(const md_region *region, const double position[3]) {
  double offset[3];
  md_subtract(position, region->centre, offset);
  return md_dot(offset, region->normal) >= 0;
}

static yoke_status take_members(md_simulation *simulation, md_words *words,
                                md_extent (*combine)(const md_extent *, const md_extent *),
                                md_region *region) {
  int64_t count;
  YOKE_TRY(md_words_integer(words, "the number of regions", 2, INT32_MAX, &count));
  region->members = yoke_stage_allocate(simulation->stage, words->count, sizeof(md_region *));
  if (!region->members) return YOKE_FAILED;
  for (int k = 0; k < count; k++) {
    const md_region *member;
    YOKE_TRY(md_system_take_region(simulation->system, words, &member));
    region->members[region->member_count++] = member;
    const md_extent *extent = md_region_extent(member);
    region->hull = k ? combine(&region->hull, extent) : *extent;
  }
  return YOKE_OK;
}

static bool some_member_answers(const md_region *region, const double position[3], bool answer) {
  for (int k = 0; k < region->member_count; k++)
    if (md_region_covers(region->members[k], position) == answer) return true;
  return false;
}

static yoke_status take_union(md_simulation *simulation, md_words *words, md_region *region) {
  return take_members(simulation, words, md_extent_join, region);
}

static bool union_contains(const md_region *region, const double position[3]) {
  return some_member_answers(region, position, true);
}

static yoke_status take_intersect(md_simulation *simulation, md_words *words, md_region *region) {
  return take_members(simulation, words, md_extent_meet, region);
}

static bool intersect_contains(const md_region *region, const double position[3]) {
  return !some_member_answers(region, position, false);
}

const md_shape md_shapes[] = {
    {"block", take_block, block_contains},
    {"cone", take_cone, round_bar_contains},
    {"cylinder", take_cylinder, round_bar_contains},
    {"ellipsoid", take_ellipsoid, ellipsoid_contains},
    {"intersect", take_intersect, intersect_contains},
    {"plane", take_plane, plane_contains},
    {"prism", take_prism, prism_contains},
    {"sphere", take_sphere, sphere_contains},
    {"union", take_union, union_contains},
    {0},
};
