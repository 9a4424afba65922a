// The geometry of regions, for the host and for kernels. A shape includes its surface.
#ifndef MD_OUTLINE_H
#define MD_OUTLINE_H

#include <yoke/kernel.h>

// A box or a prism. Its edges are the columns of `edges`.
typedef struct md_prism {
  double low[3], high[3], edges[3][3], inverse[3][3];
  int32_t periodic[3], triclinic;
} md_prism;

enum {
  MD_BLOCK,
  MD_PRISM,
  MD_SPHERE,
  MD_ELLIPSOID,
  MD_ROUND_BAR,
  MD_PLANE,
  MD_UNION,
  MD_INTERSECT
};

typedef struct md_outline {
  int32_t kind;
  int32_t outside; // `side out`
  int32_t axis;    // of a round bar: a cylinder or a cone
  int32_t unused;
  double centre[3]; // of a round shape, or a point of a plane
  double radii[3];  // an ellipsoid's semi-axes; a bar's radii at its two ends; a sphere's first
  double normal[3]; // of a plane
  md_prism prism;   // for a block or a bar, only `low` and `high`
} md_outline;

// No compiler fuses this with a sum. Lattice sites often lie on a surface, and all devices must
// round them to the side that the host does.
YOKE_FUNCTION double md_times(double a, double b) { return yoke_fma(a, b, 0.0); }

YOKE_FUNCTION double md_plain_dot(const double a[3], const double b[3]) {
  return md_times(a[0], b[0]) + md_times(a[1], b[1]) + md_times(a[2], b[2]);
}

YOKE_FUNCTION void md_prism_fractions(const md_prism *prism, const double point[3],
                                      double fractions[3]) {
  double offset[3];
  for (int axis = 0; axis < 3; axis++) offset[axis] = point[axis] - prism->low[axis];
  for (int axis = 0; axis < 3; axis++) fractions[axis] = md_plain_dot(prism->inverse[axis], offset);
}

YOKE_FUNCTION double md_wrap_between(double low, double high, double at) {
  if (at >= low && at < high) return at;
  at -= md_times(yoke_floor((at - low) / (high - low)), high - low);
  return at >= low && at < high ? at : low; // a hair below `low` comes back as `high`
}

// The image of a position that lies in the box.
YOKE_FUNCTION void md_prism_wrap(const md_prism *box, const double position[3], double image[3]) {
  double fractions[3];
  md_prism_fractions(box, position, fractions);
  for (int axis = 0; axis < 3; axis++) {
    image[axis] = position[axis];
    if (!box->periodic[axis]) continue;
    image[axis] = md_wrap_between(box->low[axis], box->high[axis], position[axis]);
    fractions[axis] = md_wrap_between(0, 1, fractions[axis]);
  }
  if (!box->triclinic) return;
  for (int axis = 0; axis < 3; axis++)
    image[axis] = md_plain_dot(box->edges[axis], fractions) + box->low[axis];
}

YOKE_FUNCTION bool md_outline_spans(const md_outline *outline, int axis, const double point[3]) {
  return point[axis] >= outline->prism.low[axis] && point[axis] <= outline->prism.high[axis];
}

YOKE_FUNCTION bool md_round_bar_holds(const md_outline *bar, const double point[3],
                                      const double offset[3]) {
  double radius = bar->radii[0], across[3];
  bool spanned = true;
  for (int axis = 0; axis < 3; axis++) {
    across[axis] = axis == bar->axis ? 0 : offset[axis];
    if (axis != bar->axis) continue;
    const double low = bar->prism.low[axis], length = bar->prism.high[axis] - low;
    if (length > 0) radius += (point[axis] - low) * (bar->radii[1] - radius) / length;
    spanned = md_outline_spans(bar, axis, point);
  }
  return spanned && yoke_sqrt(md_plain_dot(across, across)) <= radius;
}

// Of any kind but a union or an intersection, and without regard to `outside`.
YOKE_FUNCTION bool md_outline_holds(const md_outline *outline, const double point[3]) {
  const double *r = outline->radii;
  double at[3];
  bool inside = true;
  for (int axis = 0; axis < 3; axis++) at[axis] = point[axis] - outline->centre[axis];
  switch (outline->kind) {
  case MD_BLOCK:
    for (int axis = 0; axis < 3; axis++) inside &= md_outline_spans(outline, axis, point);
    return inside;
  case MD_PRISM:
    md_prism_fractions(&outline->prism, point, at);
    for (int axis = 0; axis < 3; axis++) inside &= at[axis] >= 0 && at[axis] <= 1;
    return inside;
  case MD_SPHERE: return yoke_sqrt(md_plain_dot(at, at)) <= r[0];
  case MD_ELLIPSOID:
    for (int axis = 0; axis < 3; axis++) at[axis] *= r[(axis + 1) % 3] * r[(axis + 2) % 3];
    return md_plain_dot(at, at) <= r[0] * r[1] * r[2] * (r[0] * r[1] * r[2]);
  case MD_ROUND_BAR: return md_round_bar_holds(outline, point, at);
  default: return md_plain_dot(at, outline->normal) >= 0;
  }
}

enum { MD_MAX_OUTLINE_DEPTH = 64 };

// A whole region, in postfix order: a union or an intersection joins the two answers before it.
YOKE_FUNCTION bool md_outlines_hold(const md_outline *outlines, int count, const double point[3]) {
  uint64_t answers = 0; // a stack of bits
  for (const md_outline *outline = outlines; outline < outlines + count; outline++) {
    const uint64_t last = answers & 1;
    if (outline->kind == MD_UNION)
      answers = answers >> 1 | last;
    else if (outline->kind == MD_INTERSECT)
      answers = (answers >> 1) & (last | ~(uint64_t)1);
    else
      answers = answers << 1 | md_outline_holds(outline, point);
    answers ^= (uint64_t)outline->outside;
  }
  return answers & 1;
}

#endif
