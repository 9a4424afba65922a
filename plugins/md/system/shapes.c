// The styles of the region command.
#include "system/arguments.h"
#include "system/region.h"

#include <math.h>

enum { MAX_PARTS = 1000000, MAX_DEPTH = 10000 };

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

static yoke_status take_span(md_simulation *simulation, md_words *words, int axis,
                             md_region *region) {
  md_prism *span = &region->outline.prism;
  YOKE_TRY(take_bounds(simulation, words, axis, &simulation->model.box, &span->low[axis],
                       &span->high[axis]));
  region->hull.low[axis] = span->low[axis];
  region->hull.high[axis] = span->high[axis];
  return YOKE_OK;
}

static void extend_around_centre(md_region *region, int axis, double radius) {
  region->hull.low[axis] = region->outline.centre[axis] - radius;
  region->hull.high[axis] = region->outline.centre[axis] + radius;
}

static yoke_status take_block(md_simulation *simulation, md_words *words, md_region *region) {
  for (int axis = 0; axis < 3; axis++) YOKE_TRY(take_span(simulation, words, axis, region));
  return YOKE_OK;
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
  region->outline.prism = md_prism_of(&prism);
  region->hull = md_extent_of(&prism);
  return YOKE_OK;
}

static yoke_status take_sphere(md_simulation *simulation, md_words *words, md_region *region) {
  YOKE_TRY(take_point(simulation, words, "the centre", region->outline.centre));
  YOKE_TRY(take_radius(simulation, words, 0, &region->outline.radii[0]));
  for (int axis = 0; axis < 3; axis++) extend_around_centre(region, axis, region->outline.radii[0]);
  return YOKE_OK;
}

static yoke_status take_ellipsoid(md_simulation *simulation, md_words *words, md_region *region) {
  YOKE_TRY(take_point(simulation, words, "the centre", region->outline.centre));
  for (int axis = 0; axis < 3; axis++) {
    YOKE_TRY(take_length(simulation, words, "the semi-axis", axis, &region->outline.radii[axis]));
    if (region->outline.radii[axis] <= 0) return md_refuse(words, "the semi-axes must be positive");
    extend_around_centre(region, axis, region->outline.radii[axis]);
  }
  return YOKE_OK;
}

// The two axes across each axis.
static const int ACROSS[3][2] = {{1, 2}, {0, 2}, {0, 1}};

// A cylinder has one radius, and a cone one for each end.
static yoke_status take_round_bar(md_simulation *simulation, md_words *words, int radius_count,
                                  md_region *region) {
  YOKE_TRY(md_take_axis(words, &region->outline.axis));
  const int axis = region->outline.axis, *across = ACROSS[axis];
  for (int k = 0; k < 2; k++)
    YOKE_TRY(take_length(simulation, words, "the centre", across[k],
                         &region->outline.centre[across[k]]));
  for (int k = 0; k < radius_count; k++)
    YOKE_TRY(take_radius(simulation, words, across[0], &region->outline.radii[k]));
  region->outline.radii[1] = region->outline.radii[radius_count - 1];
  const double widest = fmax(region->outline.radii[0], region->outline.radii[1]);
  if (widest == 0) return md_refuse(words, "the radius must be positive");
  for (int k = 0; k < 2; k++) extend_around_centre(region, across[k], widest);
  return take_span(simulation, words, axis, region);
}

static yoke_status take_cylinder(md_simulation *simulation, md_words *words, md_region *region) {
  return take_round_bar(simulation, words, 1, region);
}

static yoke_status take_cone(md_simulation *simulation, md_words *words, md_region *region) {
  return take_round_bar(simulation, words, 2, region);
}

static yoke_status take_plane(md_simulation *simulation, md_words *words, md_region *region) {
  YOKE_TRY(take_point(simulation, words, "the point", region->outline.centre));
  YOKE_TRY(take_point(simulation, words, "the normal", region->outline.normal));
  const double length = sqrt(md_dot(region->outline.normal, region->outline.normal));
  if (length == 0) return md_refuse(words, "the normal of a plane cannot be zero");
  for (int axis = 0; axis < 3; axis++) region->outline.normal[axis] /= length;
  region->hull = md_all_space;
  return YOKE_OK;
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
    region->parts += member->member_count ? member->parts : 1;
    if (member->depth >= region->depth) region->depth = member->depth + 1;
  }
  if (region->parts <= MAX_PARTS && region->depth <= MAX_DEPTH) return YOKE_OK;
  return md_refuse(words, "the region has more than %d parts, or nests more than %d deep",
                   MAX_PARTS, MAX_DEPTH);
}

static yoke_status take_union(md_simulation *simulation, md_words *words, md_region *region) {
  return take_members(simulation, words, md_extent_join, region);
}

static yoke_status take_intersect(md_simulation *simulation, md_words *words, md_region *region) {
  return take_members(simulation, words, md_extent_meet, region);
}

const md_shape md_shapes[] = {
    {"block", take_block, MD_BLOCK},
    {"cone", take_cone, MD_ROUND_BAR},
    {"cylinder", take_cylinder, MD_ROUND_BAR},
    {"ellipsoid", take_ellipsoid, MD_ELLIPSOID},
    {"intersect", take_intersect, MD_INTERSECT},
    {"plane", take_plane, MD_PLANE},
    {"prism", take_prism, MD_PRISM},
    {"sphere", take_sphere, MD_SPHERE},
    {"union", take_union, MD_UNION},
    {0},
};
