// The short pieces of track that explain the neighbours of a hit.
//
// Three hits in a row and a choice of their sides fix a line and the time. Each such guess is then
// filtered through the other neighbours, which gives it a curvature and a score.
#ifndef TRACK_REFINED_GUESS_H
#define TRACK_REFINED_GUESS_H

#include "track/refined_filter.h"

#define MOST_NEIGHBOURS 10
#define MOST_TRIPLES 2
#define LONGEST_FLANK 2.1F          // pitches from the middle hit of three
#define LEAST_STRAIGHTNESS 0.4F     // minus the cosine of the angle at that hit
#define FIRST_DRIFT 0.08F           // of the earliest of three hits, in longest drifts: at first,
#define MOST_FIRST_DRIFT 0.4F       // and at most
#define DAMPING 0.3F                // tube radii for each longest drift
#define TANGENT_TOLERANCE 0.12F     // tube radii
#define GUESS_ANGLE_ERROR 0.3F      // rad
#define GUESS_CURVATURE_ERROR 0.04F // for each pitch
#define GUESS_TIME_ERROR 0.07F      // longest drifts
#define GUESS_GATE 9                // the most chi-square of a neighbour
#define ALIKE_OFFSET 0.1F           // tube radii
#define ALIKE_ANGLE 0.04F           // rad

typedef struct neighbour {
  float x, y, time;
  int32_t order; // its distance in the upper half, its position from the anchor in the lower
} neighbour;

YOKE_FUNCTION int32_t offset_of(const neighbour *near) { return (near->order & 0xffff) - 0x8000; }

YOKE_FUNCTION straw_hit as_hit(const neighbour *near) {
  const straw_hit hit = {0, 0, near->x, near->y, 0, 0, near->time};
  return hit;
}

// The nearest free hits that one particle could have made with the anchor, which comes first.
YOKE_FUNCTION int gather_neighbours(const scene *in, const straw_hit *anchor, neighbour *nearest) {
  const refined_area area = area_of_tube(in, anchor->tube);
  const float drift = in->setup->drift.longest;
  search all = search_for(in, area.first_run, area.axial_runs, -drift, drift);
  int count = 0;
  for (straw_hit hit; next_hit(in, &all, &hit);) {
    const bool is_other_in_tube = hit.tube == anchor->tube && hit.position != anchor->position;
    if (!is_free(in, &hit) || is_other_in_tube || in->tubes[hit.tube].is_stereo) continue;
    const float pitches =
        length_of(hit.x - anchor->x, hit.y - anchor->y) * in->setup->inverse_pitch;
    const neighbour near = {hit.x, hit.y, hit.time,
                            (int32_t)(pitches * 8 + 0.5F) << 16 |
                                (hit.position - anchor->position + 0x8000)};
    int place = count;
    for (; place > 0 && nearest[place - 1].order > near.order; place--)
      if (place < MOST_NEIGHBOURS) nearest[place] = nearest[place - 1];
    if (place < MOST_NEIGHBOURS) nearest[place] = near;
    count = yoke_min(count + 1, MOST_NEIGHBOURS);
  }
  return count;
}

// Whether the middle hit lies between the others, with at most one tube missing on each side.
YOKE_FUNCTION bool are_in_line(const scene *in, const neighbour *middle, const neighbour *a,
                               const neighbour *b) {
  const float ax = a->x - middle->x, ay = a->y - middle->y, a2 = ax * ax + ay * ay;
  const float bx = b->x - middle->x, by = b->y - middle->y, b2 = bx * bx + by * by;
  return yoke_max(a2, b2) < square(LONGEST_FLANK * in->setup->pitch) &&
         ax * bx + ay * by < -LEAST_STRAIGHTNESS * yoke_fast_sqrt(a2 * b2);
}

// Newton's method for the time at which a line from hit 1 to hit 2 touches the circle of hit 0 too.
// It is damped, since three circles on one side of a row of wires hardly tell the time.
YOKE_FUNCTION bool solve_tangent(const scene *in, const neighbour *three, int sides,
                                 refined_pose *pose) {
  const float inverse_span =
      yoke_fast_reciprocal(length_of(three[2].x - three[1].x, three[2].y - three[1].y));
  const float ux = (three[2].x - three[1].x) * inverse_span;
  const float uy = (three[2].y - three[1].y) * inverse_span;
  const float dx = three[0].x - three[1].x, dy = three[0].y - three[1].y;
  const float share = (dx * ux + dy * uy) * inverse_span, left = dy * ux - dx * uy;
  const float first = yoke_min(three[0].time, yoke_min(three[1].time, three[2].time));
  const float last = yoke_max(three[0].time, yoke_max(three[1].time, three[2].time));
  const float drift = in->setup->drift.longest,
              tolerance = TANGENT_TOLERANCE * in->setup->tube_radius;
  float time = first - FIRST_DRIFT * drift, miss = 0, sine = 0, cosine = 1, distances[3];
  for (int iteration = 0; iteration < 3; iteration++) {
    float speeds[3];
    YOKE_UNROLL
    for (int k = 0; k < 3; k++) {
      const drift_circle circle = circle_after(in, three[k].time - time);
      distances[k] = side_in(sides, k) * circle.radius;
      speeds[k] = side_in(sides, k) * circle.speed;
    }
    sine = (distances[2] - distances[1]) * inverse_span;
    cosine = yoke_fast_sqrt(yoke_max(1 - sine * sine, 0.0F));
    miss = distances[1] + share * (distances[2] - distances[1]) + cosine * left - distances[0];
    if (iteration == 2) break;
    const float rate = speeds[1] + share * (speeds[2] - speeds[1]) - speeds[0];
    time +=
        divide(miss * rate, rate * rate + square(divide(DAMPING * in->setup->tube_radius, drift)));
    time = clamp(
        time,
        yoke_min(yoke_max(last - WIDEST_CIRCLE * drift, first - MOST_FIRST_DRIFT * drift), first),
        first);
  }
  const float vx = ux * cosine + uy * sine, vy = uy * cosine - ux * sine;
  const refined_pose line = {
      three[0].x + distances[0] * vy, three[0].y - distances[0] * vx, vx, vy, 0, time, 0, 0};
  *pose = line;
  return yoke_abs(miss) < tolerance + 2 * yoke_fast_sqrt(in->blur);
}

typedef struct guess {
  refined_pose pose;
  float score;
  int32_t support; // a bit for each neighbour on it
} guess;

// `three` are the neighbours that `support` names.
YOKE_FUNCTION guess try_line(const scene *in, refined_pose line, const neighbour *three, int sides,
                             int32_t support, const neighbour *nearest, int count) {
  const refined_setup *setup = in->setup;
  const float errors[] = {setup->tube_radius, GUESS_ANGLE_ERROR,
                          GUESS_CURVATURE_ERROR * setup->inverse_pitch,
                          GUESS_TIME_ERROR * setup->drift.longest};
  refined_filter filter;
  filter.pose = line;
  set_errors(&filter, errors, REFINED_CIRCLE);
  float score = 0;
  for (int k = 0; k < 3; k++) {
    const straw_hit hit = as_hit(&three[k]);
    const passage by = pass_by(&filter.pose, &hit, REFINED_CIRCLE);
    const drift_circle circle = circle_after(in, hit.time - filter.pose.time);
    const match fit = match_on_side(&filter, REFINED_CIRCLE, by, circle, side_in(sides, k));
    const float inverse = yoke_fast_reciprocal(fit.variance);
    correct(&filter, REFINED_CIRCLE, fit.link, -fit.residual * inverse, inverse);
    score += evidence_of(setup, chi2_of(&fit), fit.variance, circle.speed);
  }
  for (int k = 1; k < count; k++) {
    if (support >> k & 1) continue;
    const straw_hit hit = as_hit(&nearest[k]);
    const passage by = pass_by(&filter.pose, &hit, REFINED_CIRCLE);
    const drift_circle circle = circle_after(in, hit.time - filter.pose.time);
    const match fit = match_on_side(&filter, REFINED_CIRCLE, by, circle, side_of(by));
    if (chi2_of(&fit) > GUESS_GATE || !can_be_drift(setup, circle)) continue;
    score += evidence_of(setup, chi2_of(&fit), fit.variance, circle.speed);
    support |= 1 << k;
    absorb(&filter, REFINED_CIRCLE, by, circle);
  }
  const guess result = {filter.pose, score, support};
  return result;
}

YOKE_FUNCTION bool are_alike(const refined_setup *setup, const refined_pose *a,
                             const refined_pose *b) {
  const float offset = (b->y - a->y) * a->ux - (b->x - a->x) * a->uy;
  return yoke_abs(offset) < ALIKE_OFFSET * setup->tube_radius &&
         yoke_abs(a->ux * b->uy - a->uy * b->ux) < ALIKE_ANGLE;
}

// Keeps the best guesses that differ, the best first.
YOKE_FUNCTION void rank_guess(const refined_setup *setup, guess *best, guess tried) {
  YOKE_UNROLL
  for (int k = 0; k < REFINED_GUESSES; k++) {
    const guess held = best[k];
    const bool is_repeat = held.support && are_alike(setup, &held.pose, &tried.pose);
    if (tried.score > held.score) {
      best[k] = tried;
      tried = held;
    }
    if (is_repeat) return;
  }
}

// `flanks` gets the outer hits of the best guess's three.
YOKE_FUNCTION void make_guesses(const scene *in, const neighbour *nearest, int count, guess *best,
                                int16_t *flanks) {
  int a = 0, b = 2;
  for (int triple = 0; triple < MOST_TRIPLES; triple++) {
    // The next pair, nearest first, that the best guess does not explain.
    int32_t support = 0;
    while (!support) {
      if (++a == b) a = 1, b++;
      if (b >= count) return;
      const int32_t bits = 1 | 1 << a | 1 << b;
      if (bits & ~best[0].support && are_in_line(in, nearest, &nearest[a], &nearest[b]))
        support = bits;
    }
    const neighbour three[] = {nearest[0], nearest[a], nearest[b]};
    // Two loops, so that lanes with different choices to try still try them together.
    refined_pose lines[8];
    int choices[8], choice_count = 0;
    for (int sides = 0; sides < 8; sides++) {
      choices[choice_count] = sides;
      choice_count += solve_tangent(in, three, sides, &lines[choice_count]);
    }
    for (int k = 0; k < choice_count; k++) {
      const guess tried = try_line(in, lines[k], three, choices[k], support, nearest, count);
      if (tried.score > best[0].score) {
        flanks[0] = (int16_t)offset_of(&three[1]);
        flanks[1] = (int16_t)offset_of(&three[2]);
      }
      rank_guess(in->setup, best, tried);
    }
  }
}

#endif
