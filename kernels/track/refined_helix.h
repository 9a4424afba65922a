// Motion along a helix, its scattering, and its distance from a wire.
#ifndef TRACK_REFINED_HELIX_H
#define TRACK_REFINED_HELIX_H

#include "track/refined_scene.h"

#define FULL_TURN 6.2831853F
#define PION_MASS 0.1396F        // GeV/c^2
#define SCATTERING_SCALE 0.0136F // GeV/c, of Highland's formula
#define LEAST_INVERSE_PT 2       // 1/(GeV/c); a young fit may be far too straight
#define MOST_INVERSE_PT 20 // and tighter circles have scattered too much to be followed anyway
#define MOST_INVERSE_BETA2 3.0F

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

// The mass is unknown, so it is that of a pion, but not a very slow one: the tightest circles are
// electrons'.
YOKE_FUNCTION float inverse_beta2(float inverse_pt, float secant2) {
  return yoke_min(1 + divide(square(PION_MASS * inverse_pt), secant2), MOST_INVERSE_BETA2);
}

// The variance that the direction gains in each cm.
YOKE_FUNCTION float scattering_of(const refined_setup *setup, const refined_pose *pose) {
  const float inverse_pt =
      clamp(divide(yoke_abs(pose->curvature), yoke_abs(setup->pt_per_radius) + 1e-9F),
            LEAST_INVERSE_PT, MOST_INVERSE_PT);
  const float secant2 = 1 + square(pose->slope);
  return square(SCATTERING_SCALE * inverse_pt) * inverse_beta2(inverse_pt, secant2) *
         yoke_fast_sqrt(secant2) * setup->inverse_radiation_length;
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

#endif
