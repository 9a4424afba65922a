// Follows a helix from hit to hit, fitting as it goes.
#ifndef TRACK_REFINED_WALK_H
#define TRACK_REFINED_WALK_H

#include "track/refined_filter.h"

#define OVERLAP 0.2F // pitches that a search looks back, for the corners that the last one missed
#define END_SLACK 5  // pitches that a fit may pass beyond the end of a stereo tube
#define COST_OF_DISTANCE 12 // in chi-square for each pitch, so that no hit is jumped over
#define LONGEST_LEAP 22     // pitches from hit to hit
#define COST_OF_GAP 1.5F    // in score for each pitch
#define SHADOWED_GAP 0.3F   // the part of it that counts where a tube could not fire
#define GAP_AT_END 0.5F     // pitches
#define LEAST_EVIDENCE (-3) // of a hit, with the gap before it

// The filter stays at the last hit, while a scout strides ahead and looks for the next.
typedef struct scout {
  refined_pose pose;
  float arc;         // from the filter
  float gap;         // the part of that through tubes that should have fired
  float scattering;  // variance of the direction for each cm
  int32_t recent[3]; // the last hits, which may still be in sight
} scout;

typedef struct sighting {
  straw_hit hit;
  drift_circle circle;
  float cost, chi2, variance;
  bool is_shadowed; // a tube ahead was dead, or its hit is another track's
} sighting;

YOKE_FUNCTION bool is_in_sight(const scene *in, bool has_z, const scout *ahead,
                               const straw_hit *hit, passage by) {
  const float pitch = in->setup->pitch, z = ahead->pose.z;
  if (by.arc < (ahead->arc > 0 ? -OVERLAP * pitch : 0) || by.arc > REFINED_SIGHT * pitch ||
      yoke_abs(by.distance) > REFINED_SIGHT * pitch || hit->position == ahead->recent[0] ||
      hit->position == ahead->recent[1] || hit->position == ahead->recent[2])
    return false;
  const straw_tube *tube = &in->tubes[hit->tube];
  return !tube->is_stereo ||
         (has_z && z > tube->z_low - END_SLACK * pitch && z < tube->z_high + END_SLACK * pitch);
}

// The best hit in sight: a near one that fits well. There is none if the cost is infinite.
YOKE_FUNCTION sighting look_ahead(const scene *in, const refined_filter *filter, int size,
                                  bool has_z, const scout *ahead, refined_area area) {
  const refined_setup *setup = in->setup;
  const refined_pose *pose = &ahead->pose;
  const int run_count = area.axial_runs + (has_z ? area.stereo_runs : 0);
  search all = search_for(in, area.first_run, run_count, pose->time - setup->dead_time,
                          pose->time + REFINED_LATEST * setup->drift.longest);
  sighting best = {{0, 0, 0, 0, 0, 0, 0}, {0, 0, 1}, INFINITY, 0, 1, false};
  for (straw_hit hit; next_hit(in, &all, &hit);) {
    passage by = pass_by(pose, &hit, size);
    if (!is_in_sight(in, has_z, ahead, &hit, by)) continue;
    drift_circle circle = circle_after(in, hit.time - pose->time);
    const bool is_usable = is_free(in, &hit);
    best.is_shadowed |= yoke_abs(by.distance) < setup->tube_radius &&
                        (!is_usable || circle.radius < yoke_abs(by.distance));
    if (!is_usable || !can_be_drift(setup, circle)) continue;
    by.arc += ahead->arc;
    circle.variance += ahead->scattering * by.arc * by.arc * by.arc * (1.0F / 3);
    const match fit = match_on_side(filter, size, by, circle, side_of(by));
    const float chi2 = chi2_of(&fit);
    const float cost = chi2 + COST_OF_DISTANCE * by.arc * setup->inverse_pitch;
    if (chi2 > setup->gate || fit.variance > square(setup->pitch)) continue;
    if (cost < best.cost || (cost == best.cost && hit.position < best.hit.position)) {
      best.hit = hit;
      best.cost = cost;
      best.chi2 = chi2;
      best.variance = fit.variance;
      best.circle = circle;
    }
  }
  return best;
}

YOKE_FUNCTION void stride_on(const refined_setup *setup, scout *ahead) {
  ahead->arc += REFINED_STEP * setup->pitch;
  advance(&ahead->pose, REFINED_STEP * setup->pitch);
}

// The area that the scout is to search. Without z it first crosses any stereo rows, in a loop of
// its own, so that those strides do not each wait for a search in another lane.
YOKE_FUNCTION refined_area find_ground(const scene *in, bool has_z, scout *ahead) {
  const refined_pose *pose = &ahead->pose;
  const float half_sight = REFINED_SIGHT / 2 * in->setup->pitch;
  for (;; stride_on(in->setup, ahead)) {
    const refined_area area =
        area_at(in, pose->x + half_sight * pose->ux, pose->y + half_sight * pose->uy);
    if (has_z || area.ground != REFINED_STEREO || area.axial_runs ||
        ahead->arc >= LONGEST_LEAP * in->setup->pitch)
      return area;
  }
}

YOKE_FUNCTION bool should_have_fired(refined_area area, bool has_z) {
  return area.ground == REFINED_AXIAL || (area.ground == REFINED_STEREO && has_z);
}

// Only once it has missed a tube, since z may be a few cm off.
YOKE_FUNCTION bool has_left_by_end(const refined_setup *setup, const scout *ahead) {
  return ahead->gap > GAP_AT_END * setup->pitch &&
         (ahead->pose.z < setup->z_low || ahead->pose.z > setup->z_high);
}

// Brings the filter to the hit that the scout sees, and adds it. Returns the arc to there.
YOKE_FUNCTION float step_to(const scene *in, refined_filter *filter, int size, const scout *ahead,
                            const straw_hit *hit) {
  passage by = pass_by(&ahead->pose, hit, size);
  const float arc = ahead->arc + by.arc;
  filter->pose = ahead->pose;
  advance(&filter->pose, by.arc);
  transport(filter->covariance, size, &filter->pose, arc, ahead->scattering);
  by.arc = 0;
  absorb(filter, size, by, circle_after(in, hit->time - filter->pose.time));
  return arc;
}

YOKE_FUNCTION bool may_go_on(const refined_setup *setup, const refined_trail *trail,
                             const scout *ahead) {
  const float seen = trail->length + ahead->arc + 2 * REFINED_STEP * setup->pitch;
  return trail->hits < REFINED_MOST_HITS && ahead->gap <= setup->max_gap &&
         ahead->arc < LONGEST_LEAP * setup->pitch &&
         yoke_abs(ahead->pose.curvature) * seen < FULL_TURN;
}

// Takes in the hits from the filter's pose on, for at most a turn, and leaves it at the last.
// `hits` gets their positions, less the anchor's.
YOKE_FUNCTION refined_trail walk(const scene *in, refined_filter *filter, int size, bool has_z,
                                 int16_t *hits) {
  const refined_setup *setup = in->setup;
  const float stride = REFINED_STEP * setup->pitch;
  refined_trail trail = {0, 0, 0, 0, INFINITY, 0};
  // Half a stride back, to see a hit at the very start.
  scout ahead = {filter->pose, -stride / 2, 0, scattering_of(setup, &filter->pose), {-1, -1, -1}};
  advance(&ahead.pose, ahead.arc);
  while (may_go_on(setup, &trail, &ahead)) {
    const refined_area area = find_ground(in, has_z, &ahead);
    if (area.ground == REFINED_OUTSIDE || (has_z && has_left_by_end(setup, &ahead))) break;
    const sighting next = look_ahead(in, filter, size, has_z, &ahead, area);
    const float evidence = evidence_of(setup, next.chi2, next.variance, next.circle.speed) -
                           COST_OF_GAP * ahead.gap * setup->inverse_pitch;
    if (next.cost == INFINITY || evidence < LEAST_EVIDENCE) {
      if (should_have_fired(area, has_z))
        ahead.gap += next.is_shadowed ? SHADOWED_GAP * stride : stride;
      stride_on(setup, &ahead);
      continue;
    }
    trail.length += step_to(in, filter, size, &ahead, &next.hit);
    hits[trail.hits++] = (int16_t)(next.hit.position - in->when.anchor);
    trail.stereo_hits += has_z && in->tubes[next.hit.tube].is_stereo;
    trail.chi2 += next.chi2;
    trail.score += evidence;
    trail.least_radius = yoke_min(trail.least_radius, next.circle.radius);
    const scout from_hit = {filter->pose,
                            0,
                            0,
                            scattering_of(setup, &filter->pose),
                            {next.hit.position, ahead.recent[0], ahead.recent[1]}};
    ahead = from_hit;
  }
  return trail;
}

// Walks on from `filter` to the track's end, and back over all its hits to the other end, which
// becomes ends[0]. Both ends are left pointing at each other.
YOKE_FUNCTION void walk_on_and_back(const scene *in, refined_filter filter, int size, bool has_z,
                                    refined_candidate *candidate) {
  for (int end = 1; end >= 0; end--) {
    candidate->trail = walk(in, &filter, size, has_z, candidate->hits);
    turn_round(&filter, size);
    candidate->ends[end] = filter;
    loosen(&filter, size);
  }
}

#endif
