// A Kalman filter for a helix and its time, fed with drift times.
//
// `size` is REFINED_CIRCLE or REFINED_HELIX. It is a constant wherever these functions are inlined,
// so the loops unroll and the covariance stays in registers.
#ifndef TRACK_REFINED_FILTER_H
#define TRACK_REFINED_FILTER_H

#include "track/refined_helix.h"

#define LOG2_E 1.442695F
#define LOOSENING 3.0F    // of the covariance between two walks
#define CURVATURE_NOISE 3 // its relative variance by energy loss, for that of the direction
#define TIME_NOISE 0.05F  // ns^2 for each cm, since the speed is unknown
#define RARITY 1.5F // minus the logarithm of how often a tube has a stray hit, over sqrt(2 pi)

// The place of an element in the lower triangle of a symmetric matrix.
YOKE_FUNCTION int pair(int i, int j) { return i > j ? i * (i + 1) / 2 + j : j * (j + 1) / 2 + i; }

YOKE_FUNCTION void set_errors(refined_filter *filter, const float *errors, int size) {
  YOKE_UNROLL
  for (int i = 0; i < size; i++) {
    YOKE_UNROLL
    for (int j = 0; j <= i; j++) filter->covariance[pair(i, j)] = i == j ? square(errors[i]) : 0;
  }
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
  for (int k = 0; k < size * (size + 1) / 2; k++) filter->covariance[k] *= LOOSENING;
}

// The covariance after parameter `to` has gained `factor` times parameter `from`.
YOKE_FUNCTION void shear(float *covariance, int size, int to, int from, float factor) {
  covariance[pair(to, to)] +=
      factor * (2 * covariance[pair(to, from)] + factor * covariance[pair(from, from)]);
  YOKE_UNROLL
  for (int k = 0; k < size; k++)
    if (k != to) covariance[pair(to, k)] += factor * covariance[pair(from, k)];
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
  covariance[pair(REFINED_CURVATURE, REFINED_CURVATURE)] +=
      CURVATURE_NOISE * kink * square(pose->curvature);
  covariance[pair(REFINED_TIME, REFINED_TIME)] += TIME_NOISE * path;
  if (size == REFINED_CIRCLE) return;
  shear(covariance, size, REFINED_Z, REFINED_SLOPE, arc);
  covariance[pair(REFINED_SLOPE, REFINED_SLOPE)] += kink * (1 + square(pose->slope));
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

// How a hit agrees with a filter, if its wire is on a given side: 1 for the left, -1 for the right.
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
  return RARITY - 0.5F * (chi2 + yoke_log(divide(variance, square(speed * setup->drift.longest))));
}

// Adds a hit. Left and right are weighed by their likelihoods and merged into one Gaussian, so a
// doubtful side is not decided: it only tells the filter less.
YOKE_FUNCTION void absorb(refined_filter *filter, int size, passage by, drift_circle circle) {
  const float side = side_of(by), radius = yoke_max(circle.radius, 0.0F);
  const match near = match_on_side(filter, size, by, circle, side);
  const float odds =
      yoke_fast_exp2(divide(-2 * LOG2_E * yoke_abs(by.distance) * radius, near.variance));
  const float doubt = divide(odds, 1 + odds); // the probability of the other side
  const match mean = match_on_side(filter, size, by, circle, side * (1 - 2 * doubt));
  const float spread = 4 * doubt * (1 - doubt) * square(radius);
  const float inverse = yoke_fast_reciprocal(mean.variance);
  correct(filter, size, mean.link, -mean.residual * inverse,
          inverse * yoke_max(1 - spread * inverse, 0.0F));
}

#endif
