// Circles through the origin, by their signed curvature, which is finite for straight tracks too.
//
// Wherever a result decides something, products and sums are fused by hand: a compiler might fuse
// them differently in the kernels of different strategies.
#ifndef TRACK_TRIPLET_CIRCLE_H
#define TRACK_TRIPLET_CIRCLE_H

#include "track/triplet_bunch.h"

#define PI 3.14159265F

YOKE_FUNCTION float dot(float ax, float ay, float bx, float by) {
  return yoke_fma(ax, bx, ay * by);
}
YOKE_FUNCTION float square_of(triplet_point p) { return dot(p.x, p.y, p.x, p.y); }

// Through the origin, then `p`, then `q`, which lies farther out.
YOKE_FUNCTION triplet_road road_through(triplet_point p, triplet_point q) {
  const triplet_point chord = {q.x - p.x, q.y - p.y};
  const float pp = square_of(p), qq = square_of(q);
  const float scale = 1 / yoke_sqrt(pp * qq * square_of(chord));
  const triplet_road road = {dot(qq, -pp, p.x, q.x) * scale, dot(qq, -pp, p.y, q.y) * scale,
                             2 * dot(p.x, -p.y, q.y, q.x) * scale, 0, 0};
  return road;
}

// In the frame of the road's direction at the origin.
YOKE_FUNCTION float ahead_of(triplet_road road, float x, float y) {
  return dot(road.direction_x, road.direction_y, x, y);
}

YOKE_FUNCTION float left_of(triplet_road road, float x, float y) {
  return dot(road.direction_x, -road.direction_y, y, x);
}

// How far `p` is to the right of the circle; exact where that is `band` either way.
YOKE_FUNCTION float miss_of(triplet_road road, triplet_point p, float band) {
  return yoke_fma(road.curvature / 2, yoke_fma(-band, band, square_of(p)),
                  -left_of(road, p.x, p.y));
}

// Within `band` of the half turn that leaves the origin.
YOKE_FUNCTION bool is_on_road(triplet_road road, triplet_point p, float band) {
  return yoke_abs(miss_of(road, p, band)) <= band && ahead_of(road, p.x, p.y) >= 0;
}

YOKE_FUNCTION bool is_in_time(triplet_road road, int32_t hit) {
  return (uint32_t)(hit - road.begin) < (uint32_t)(road.end - road.begin);
}

// The length of the arc to a point this far from the origin.
YOKE_FUNCTION float path_to(triplet_road road, float radius) {
  const float sine = yoke_min(yoke_max(yoke_abs(road.curvature) * radius / 2, 1e-6F), 1.0F);
  return radius * yoke_asin(sine) / sine;
}

// False only if none of the panel's wires is on the road. At radius r the road is at an angle with
// the sine curvature * r / 2 from its first direction.
YOKE_FUNCTION bool may_cross(triplet_road road, triplet_panel panel, float band) {
  const bool is_from_ahead = ahead_of(road, panel.from_x, panel.from_y) > 0;
  const bool is_to_ahead = ahead_of(road, panel.to_x, panel.to_y) > 0;
  const float from = is_from_ahead ? left_of(road, panel.from_x, panel.from_y) : -1;
  const float to = is_to_ahead ? left_of(road, panel.to_x, panel.to_y) : 1;
  const float inner = road.curvature / 2 * panel.inner_radius;
  const float outer = road.curvature / 2 * panel.outer_radius;
  const float spread =
      band * (1.01F + yoke_abs(road.curvature) * band) * yoke_fast_reciprocal(panel.inner_radius);
  return (is_from_ahead || is_to_ahead) && to >= yoke_min(inner, outer) - spread &&
         from <= yoke_max(inner, outer) + spread;
}

// Tubes from `begin` up to `end`; none if that is not greater.
typedef struct tube_range {
  int32_t begin, end;
} tube_range;

// Those of a sector-row between two places along it.
YOKE_FUNCTION tube_range tubes_between(const straw_sector_row *row, float one, float other) {
  const float low = (yoke_min(one, other) - row->start) * row->inverse_step;
  const float high = (yoke_max(one, other) - row->start) * row->inverse_step;
  const float count = (float)row->count;
  const tube_range range = {row->first + (int32_t)yoke_ceil(yoke_min(yoke_max(low, 0.0F), count)),
                            row->first + (int32_t)yoke_min(yoke_max(high + 1, 0.0F), count)};
  return range;
}

// The two ranges, without a tube in common, outside which no wire of the row is within `band` of
// the circle. Along the row the miss is a u^2 - b u + c; signs are turned so that a, b >= 0.
YOKE_FUNCTION void cross_row(triplet_road road, const straw_sector_row *row, float band,
                             tube_range *near, tube_range *far) {
  const float turn = road.curvature < 0 ? -1.0F : 1.0F;
  const float a = yoke_max(yoke_abs(road.curvature) / 2, 1e-9F);
  const float slope = turn * ahead_of(road, row->normal_x, row->normal_y), b = yoke_abs(slope);
  const float c = a * (row->distance * row->distance - band * band) -
                  turn * row->distance * left_of(road, row->normal_x, row->normal_y);
  const float reach = band + 2 * row->slack + 2e-3F; // the last for rounding
  const float outside = b * b - 4 * a * (c - reach), inside = b * b - 4 * a * (c + reach);
  near->begin = near->end = far->begin = far->end = row->first;
  if (outside <= 0) return;
  const float way = slope < 0 ? -1.0F : 1.0F, far_scale = way * yoke_fast_reciprocal(a);
  const float wide = (b + yoke_fast_sqrt(outside)) / 2;
  const float narrow = (b + yoke_fast_sqrt(yoke_max(inside, 0.0F))) / 2;
  const float entry = way * (c - reach) * yoke_fast_reciprocal(wide), exit = wide * far_scale;
  *near = tubes_between(row, entry,
                        inside > 0 ? way * (c + reach) * yoke_fast_reciprocal(narrow) : exit);
  if (inside <= 0) return;
  *far = tubes_between(row, narrow * far_scale, exit);
  if (way > 0)
    far->begin = yoke_max(far->begin, near->end);
  else
    far->end = yoke_min(far->end, near->begin);
}

// Where a road passes outwards through a plane.
typedef struct crossing {
  bool exists;
  float along, path;
  float slant; // how far it moves along the plane for each cm through it
} crossing;

YOKE_FUNCTION crossing cross_plane(triplet_road road, float normal_x, float normal_y,
                                   float distance) {
  const float ahead = ahead_of(road, normal_x, normal_y), left = left_of(road, normal_x, normal_y);
  // The sine and the cosine of the angle between the road and the normal, in the plane.
  const float sine = yoke_fma(road.curvature, distance, -left);
  const float cosine = yoke_sqrt(yoke_max(yoke_fma(-sine, sine, 1.0F), 0.0F));
  crossing found = {false, 0, 0, 0};
  if (cosine < 0.1F || ahead + cosine < 0.1F) return found;
  found.along = distance * (sine - left) / (ahead + cosine);
  found.exists = dot(distance, -found.along, ahead, left) > 0;
  found.path = path_to(road, yoke_sqrt(dot(distance, found.along, distance, found.along)));
  found.slant = sine / cosine;
  return found;
}

#endif
