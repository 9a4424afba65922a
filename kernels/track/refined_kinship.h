// The ways in which two legs can belong to one particle.
#ifndef TRACK_REFINED_KINSHIP_H
#define TRACK_REFINED_KINSHIP_H

#include "track/refined_vertex.h"

#define SURE_STEREO_HITS 6   // for a slope that can be trusted
#define WEAK_SCORE 50        // of about twelve good hits
#define SAME_TIME 3          // ns: two errors of a leg's time
#define PIECE_TIME 20        // ns between the starts of two pieces
#define SIDE_BY_SIDE 0.7F    // of the legs' mean length, between their middles
#define FLIGHT_SHARE 0.8F    // of the least flight, which the times must show,
#define FLIGHT_SLACK 1       // less so many ns
#define TURN_RATIO 1.5F      // of two turns' radii
#define TURN_SHIFT 0.25F     // between their centres, in radii
#define TURN_SLACK 2         // pitches more, for both
#define TURN_RISE 0.6F       // between their rises, relatively
#define TIGHT_RADIUS 18      // pitches; on such a circle the stereo hits often mislead
#define SCRAP_BAND 2         // pitches from the ring,
#define SCRAP_SPREAD 0.1F    // and so many radii
#define SCRAP_TIME 0.7F      // longest drifts
#define REST_SCORE 60        // of about fifteen good hits
#define REST_HITS 32         // of both halves: one crossing of the rows
#define REST_TIME 0.3F       // longest drifts
#define ROAD_LENGTH 16       // pitches beyond a leg
#define ROAD_WIDTH 1.0F      // pitches on each side,
#define ROAD_WIDENING 0.12F  // and so much of the way beyond
#define JOINT_OVERLAP 2      // pitches
#define JOINT_GAP 14         // pitches
#define JOINT_KINK 0.3F      // rad
#define JOINT_OFFSET 0.3F    // pitches,
#define JOINT_WIDENING 0.08F // and so much of the gap
#define MIDDLE_KINK 0.1F     // rad
#define MIDDLE_OFFSET 2      // pitches
#define MIDDLE_MISS 3 // pitches from the beam, since two particles from there may fly back to back

typedef struct ring {
  float x, y, radius;
  float rise; // of z in a radian anticlockwise, whichever way it is flown
} ring;

YOKE_FUNCTION ring ring_of(const refined_leg *leg) {
  const refined_pose *a = &leg->start, *b = &leg->end;
  const float curvature = (a->curvature + b->curvature) / 2;
  const float radius = 1 / (yoke_abs(curvature) > LEAST_CURVATURE ? curvature : LEAST_CURVATURE);
  const ring circle = {(a->x + b->x - (a->uy + b->uy) * radius) / 2,
                       (a->y + b->y + (a->ux + b->ux) * radius) / 2, yoke_abs(radius),
                       (a->slope + b->slope) / 2 * radius};
  return circle;
}

YOKE_FUNCTION bool knows_z(const refined_leg *leg) {
  return leg->trail.stereo_hits >= SURE_STEREO_HITS;
}

// The least time in which one particle could get from one leg to the other along the ring: a turn,
// if they lie side by side.
YOKE_FUNCTION float least_flight(const refined_leg *a, const refined_leg *b, float radius) {
  const float round = FULL_TURN * radius, lengths = (a->trail.length + b->trail.length) / 2;
  const float sense = a->start.curvature * b->start.curvature > 0 ? 1 : -1;
  const float apart = pass_point(&a->start, b->start.x, b->start.y).arc +
                      (sense * b->trail.length - a->trail.length) / 2;
  const float middles = yoke_abs(apart - round * yoke_rint(apart / round));
  return (middles < SIDE_BY_SIDE * lengths ? round - middles : middles) / (float)STRAW_LIGHT_SPEED;
}

// A looper loses energy and scatters between its legs, so their helices are only alike.
YOKE_FUNCTION bool are_turns(const refined_setup *setup, const refined_leg *a, const refined_leg *b,
                             float apart) {
  const ring p = ring_of(a), q = ring_of(b);
  const float larger = yoke_max(p.radius, q.radius), smaller = yoke_min(p.radius, q.radius);
  const float slack = TURN_SLACK * setup->pitch;
  if (smaller > setup->looper_radius || larger > TURN_RATIO * smaller + slack ||
      length_of(p.x - q.x, p.y - q.y) > TURN_SHIFT * larger + slack)
    return false;
  if (apart < FLIGHT_SHARE * least_flight(a, b, ring_of(a).radius) - FLIGHT_SLACK) return false;
  return !knows_z(a) || !knows_z(b) || smaller < TIGHT_RADIUS * setup->pitch ||
         yoke_abs(p.rise - q.rise) < TURN_RISE * (larger + yoke_abs(p.rise + q.rise) / 2);
}

// Where turns overlap, each tube reports the nearest of them. Pieces of such a band fit no helix
// well, but they lie on the looper's ring.
YOKE_FUNCTION bool is_scrap_of(const refined_setup *setup, const refined_leg *scrap,
                               const refined_leg *looper) {
  const float band = SCRAP_BAND * setup->pitch + SCRAP_SPREAD * ring_of(looper).radius;
  return scrap->trail.score < WEAK_SCORE && !scrap->is_primary &&
         ring_of(looper).radius < yoke_min(TIGHT_RADIUS * setup->pitch, setup->looper_radius) &&
         yoke_abs(pass_point(&looper->start, scrap->start.x, scrap->start.y).distance) < band &&
         yoke_abs(pass_point(&looper->start, scrap->end.x, scrap->end.y).distance) < band;
}

// Whether a point lies on a leg, or on its way on for a little.
YOKE_FUNCTION bool is_on_road(const refined_setup *setup, const refined_leg *leg, float x,
                              float y) {
  const passage from_start = pass_point(&leg->start, x, y), from_end = pass_point(&leg->end, x, y);
  const float beyond = yoke_max(yoke_max(-from_start.arc, from_end.arc), 0.0F);
  const float off = from_start.arc < -from_end.arc ? from_start.distance : from_end.distance;
  return beyond < ROAD_LENGTH * setup->pitch &&
         yoke_abs(off) < ROAD_WIDTH * setup->pitch + ROAD_WIDENING * beyond;
}

// A track along a line of wires has mirror images, and one of those may have taken half its hits.
YOKE_FUNCTION bool is_rest_of(const refined_setup *setup, const refined_leg *rest,
                              const refined_leg *leg) {
  return rest->trail.score < REST_SCORE && leg->trail.hits + rest->trail.hits < REST_HITS &&
         is_on_road(setup, leg, rest->start.x, rest->start.y) &&
         is_on_road(setup, leg, rest->end.x, rest->end.y);
}

// How two pieces of helix meet halfway, if `a` is carried forward and `b` back.
typedef struct joint {
  float gap, offset, kink;
} joint;

YOKE_FUNCTION joint joint_of(const refined_pose *a, const refined_pose *b) {
  const float x = (a->x + b->x) / 2, y = (a->y + b->y) / 2;
  const passage from = pass_point(a, x, y), to = pass_point(b, x, y);
  const float angle = yoke_atan2(a->ux * b->uy - a->uy * b->ux, a->ux * b->ux + a->uy * b->uy);
  const joint between = {from.arc - to.arc, yoke_abs(from.distance - to.distance),
                         yoke_abs(angle + b->curvature * to.arc - a->curvature * from.arc)};
  return between;
}

// Whether one leg sets out where the other ends, in nearly its direction. Which way each was flown
// is only a guess, so all four pairs of ends are tried.
YOKE_FUNCTION bool goes_on(const refined_setup *setup, const refined_leg *a, const refined_leg *b) {
  for (int ends = 0; ends < 4; ends++) {
    refined_pose from = ends & 1 ? a->start : a->end, to = ends & 2 ? b->end : b->start;
    if (length_of(from.x - to.x, from.y - to.y) > JOINT_GAP * setup->pitch) continue;
    if (ends & 1) reverse(&from);
    if (ends & 2) reverse(&to);
    const joint between = joint_of(&from, &to);
    if (between.gap > -JOINT_OVERLAP * setup->pitch && between.kink < JOINT_KINK &&
        between.offset < JOINT_OFFSET * setup->pitch + JOINT_WIDENING * between.gap)
      return true;
  }
  return false;
}

// Whether two legs are the way into the detector's hollow middle and the way out of it.
YOKE_FUNCTION bool crosses_middle(const refined_setup *setup, const refined_leg *a,
                                  const refined_leg *b) {
  if (yoke_abs(pass_point(&a->start, 0, 0).distance) < MIDDLE_MISS * setup->pitch) return false;
  refined_pose inwards = a->start;
  reverse(&inwards);
  const joint between = joint_of(&inwards, &b->start);
  return between.gap > 0 && between.kink < MIDDLE_KINK &&
         between.offset < MIDDLE_OFFSET * setup->pitch;
}

// `delay` is that of b's anchor after a's.
YOKE_FUNCTION bool are_one_particle(const refined_setup *setup, const refined_leg *a,
                                    const refined_leg *b, float delay) {
  const float apart = yoke_abs(b->start.time + delay - a->start.time);
  if (apart < SCRAP_TIME * setup->drift.longest && is_scrap_of(setup, a, b)) return true;
  if (apart < REST_TIME * setup->drift.longest && is_rest_of(setup, a, b)) return true;
  if (apart > setup->looper_time) return false;
  // Two from the target may be a pair that flies back to back, or side by side.
  if (apart < SAME_TIME && a->is_primary && b->is_primary) return false;
  return are_turns(setup, a, b, apart) ||
         (apart < PIECE_TIME && (goes_on(setup, a, b) || crosses_middle(setup, a, b)));
}

#endif
