// Stage 6: joins the legs of one particle: the turns of a looper, and the pieces of a track that
// scattered too hard for one fit.
#ifndef TRACK_REFINED_MERGE_H
#define TRACK_REFINED_MERGE_H

#include "track/refined_fit.h"

typedef struct ring {
  float x, y, radius;
  float rise; // of z in a radian anticlockwise, whichever way it is flown
} ring;

YOKE_FUNCTION ring ring_of(const refined_leg *leg) {
  const refined_pose *a = &leg->start, *b = &leg->end;
  const float curvature = (a->curvature + b->curvature) / 2;
  const float radius = 1 / (yoke_abs(curvature) > 1e-6F ? curvature : 1e-6F);
  const ring circle = {(a->x + b->x - (a->uy + b->uy) * radius) / 2,
                       (a->y + b->y + (a->ux + b->ux) * radius) / 2, yoke_abs(radius),
                       (a->slope + b->slope) / 2 * radius};
  return circle;
}

YOKE_FUNCTION bool knows_z(const refined_leg *leg) { return leg->trail.stereo_hits >= 6; }

// Whether it leaves the target and reaches the tubes within half a turn.
YOKE_FUNCTION bool is_primary(const refined_setup *setup, const refined_leg *leg) {
  const passage by = pass_point(&leg->start, 0, 0);
  return leg->trail.stereo_hits > 1 && by.arc < 0 && yoke_abs(by.distance) < 1.5F * setup->pitch &&
         yoke_abs(leg->start.z + leg->start.slope * by.arc) < 8 * setup->pitch;
}

// The least time in which one particle could get from one leg to the other along the ring: a turn,
// if they lie side by side.
YOKE_FUNCTION float least_flight(const refined_leg *a, const refined_leg *b, float radius) {
  const float round = FULL_TURN * radius, lengths = (a->trail.length + b->trail.length) / 2;
  const float sense = a->start.curvature * b->start.curvature > 0 ? 1 : -1;
  const float apart = pass_point(&a->start, b->start.x, b->start.y).arc +
                      (sense * b->trail.length - a->trail.length) / 2;
  const float middles = yoke_abs(apart - round * yoke_rint(apart / round));
  return (middles < 0.7F * lengths ? round - middles : middles) / (float)STRAW_LIGHT_SPEED;
}

// A looper loses energy and scatters between its legs, so their helices are only alike.
YOKE_FUNCTION bool are_turns(const refined_setup *setup, const refined_leg *a, const refined_leg *b,
                             float apart) {
  const ring p = ring_of(a), q = ring_of(b);
  const float larger = yoke_max(p.radius, q.radius), smaller = yoke_min(p.radius, q.radius);
  const float slack = 2 * setup->pitch;
  if (smaller > setup->looper_radius || larger > 1.5F * smaller + slack ||
      length_of(p.x - q.x, p.y - q.y) > 0.25F * larger + slack)
    return false;
  if (apart < 0.8F * least_flight(a, b, ring_of(a).radius) - 1) return false;
  return !knows_z(a) || !knows_z(b) || smaller < 20 ||
         yoke_abs(p.rise - q.rise) < 0.6F * (larger + yoke_abs(p.rise + q.rise) / 2);
}

// Where turns overlap, each tube reports the nearest of them. Pieces of such a band fit no helix
// well, but they lie on the looper's ring.
YOKE_FUNCTION bool is_scrap_of(const refined_setup *setup, const refined_leg *scrap,
                               const refined_leg *looper) {
  const float band = 2 * setup->pitch + 0.1F * ring_of(looper).radius;
  return scrap->trail.score < 50 && !is_primary(setup, scrap) && ring_of(looper).radius < 18 &&
         yoke_abs(pass_point(&looper->start, scrap->start.x, scrap->start.y).distance) < band &&
         yoke_abs(pass_point(&looper->start, scrap->end.x, scrap->end.y).distance) < band;
}

// Whether `b` sets out where `a` ends, in nearly its direction.
YOKE_FUNCTION bool goes_on(const refined_setup *setup, const refined_pose *a,
                           const refined_pose *b) {
  const float x = (a->x + b->x) / 2, y = (a->y + b->y) / 2;
  const passage from = pass_point(a, x, y), to = pass_point(b, x, y);
  const float gap = from.arc - to.arc;
  const float kink = yoke_atan2(a->ux * b->uy - a->uy * b->ux, a->ux * b->ux + a->uy * b->uy) +
                     b->curvature * to.arc - a->curvature * from.arc;
  return gap > -2 * setup->pitch && gap < 14 * setup->pitch && yoke_abs(kink) < 0.3F &&
         yoke_abs(from.distance - to.distance) < 0.3F * setup->pitch + 0.08F * gap;
}

// Whether two legs are the way into the detector's hollow middle and the way out of it.
YOKE_FUNCTION bool crosses_middle(const refined_setup *setup, const refined_leg *a,
                                  const refined_leg *b) {
  refined_pose inwards = a->start;
  reverse(&inwards);
  const float x = (inwards.x + b->start.x) / 2, y = (inwards.y + b->start.y) / 2;
  const passage from = pass_point(&inwards, x, y), to = pass_point(&b->start, x, y);
  const float kink = yoke_atan2(inwards.ux * b->start.uy - inwards.uy * b->start.ux,
                                inwards.ux * b->start.ux + inwards.uy * b->start.uy) +
                     b->start.curvature * to.arc - inwards.curvature * from.arc;
  return knows_z(a) && knows_z(b) && from.arc > 0 && to.arc < 0 && yoke_abs(kink) < 0.1F &&
         yoke_abs(from.distance - to.distance) < 1.0F * setup->pitch &&
         yoke_abs(inwards.slope - b->start.slope) < 0.3F &&
         yoke_abs(inwards.curvature - b->start.curvature) < 0.005F;
}

// `delay` is that of b's anchor after a's.
YOKE_FUNCTION bool are_one_particle(const refined_setup *setup, const refined_leg *a,
                                    const refined_leg *b, float delay) {
  const float apart = yoke_abs(b->start.time + delay - a->start.time);
  if (apart < 150 && is_scrap_of(setup, a, b)) return true;
  if (apart > setup->looper_time) return false;
  if (apart < 3 && is_primary(setup, a) && is_primary(setup, b)) return false;
  return are_turns(setup, a, b, apart) ||
         (apart < 20 && (goes_on(setup, &a->end, &b->start) || goes_on(setup, &b->end, &a->start) ||
                         crosses_middle(setup, a, b)));
}

// Lower for a leg that a particle from the target would fly earlier; those without z come last.
YOKE_FUNCTION int64_t rank_of(const refined_leg *leg) {
  const float distance = yoke_min(distance_from_target(&leg->start), 1e4F);
  return (int64_t)((leg->trail.score >= 50 && leg->trail.stereo_hits ? distance
                                                                     : 2e4F - leg->trail.score) *
                   64)
             << 32 |
         leg->first_hit;
}

YOKE_FLAT(refined_link, (refined_setup, setup), (int32_t, hit_count), (const int32_t *, ticks),
          (const int32_t *, leg_at), (const int32_t *, tallies), (refined_leg *, legs)) {
  if (yoke_item(0) >= tallies[REFINED_TALLY_LEGS]) return;
  refined_leg *own = &legs[yoke_item(0)];
  const int32_t tick = ticks[own->first_hit];
  int32_t hit = own->first_hit, parent = (int32_t)yoke_item(0);
  int64_t earliest = rank_of(own);
  while (hit > 0 && ticks[hit - 1] >= tick - setup.after) hit--;
  for (; hit < hit_count && ticks[hit] <= tick + setup.after; hit++) {
    if (leg_at[hit] < 0) continue;
    const refined_leg *other = &legs[leg_at[hit]];
    const float delay = (float)(ticks[other->anchor] - ticks[own->anchor]) / TRACK_TICKS_PER_NS;
    if (rank_of(other) >= earliest || !are_one_particle(&setup, own, other, delay)) continue;
    earliest = rank_of(other);
    parent = leg_at[hit];
  }
  own->parent = parent;
}

YOKE_FLAT(refined_root, (const int32_t *, tallies), (refined_leg *, legs)) {
  if (yoke_item(0) >= tallies[REFINED_TALLY_LEGS]) return;
  int32_t root = (int32_t)yoke_item(0);
  for (int depth = 0; depth < REFINED_MERGE_DEPTH; depth++) root = legs[root].parent;
  legs[yoke_item(0)].root = root;
}

#endif
