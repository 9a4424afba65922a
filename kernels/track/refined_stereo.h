// Stage 4: finds z along a candidate's circle.
//
// A stereo hit touches the circle at two heights, one for each side. In the plane of arc and z a
// helix is a line, so each line through two such points is scored by the others.
#ifndef TRACK_REFINED_STEREO_H
#define TRACK_REFINED_STEREO_H

#include "track/refined_queue.h"
#include "track/refined_vertex.h"

#define MOST_CROSSINGS 20
#define STEEPEST_SLOPE 8.0F
#define STEREO_STRIDE 2.0F    // pitches
#define MOST_STRIDES 16       // in one direction,
#define MOST_STEREO_STRIDES 7 // and of those, through stereo rows
#define MOST_TURN 4           // rad
#define LEAST_LEAN 0.3F       // the part of a wire's lean that must be across the track
#define CROSSING_SLACK 3      // pitches beyond the end of a tube
#define OWN_VARIANCE 0.7F     // of the circle's; a line takes up the rest
#define CROSSING_ERROR 0.045F // tube radii, for scattering
#define CROSSING_GATE 8       // the most chi-square on a line
#define NEAREST_PAIR 2        // pitches
#define FARTHEST_PAIR 5       // pitches
#define MOST_PAIRS 14         // of crossings,
#define MOST_TARGET_PAIRS 5   // and of one with the target
#define SURE_SUPPORT 6        // crossings on a line that is not tried again
#define TARGET_ERROR 2        // pitches in z
#define TARGET_EVIDENCE 5.0F  // as much as a good hit
#define LEAST_CLIMB_SCORE 11  // more than any two crossings give
#define CLIMB_Z_ERROR 0.4F    // pitches
#define CLIMB_SLOPE_ERROR 0.16F
#define HITS_PER_CURVATURE 200 // that a walk may find beyond those known

typedef struct crossing {
  float arc, z;     // where the wire cuts the circle
  float half_split; // the track passed so far above or below
  float weight, evidence;
  int32_t position;
} crossing;

// Where a wire cuts the circle within half a stride of `pose`, which is `arc` ahead of the filter.
YOKE_FUNCTION bool cross(const scene *in, const refined_filter *filter, const refined_pose *pose,
                         float arc, const straw_hit *hit, crossing *found) {
  const refined_setup *setup = in->setup;
  const straw_tube *tube = &in->tubes[hit->tube];
  const float lean = hit->slope_y * pose->ux - hit->slope_x * pose->uy;
  const drift_circle circle = circle_after(in, hit->time - pose->time);
  if (yoke_abs(lean) < LEAST_LEAN * length_of(hit->slope_x, hit->slope_y) || !tube->is_stereo ||
      !can_be_drift(setup, circle))
    return false;
  const float inverse_lean = yoke_fast_reciprocal(lean);
  refined_pose level = *pose;
  level.slope = 0;
  level.z = ((pose->y - hit->y) * pose->ux - (pose->x - hit->x) * pose->uy) * inverse_lean;
  passage by = pass_by(&level, hit, REFINED_HELIX);
  const float z = level.z - by.distance * inverse_lean;
  const float half_split = yoke_abs(circle.radius * inverse_lean);
  if (yoke_abs(by.arc) > 0.5F * STEREO_STRIDE * setup->pitch ||
      z + half_split < tube->z_low - CROSSING_SLACK * setup->pitch ||
      z - half_split > tube->z_high + CROSSING_SLACK * setup->pitch)
    return false;
  by.arc += arc;
  const float variance =
      match_on_side(filter, REFINED_CIRCLE, by, circle, 1).variance * OWN_VARIANCE +
      square(CROSSING_ERROR * setup->tube_radius);
  const crossing result = {by.arc,
                           z,
                           half_split,
                           divide(lean * lean, variance),
                           evidence_of(setup, 0, variance, circle.speed),
                           hit->position};
  *found = result;
  return true;
}

YOKE_FUNCTION bool comes_after(const crossing *a, const crossing *b) {
  return a->arc > b->arc || (a->arc == b->arc && a->position > b->position);
}

// Keeps the list in order of arc, and drops the last when it is full.
YOKE_FUNCTION int enter_crossing(crossing *list, int count, crossing found) {
  int place = count;
  for (; place > 0 && comes_after(&list[place - 1], &found); place--)
    if (place < MOST_CROSSINGS) list[place] = list[place - 1];
  if (place < MOST_CROSSINGS) list[place] = found;
  return yoke_min(count + 1, MOST_CROSSINGS);
}

// Adds those along the first stretch of stereo rows in one direction from the filter: `sense` is 1
// or -1.
YOKE_FUNCTION int gather_crossings(const scene *in, const refined_filter *filter, float sense,
                                   crossing *list, int count) {
  const refined_setup *setup = in->setup;
  const float stride = sense * STEREO_STRIDE * setup->pitch;
  refined_pose pose = filter->pose;
  int stereo_steps = 0;
  for (int step = 0; step < MOST_STRIDES && stereo_steps < MOST_STEREO_STRIDES;
       step++, advance(&pose, stride)) {
    const refined_area area = area_at(in, pose.x, pose.y);
    if (area.ground == REFINED_OUTSIDE || yoke_abs(pose.curvature * stride * step) > MOST_TURN)
      break;
    stereo_steps += area.ground == REFINED_STEREO;
    if (step == 0 && sense < 0) continue; // the other sense has it
    search all = search_for(in, area.first_run + area.axial_runs, area.stereo_runs,
                            pose.time - (REFINED_LATEST - 1) * setup->drift.longest,
                            pose.time + REFINED_LATEST * setup->drift.longest);
    crossing found;
    for (straw_hit hit; next_hit(in, &all, &hit);)
      if (is_free(in, &hit) && cross(in, filter, &pose, step * stride, &hit, &found))
        count = enter_crossing(list, count, found);
  }
  return count;
}

typedef struct climb {
  float arc, z, slope; // a line through this point
  float score;
  int32_t support; // a bit for each crossing on it
} climb;

YOKE_FUNCTION void score_climb(climb *line, const crossing *list, int count) {
  for (int k = 0; k < count; k++) {
    const float off = line->z + line->slope * (list[k].arc - line->arc) - list[k].z;
    const float chi2 = square(yoke_abs(off) - list[k].half_split) * list[k].weight;
    if (chi2 > CROSSING_GATE) continue;
    line->score += list[k].evidence - 0.5F * chi2;
    line->support |= 1 << k;
  }
}

// The best of the four lines through two crossings, if it beats `best`. The target counts as one
// more crossing.
YOKE_FUNCTION void try_pair(const crossing *a, const crossing *b, const crossing *list, int count,
                            const crossing *target, climb *best) {
  for (int sides = 0; sides < 4; sides++) {
    const float za = a->z + side_in(sides, 0) * a->half_split;
    const float zb = b->z + side_in(sides, 1) * b->half_split;
    climb line = {(a->arc + b->arc) / 2, (za + zb) / 2, divide(zb - za, b->arc - a->arc), 0, 0};
    if (yoke_abs(line.slope) > STEEPEST_SLOPE) continue;
    score_climb(&line, list, count);
    const float chi2 = square(line.z + line.slope * (target->arc - line.arc)) * target->weight;
    line.score += yoke_max(target->evidence - 0.5F * chi2, 0.0F);
    if (line.score > best->score) *best = line;
  }
}

// Moves on to the next pair that is a few rows apart, and whose first the best line does not
// explain.
YOKE_FUNCTION bool next_pair(const scene *in, const crossing *list, int count, const climb *best,
                             int *a, int *b) {
  const int32_t explained = yoke_popcount(best->support) >= SURE_SUPPORT ? best->support : 0;
  while (*a < count - 1) {
    const float apart =
        ++*b < count ? (list[*b].arc - list[*a].arc) * in->setup->inverse_pitch : INFINITY;
    if (apart > FARTHEST_PAIR || explained >> *a & 1)
      *b = ++*a;
    else if (apart > NEAREST_PAIR)
      return true;
  }
  return false;
}

YOKE_FUNCTION climb best_climb(const scene *in, const crossing *list, int count,
                               const crossing *target) {
  climb best = {0, 0, 0, 0, 0};
  if (target->evidence > 0)
    for (int k = 0; k < yoke_min(count, MOST_TARGET_PAIRS); k++)
      try_pair(target, &list[k], list, count, target, &best);
  for (int tries = 0, a = 0, b = 0; tries < MOST_PAIRS && next_pair(in, list, count, &best, &a, &b);
       tries++)
    try_pair(&list[a], &list[b], list, count, target, &best);
  return best;
}

// The target as a crossing, which is worth nothing unless the circle points at the beam.
YOKE_FUNCTION crossing target_of(const refined_setup *setup, const refined_filter *filter) {
  const match beam = match_beam(setup, filter, REFINED_CIRCLE);
  const float arc = pass_point(&filter->pose, 0, 0).arc;
  const bool points_at_beam = chi2_of(&beam) < setup->gate && yoke_abs(arc) > setup->pitch;
  const crossing target = {
      arc, 0, 0, square(setup->inverse_pitch / TARGET_ERROR), points_at_beam ? TARGET_EVIDENCE : 0,
      -1};
  return target;
}

YOKE_FLAT(refined_climb, REFINED_SCENE_PARAMETERS, (const int32_t *, to_climb),
          (refined_candidate *, candidates), (refined_counts *, counts), (int32_t *, to_fit)) {
  const int32_t index = dequeue(round, counts->queued[REFINED_TO_CLIMB], to_climb, yoke_item(0));
  if (index < 0) return;
  refined_candidate *candidate = &candidates[index];
  const scene in = REFINED_SCENE(candidate->anchor);
  refined_filter filter = candidate->ends[0];
  const crossing target = target_of(&setup, &filter);
  crossing list[MOST_CROSSINGS];
  int count = 0;
  for (int sense = 1; sense >= -1; sense -= 2)
    count = gather_crossings(&in, &filter, sense, list, count);
  const climb best = best_climb(&in, list, count, &target);
  candidate->has_z = best.score >= LEAST_CLIMB_SCORE;
  const float hits = candidate->trail.hits + yoke_popcount(best.support) +
                     HITS_PER_CURVATURE * yoke_abs(filter.pose.curvature) * setup.pitch;
  enqueue(round, counts->queued[REFINED_TO_FIT], to_fit, hits * REFINED_CLASSES / REFINED_MOST_HITS,
          index);
  if (!candidate->has_z) return;
  filter.pose.z = best.z - best.slope * best.arc;
  filter.pose.slope = best.slope;
  filter.covariance[pair(REFINED_Z, REFINED_Z)] = square(CLIMB_Z_ERROR * setup.pitch);
  filter.covariance[pair(REFINED_SLOPE, REFINED_SLOPE)] = square(CLIMB_SLOPE_ERROR);
  shear(filter.covariance, REFINED_HELIX, REFINED_Z, REFINED_SLOPE, -best.arc);
  candidate->ends[0] = filter;
}

#endif
