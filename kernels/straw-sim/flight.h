// A charged particle on its way through the field and the tubes' material.
#ifndef STRAW_SIM_FLIGHT_H
#define STRAW_SIM_FLIGHT_H

#include "straw-sim/particles.h"

#define SIM_SCATTERING 0.0112F // GeV: Highland's 13.6 MeV, with his logarithm taken at 1%
#define SIM_ENERGY_LOSS 0.072F // GeV in a radiation length of plastic, at the least ionisation
#define SIM_LEAST_MOMENTUM 0.01F

typedef struct sim_state {
  float x, y, z;
  float heading_x, heading_y, heading_z; // a unit vector
  float momentum, time;
} sim_state;

YOKE_FUNCTION float length_of(const float *vector) {
  return yoke_sqrt(vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2]);
}

// The unseen mother of a displaced particle is taken to fly at the speed of light.
YOKE_FUNCTION sim_state state_at_birth(sim_birth birth) {
  const float momentum = length_of(birth.momentum);
  const sim_state state = {birth.vertex[0],
                           birth.vertex[1],
                           birth.vertex[2],
                           birth.momentum[0] / momentum,
                           birth.momentum[1] / momentum,
                           birth.momentum[2] / momentum,
                           momentum,
                           length_of(birth.vertex) / (float)STRAW_LIGHT_SPEED};
  return state;
}

YOKE_FUNCTION float energy_of(sim_physics physics, float momentum) {
  return yoke_sqrt(momentum * momentum + physics.mass * physics.mass);
}

// The anticlockwise angle by which the heading turns in a cm of path.
YOKE_FUNCTION float turning_of(sim_physics physics, int32_t charge, sim_state state) {
  return -(float)STRAW_PT_PER_TESLA_CM * physics.field * (float)charge / state.momentum;
}

// Along the exact helix: by its chord, which points halfway between the two headings.
YOKE_FUNCTION sim_state advance(sim_physics physics, int32_t charge, sim_state state, float path) {
  const float half = turning_of(physics, charge, state) * path / 2;
  float sine, cosine;
  yoke_sincos(half, &sine, &cosine);
  const float chord = half != 0 ? path * sine / half : path;
  const float chord_x = state.heading_x * cosine - state.heading_y * sine;
  const float chord_y = state.heading_x * sine + state.heading_y * cosine;
  state.x += chord * chord_x;
  state.y += chord * chord_y;
  state.z += path * state.heading_z;
  state.heading_x = chord_x * cosine - chord_y * sine;
  state.heading_y = chord_x * sine + chord_y * cosine;
  state.time +=
      path * energy_of(physics, state.momentum) / (state.momentum * (float)STRAW_LIGHT_SPEED);
  return state;
}

// Multiple scattering and the mean loss of energy in so many tubes.
YOKE_FUNCTION sim_state pass_material(sim_physics physics, int32_t tubes, sim_state state,
                                      yoke_random *random) {
  const float material = physics.material * (float)tubes;
  if (material == 0) return state;
  const float energy = energy_of(physics, state.momentum), speed = state.momentum / energy;
  const float angle = SIM_SCATTERING * yoke_sqrt(material) / (speed * state.momentum);
  // The kick's part along the heading goes with the new length.
  float heading[3] = {state.heading_x, state.heading_y, state.heading_z};
  for (int axis = 0; axis < 3; axis++) heading[axis] += angle * yoke_random_normal_float(random);
  const float length = length_of(heading);
  state.heading_x = heading[0] / length;
  state.heading_y = heading[1] / length;
  state.heading_z = heading[2] / length;
  const float loss = SIM_ENERGY_LOSS * material / (speed * speed);
  const float square = state.momentum * state.momentum - loss * (2 * energy - loss);
  state.momentum = loss < energy - physics.mass ? yoke_sqrt(yoke_max(square, 0.0F)) : 0;
  return state;
}

#endif
