// The particles of a window: which collision each is from, and how it starts.
#ifndef STRAW_SIM_PARTICLES_H
#define STRAW_SIM_PARTICLES_H

#include <yoke/random.h>

#include "straw-sim/shared.h"

#define SIM_TURN 6.28318531F
#define SIM_DECAY_KINK 0.5F // rad, in azimuth between a displaced particle and its unseen mother

YOKE_FUNCTION int32_t collision_of(sim_window window, const sim_collision *collisions,
                                   int32_t particle) {
  int32_t low = 0, high = window.collision_count;
  while (high - low > 1) {
    const int32_t middle = (low + high) / 2;
    if (collisions[middle].first_particle <= particle)
      low = middle;
    else
      high = middle;
  }
  return low;
}

// The spectrum is pT exp(-2 pT / mean), that of a sum of two exponentials.
YOKE_FUNCTION float draw_pt(sim_physics physics, yoke_random *random) {
  if (yoke_random_float(random) < physics.peak_share)
    return yoke_abs(physics.peak_pt + physics.peak_width * yoke_random_normal_float(random));
  const float first = yoke_random_float(random), second = yoke_random_float(random);
  return -physics.mean_pt / 2 * yoke_log(first * second);
}

YOKE_FUNCTION sim_birth draw_birth(sim_window window, sim_physics physics, int32_t particle) {
  yoke_random random =
      yoke_random_start(window.seed, window.first_particle + particle, SIM_DRAW_BIRTH);
  const float pt = draw_pt(physics, &random);
  const float cosine = physics.least_cosine + (physics.greatest_cosine - physics.least_cosine) *
                                                  yoke_random_float(&random);
  const float sine = yoke_sqrt(1 - cosine * cosine);
  float azimuth = SIM_TURN * yoke_random_float(&random);
  sim_birth birth = {{0, 0, 0}, {0, 0, 0}, yoke_random_below(&random, 2) ? 1 : -1};
  if (yoke_random_float(&random) < physics.displaced_share) {
    const float distance = -physics.decay_length * yoke_log(yoke_random_float(&random));
    birth.vertex[0] = distance * sine * yoke_cos(azimuth);
    birth.vertex[1] = distance * sine * yoke_sin(azimuth);
    birth.vertex[2] = distance * cosine;
    azimuth += SIM_DECAY_KINK * yoke_random_normal_float(&random);
  }
  birth.momentum[0] = pt * yoke_cos(azimuth);
  birth.momentum[1] = pt * yoke_sin(azimuth);
  birth.momentum[2] = pt * cosine / sine;
  return birth;
}

// The truth of the particles from `first` on. `patterns` is NULL where they are generated.
YOKE_FLAT(sim_list_particles, (sim_window, window), (sim_physics, physics), (int32_t, first),
          (const sim_collision *, collisions), (const sim_pattern *, patterns),
          (int64_t *, numbers), (double *, times), (int32_t *, charges), (float *, momenta),
          (float *, vertices)) {
  const int64_t row = yoke_item(0);
  const int32_t particle = first + (int32_t)row, own = collision_of(window, collisions, particle);
  const sim_collision collision = collisions[own];
  const sim_birth birth =
      patterns ? patterns[collision.first_pattern + particle - collision.first_particle].birth
               : draw_birth(window, physics, particle);
  numbers[row] = window.first_collision + own;
  times[row] = collision.time;
  charges[row] = birth.charge;
  for (int axis = 0; axis < 3; axis++) {
    momenta[3 * row + axis] = birth.momentum[axis];
    vertices[3 * row + axis] = birth.vertex[axis];
  }
}

#endif
