// Follows a helix from hit to hit, fitting as it goes.
#ifndef TRACK_REFINED_WALK_H
#define TRACK_REFINED_WALK_H

#include "track/refined_filter.h"

#define FULL_TURN 6.2831853F

// The filter stays at the last hit, while a scout strides ahead and looks for the next.
typedef struct scout {
  refined_pose pose;
  float arc;        // from the filter
  float gap;        // the part of that through tubes that should have fired
  float scattering; // variance of the direction for each cm
  int32_t recent[3];
} scout;

typedef struct sighting {
  straw_hit hit;
  float cost, chi2, variance, speed, radius;
  bool is_shadowed; // a tube ahead was dead, or its hit is another track's
} sighting;

YOKE_FUNCTION bool is_within_tube(const scene *in, const straw_hit *hit, float z) {
  const float slack = 5 * in->setup->pitch;
  return z > in->tubes[hit->tube].z_low - slack && z < in->tubes[hit->tube].z_high + slack;
}

// The best hit in sight: a near one that fits well. There is none if the cost is infinite.
YOKE_FUNCTION sighting look_ahead(const scene *in, const refined_filter *filter, int size,
                                  const scout *ahead, refined_area area) {
  const refined_setup *setup = in->setup;
  const refined_pose *pose = &ahead->pose;
  const int run_count = area.axial_runs + (size == REFINED_HELIX ? area.stereo_runs : 0);
  search all = search_for(in, area.first_run, run_count, pose->time - setup->dead_time,
                          pose->time + 1.2F * setup->drift.longest);
  const float nearest = ahead->arc > 0 ? -0.2F * setup->pitch : 0;
  sighting best = {{0, 0, 0, 0, 0, 0, 0}, INFINITY, 0, 1, 1, 0, false};
  for (straw_hit hit; next_hit(in, &all, &hit);) {
    passage by = pass_by(pose, &hit, size);
    if (by.arc < nearest || by.arc > REFINED_SIGHT * setup->pitch ||
        yoke_abs(by.distance) > 1.0F * setup->pitch || hit.position == ahead->recent[0] ||
        hit.position == ahead->recent[1] || hit.position == ahead->recent[2])
      continue;
    if (in->tubes[hit.tube].is_stereo &&
        (size == REFINED_CIRCLE || !is_within_tube(in, &hit, pose->z)))
      continue;
    drift_circle circle = circle_after(in, hit.time - pose->time);
    const bool is_usable = is_free(in, &hit);
    best.is_shadowed |= yoke_abs(by.distance) < setup->tube_radius &&
                        (!is_usable || circle.radius < yoke_abs(by.distance));
    if (!is_usable || !can_be_drift(setup, circle)) continue;
    by.arc += ahead->arc;
    circle.variance += ahead->scattering * by.arc * by.arc * by.arc * (1.0F / 3);
    const match fit = match_on_side(filter, size, by, circle, side_of(by));
    const float chi2 = chi2_of(&fit), cost = chi2 + 12 * by.arc * setup->inverse_pitch;
    if (chi2 > setup->gate || fit.variance > square(2.0F * setup->tube_radius)) continue;
    if (cost < best.cost || (cost == best.cost && hit.position < best.hit.position)) {
      best.hit = hit;
      best.cost = cost;
      best.chi2 = chi2;
      best.variance = fit.variance;
      best.radius = circle.radius;
      best.speed = circle.speed;
    }
  }
  return best;
}

// Strides on until a hit is in sight, or until the track has ended.
YOKE_FUNCTION bool should_have_fired(refined_area area, int size) {
  return area.ground == REFINED_AXIAL || (area.ground == REFINED_STEREO && size == REFINED_HELIX);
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

// Takes in the hits from the filter's pose on, for at most a turn, and leaves it at the last.
// `hits` gets their positions, less the anchor's.
YOKE_FUNCTION refined_trail walk(const scene *in, refined_filter *filter, int size, int16_t *hits) {
  const refined_setup *setup = in->setup;
  const float stride = REFINED_STEP * setup->pitch, half_sight = REFINED_SIGHT / 2 * setup->pitch;
  refined_trail trail = {0, 0, 0, 0, INFINITY, 0};
  // Half a stride back, to see a hit at the very start.
  scout ahead = {filter->pose, -stride / 2, 0, scattering_of(setup, &filter->pose), {-1, -1, -1}};
  advance(&ahead.pose, ahead.arc);
  while (trail.hits < 48 && ahead.gap <= setup->longest_gap && ahead.arc < 22 * setup->pitch &&
         yoke_abs(ahead.pose.curvature) * (trail.length + ahead.arc + 2 * stride) < FULL_TURN) {
    const refined_area area = area_at(in, ahead.pose.x + half_sight * ahead.pose.ux,
                                      ahead.pose.y + half_sight * ahead.pose.uy);
    if (area.ground == REFINED_OUTSIDE) break;
    const sighting next = look_ahead(in, filter, size, &ahead, area);
    const float evidence = evidence_of(setup, next.chi2, next.variance, next.speed) -
                           1.5F * ahead.gap * setup->inverse_pitch;
    if (next.cost == INFINITY || evidence < -3) {
      if (should_have_fired(area, size)) ahead.gap += next.is_shadowed ? 0.3F * stride : stride;
      ahead.arc += stride;
      advance(&ahead.pose, stride);
      continue;
    }
    trail.length += step_to(in, filter, size, &ahead, &next.hit);
    hits[trail.hits++] = (int16_t)(next.hit.position - in->when.anchor);
    trail.stereo_hits += size == REFINED_HELIX && in->tubes[next.hit.tube].is_stereo;
    trail.chi2 += next.chi2;
    trail.score += evidence;
    trail.least_radius = yoke_min(trail.least_radius, next.radius);
    const scout from_hit = {filter->pose,
                            0,
                            0,
                            scattering_of(setup, &filter->pose),
                            {next.hit.position, ahead.recent[0], ahead.recent[1]}};
    ahead = from_hit;
  }
  return trail;
}

// Walks out to one end and back over all hits to the other, each time choosing them anew.
// It starts from ends[0] of the candidate, and leaves both ends pointing at each other.
YOKE_FUNCTION void walk_out_and_back(const scene *in, refined_candidate *candidate, int size) {
  refined_filter filter = candidate->ends[0];
  for (int end = 1; end >= 0; end--) {
    loosen(&filter, size);
    candidate->trail = walk(in, &filter, size, candidate->hits);
    turn_round(&filter, size);
    candidate->ends[end] = filter;
  }
}

#endif
