// A Kalman filter for a helix and its time, fed with drift times.
//
// `size` is REFINED_CIRCLE or REFINED_HELIX. It is a constant wherever these functions are inlined,
// so the loops unroll and the covariance stays in registers.
#ifndef TRACK_REFINED_FILTER_H
#define TRACK_REFINED_FILTER_H

#include "track/refined_scene.h"

#define PION_MASS 0.1396F        // GeV/c^2
#define SCATTERING_SCALE 0.0136F // GeV/c, of Highland's formula

YOKE_FUNCTION int pair(int i, int j) { return i > j ? i * (i + 1) / 2 + j : j * (j + 1) / 2 + i; }

YOKE_FUNCTION void set_errors(refined_filter *filter, const float *errors, int size) {
  YOKE_UNROLL
  for (int i = 0; i < size; i++) {
    YOKE_UNROLL
    for (int j = 0; j <= i; j++) filter->covariance[pair(i, j)] = i == j ? square(errors[i]) : 0;
  }
}

// For angles up to about one radian.
YOKE_FUNCTION void turn(refined_pose *pose, float angle) {
  const float tangent = angle * (0.5F + angle * angle * (1.0F / 24)); // of half of it
  const float scale = yoke_fast_reciprocal(1 + tangent * tangent);
  const float cosine = (1 - tangent * tangent) * scale, sine = 2 * tangent * scale;
  const float ux = pose->ux * cosine - pose->uy * sine;
  pose->uy = pose->uy * cosine + pose->ux * sine;
  pose->ux = ux;
}

// Along the helix, by a short arc across the beam.
YOKE_FUNCTION void advance(refined_pose *pose, float arc) {
  const float angle = pose->curvature * arc, ux = pose->ux, uy = pose->uy;
  const float half_chord = arc * (0.5F + angle * angle * (1.0F / 24));
  turn(pose, angle);
  pose->x += half_chord * (ux + pose->ux);
  pose->y += half_chord * (uy + pose->uy);
  pose->z += arc * pose->slope;
}

YOKE_FUNCTION void reverse(refined_pose *pose) {
  pose->ux = -pose->ux;
  pose->uy = -pose->uy;
  pose->curvature = -pose->curvature;
  pose->slope = -pose->slope;
}

YOKE_FUNCTION bool flips_on_reversal(int i) {
  return i == REFINED_OFFSET || i == REFINED_CURVATURE || i == REFINED_SLOPE;
}

YOKE_FUNCTION void turn_round(refined_filter *filter, int size) {
  reverse(&filter->pose);
  YOKE_UNROLL
  for (int i = 0; i < size; i++) {
    YOKE_UNROLL
    for (int j = 0; j < i; j++)
      if (flips_on_reversal(i) != flips_on_reversal(j)) filter->covariance[pair(i, j)] *= -1;
  }
}

// Before the same hits are fitted again: the old fit then only guides the choice of sides.
YOKE_FUNCTION void loosen(refined_filter *filter, int size) {
  YOKE_UNROLL
  for (int k = 0; k < size * (size + 1) / 2; k++) filter->covariance[k] *= 2.5F;
}

// The covariance after parameter `to` has gained `factor` times parameter `from`.
YOKE_FUNCTION void shear(float *covariance, int size, int to, int from, float factor) {
  covariance[pair(to, to)] +=
      factor * (2 * covariance[pair(to, from)] + factor * covariance[pair(from, from)]);
  YOKE_UNROLL
  for (int k = 0; k < size; k++)
    if (k != to) covariance[pair(to, k)] += factor * covariance[pair(from, k)];
}

// The variance that the direction gains in each cm. The mass is unknown, so it is that of a pion,
// but not a very slow one: the tightest circles are electrons'.
YOKE_FUNCTION float scattering_of(const refined_setup *setup, const refined_pose *pose) {
  const float inverse_pt =
      clamp(divide(yoke_abs(pose->curvature), yoke_abs(setup->pt_per_radius) + 1e-9F), 2, 20);
  const float secant2 = 1 + square(pose->slope);
  const float inverse_beta2 = yoke_min(1 + divide(square(PION_MASS * inverse_pt), secant2), 3.0F);
  return square(SCATTERING_SCALE * inverse_pt) * inverse_beta2 * yoke_fast_sqrt(secant2) *
         setup->inverse_radiation_length;
}

// Carries the covariance forward by `arc`, through the tubes' material.
YOKE_FUNCTION void transport(float *covariance, int size, const refined_pose *pose, float arc,
                             float scattering) {
  shear(covariance, size, REFINED_OFFSET, REFINED_ANGLE, arc);
  shear(covariance, size, REFINED_OFFSET, REFINED_CURVATURE, arc * arc / 2);
  shear(covariance, size, REFINED_ANGLE, REFINED_CURVATURE, arc);
  const float path = yoke_abs(arc), kink = scattering * path;
  covariance[pair(REFINED_OFFSET, REFINED_OFFSET)] += kink * arc * arc * (1.0F / 3);
  covariance[pair(REFINED_OFFSET, REFINED_ANGLE)] += kink * arc / 2;
  covariance[pair(REFINED_ANGLE, REFINED_ANGLE)] += kink;
  covariance[pair(REFINED_CURVATURE, REFINED_CURVATURE)] += 1 * kink * square(pose->curvature);
  covariance[pair(REFINED_TIME, REFINED_TIME)] += 0.05F * path;
  if (size == REFINED_CIRCLE) return;
  shear(covariance, size, REFINED_Z, REFINED_SLOPE, arc);
  covariance[pair(REFINED_SLOPE, REFINED_SLOPE)] += kink * (1 + square(pose->slope));
}

// Where a helix passes a wire.
typedef struct passage {
  float arc;      // from the pose
  float distance; // positive if the wire is on the left
  float lean;     // how that grows with z
} passage;

// For a wire within a few pitches of the pose.
YOKE_FUNCTION passage pass_by(const refined_pose *pose, const straw_hit *hit, int size) {
  float dx = hit->x - pose->x, dy = hit->y - pose->y, lean = 0;
  if (size == REFINED_HELIX) {
    dx += hit->slope_x * pose->z;
    dy += hit->slope_y * pose->z;
    const float rise = (dx * pose->ux + dy * pose->uy) * pose->slope;
    dx += hit->slope_x * rise;
    dy += hit->slope_y * rise;
    lean = hit->slope_y * pose->ux - hit->slope_x * pose->uy;
  }
  const float ahead = dx * pose->ux + dy * pose->uy, left = dy * pose->ux - dx * pose->uy;
  const float off = left - 0.5F * pose->curvature * (dx * dx + dy * dy);
  const passage by = {ahead * (1 + pose->curvature * left),
                      off * (1 + 0.5F * pose->curvature * off), lean};
  return by;
}

// The derivatives of a wire's distance, `by.arc` ahead of the filter.
YOKE_FUNCTION void differentiate(passage by, float *gradient) {
  gradient[REFINED_OFFSET] = -1;
  gradient[REFINED_ANGLE] = -by.arc;
  gradient[REFINED_CURVATURE] = -0.5F * by.arc * by.arc;
  gradient[REFINED_TIME] = 0;
  gradient[REFINED_Z] = by.lean;
  gradient[REFINED_SLOPE] = by.lean * by.arc;
}

// Returns the variance of a quantity with this gradient; `link` gets its covariance with each
// parameter.
YOKE_FUNCTION float project(const float *covariance, int size, const float *gradient, float *link) {
  float variance = 0;
  YOKE_UNROLL
  for (int i = 0; i < size; i++) {
    link[i] = 0;
    YOKE_UNROLL
    for (int j = 0; j < size; j++) link[i] += covariance[pair(i, j)] * gradient[j];
    variance += gradient[i] * link[i];
  }
  return variance;
}

// Moves the parameters by `pull` times `link`, and takes `weight` times its square from their
// covariance.
YOKE_FUNCTION void correct(refined_filter *filter, int size, const float *link, float pull,
                           float weight) {
  refined_pose *pose = &filter->pose;
  pose->x -= pull * link[REFINED_OFFSET] * pose->uy;
  pose->y += pull * link[REFINED_OFFSET] * pose->ux;
  turn(pose, pull * link[REFINED_ANGLE]);
  pose->curvature += pull * link[REFINED_CURVATURE];
  pose->time += pull * link[REFINED_TIME];
  if (size == REFINED_HELIX) {
    pose->z += pull * link[REFINED_Z];
    pose->slope += pull * link[REFINED_SLOPE];
  }
  YOKE_UNROLL
  for (int i = 0; i < size; i++) {
    YOKE_UNROLL
    for (int j = 0; j <= i; j++) filter->covariance[pair(i, j)] -= weight * link[i] * link[j];
  }
}

// How a hit agrees with a filter, if its wire is on the side where the filter expects it.
typedef struct match {
  float residual, variance;
  float link[REFINED_HELIX];
} match;

YOKE_FUNCTION match match_on_side(const refined_filter *filter, int size, passage by,
                                  drift_circle circle, float side) {
  float gradient[REFINED_HELIX];
  differentiate(by, gradient);
  gradient[REFINED_TIME] = side * circle.speed;
  match fit;
  fit.residual = by.distance - side * circle.radius;
  fit.variance = project(filter->covariance, size, gradient, fit.link) + circle.variance;
  return fit;
}

YOKE_FUNCTION float side_in(int sides, int k) { return sides >> k & 1 ? 1.0F : -1.0F; }
YOKE_FUNCTION float side_of(passage by) { return by.distance < 0 ? -1.0F : 1.0F; }
YOKE_FUNCTION float chi2_of(const match *fit) {
  return divide(square(fit->residual), fit->variance);
}

// The logarithm of how much likelier a hit is on a track than by chance. Stray hits are spread
// evenly in time, not in radius: without the speed, too early a time would win by putting all hits
// near the wall, where the radius hardly changes.
YOKE_FUNCTION float evidence_of(const refined_setup *setup, float chi2, float variance,
                                float speed) {
  return 1.5F - 0.5F * (chi2 + yoke_log(divide(variance, square(speed * setup->drift.longest))));
}

// Adds a hit. Left and right are weighed by their likelihoods and merged into one Gaussian, so a
// doubtful side is not decided: it only tells the filter less.
YOKE_FUNCTION void absorb(refined_filter *filter, int size, passage by, drift_circle circle) {
  const float side = side_of(by), radius = yoke_max(circle.radius, 0.0F);
  const match near = match_on_side(filter, size, by, circle, side);
  const float odds =
      yoke_fast_exp2(divide(-2.885F * yoke_abs(by.distance) * radius, near.variance));
  const float doubt = divide(odds, 1 + odds); // the probability of the other side
  const match mean = match_on_side(filter, size, by, circle, side * (1 - 2 * doubt));
  const float spread = 4 * doubt * (1 - doubt) * square(radius);
  const float inverse = yoke_fast_reciprocal(mean.variance);
  correct(filter, size, mean.link, -mean.residual * inverse,
          inverse * yoke_max(1 - spread * inverse, 0.0F));
}

#endif
