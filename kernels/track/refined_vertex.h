// Where a helix passes the beam.
#ifndef TRACK_REFINED_VERTEX_H
#define TRACK_REFINED_VERTEX_H

#include "track/refined_filter.h"

#define LEAST_CURVATURE 1e-6F // per cm; below it a track is straight
#define INNER_MATERIAL                                                                             \
  0.5F // scattering inside the tubes' hollow, for that of as much path through tubes

// Like pass_by, but exact at any distance, and for the nearest turn.
YOKE_FUNCTION passage pass_point(const refined_pose *pose, float x, float y) {
  const float dx = x - pose->x, dy = y - pose->y, curvature = pose->curvature;
  const float ahead = dx * pose->ux + dy * pose->uy, left = dy * pose->ux - dx * pose->uy;
  const float sine = curvature * ahead, cosine = 1 - curvature * left;
  const passage by = {
      yoke_abs(curvature) > LEAST_CURVATURE ? yoke_atan2(sine, cosine) / curvature : ahead,
      (2 * left - curvature * (dx * dx + dy * dy)) / (1 + length_of(sine, cosine)), 0};
  return by;
}

// How a filter agrees with a particle from the beam. That has scattered on its way to the tubes,
// the more the slower it is.
YOKE_FUNCTION match match_beam(const refined_setup *setup, const refined_filter *filter, int size) {
  const passage by = pass_point(&filter->pose, 0, 0);
  const float angle2 = square(filter->pose.curvature * by.arc);
  float gradient[REFINED_HELIX];
  differentiate(by, gradient);
  // Over so long an arc the helix has turned: these are the series of a sine and a cosine.
  gradient[REFINED_OFFSET] *= 1 - angle2 * (0.5F - angle2 * (1.0F / 24));
  gradient[REFINED_ANGLE] *= 1 - angle2 * (1.0F / 6 - angle2 * (1.0F / 120));
  gradient[REFINED_CURVATURE] *= 1 - angle2 * (1.0F / 12 - angle2 * (1.0F / 360));
  match fit;
  fit.residual = by.distance;
  fit.variance =
      project(filter->covariance, size, gradient, fit.link) + square(setup->vertex_spread) +
      INNER_MATERIAL * scattering_of(setup, &filter->pose) * yoke_abs(by.arc * by.arc * by.arc);
  return fit;
}

#endif
