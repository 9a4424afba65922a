#include "piston.h"

#include "shape.h"

#include <math.h>

int piston_axes(const piston *body) {
  return body->goal.driven[XX] + body->goal.driven[YY] + body->goal.driven[ZZ];
}

int piston_components(const piston *body) {
  return piston_axes(body) + body->goal.driven[XY] + body->goal.driven[XZ] + body->goal.driven[YZ];
}

static void expand(const upper_matrix *matrix, bool transposed, double full[3][3]) {
  for (int k = 0; k < 9; k++) full[k / 3][k % 3] = 0;
  for (int k = 0; k < COMPONENTS; k++)
    *(transposed ? &full[column_of(k)][row_of(k)] : &full[row_of(k)][column_of(k)]) = matrix->at[k];
}

// out = matrix . tensor . matrix transposed
static void transform(const upper_matrix *matrix, bool transposed, const double tensor[3][3],
                      double out[3][3]) {
  double m[3][3];
  expand(matrix, transposed, m);
  for (int a = 0; a < 3; a++)
    for (int b = 0; b < 3; b++) {
      out[a][b] = 0;
      for (int k = 0; k < 9; k++) out[a][b] += m[a][k / 3] * tensor[k / 3][k % 3] * m[b][k % 3];
    }
}

static void set_reference(piston *body, const md_box *box) {
  body->motion->volume = md_box_volume(box);
  body->motion->inverse_shape = frame_of(box).inverse;
}

void piston_aim(piston *body, const md_state *state) {
  const pressure_goal *goal = &body->goal;
  double target[3][3];
  body->hydrostatic = 0;
  for (int k = 0; k < COMPONENTS; k++) {
    const double pressure = ramped(state, goal->start[k], goal->stop[k]);
    target[row_of(k)][column_of(k)] = target[column_of(k)][row_of(k)] = pressure;
    if (k < XY && goal->driven[k]) body->hydrostatic += pressure / piston_axes(body);
  }
  if (!goal->by_component) return;
  if (body->reset_every && (state->step - state->start) % body->reset_every == 0)
    set_reference(body, state->box);
  for (int axis = 0; axis < 3; axis++) target[axis][axis] -= body->hydrostatic;
  for (int k = 0; k < 9; k++) target[k / 3][k % 3] *= body->motion->volume;
  transform(&body->motion->inverse_shape, false, (const double(*)[3])target, body->stress);
}

void piston_start(piston *body, const md_state *state, double kt) {
  if (body->motion->volume == 0) set_reference(body, state->box);
  piston_aim(body, state);
  body->links.frequency = 0;
  for (int k = 0; k < COMPONENTS; k++) {
    if (!body->goal.driven[k]) continue;
    const double period = body->goal.period[k];
    body->mass[k] = (double)(state->atom_count + 1) * kt * period * period;
    body->links.frequency = fmax(body->links.frequency, 1 / period);
  }
  chain_set_masses(&body->links, kt, 1);
  chain_start(&body->links, kt);
}

void piston_thermostat(piston *body, const md_state *state, double kt) {
  double mvv = 0;
  for (int k = 0; k < COMPONENTS; k++) mvv += 2 * piston_kinetic(body, k);
  const int degrees = goal_is_isotropic(&body->goal, state->box) ? 1 : piston_components(body);
  const double factor = chain_half_step(&body->links, state->timestep, kt, degrees, mvv);
  for (int k = 0; k < COMPONENTS; k++) body->motion->rate[k] *= factor;
}

// What the terms of Martyna, Tobias and Klein make of a sum over the driven axes.
static double mtk_share(const piston *body, const md_state *state, double sum) {
  const double count = piston_axes(body) * (double)state->atom_count;
  return body->mtk && count > 0 ? sum / count : 0;
}

void piston_push(piston *body, const md_state *state, const double pressure[COMPONENTS],
                 double mvv) {
  const upper_matrix shape = shape_of(state->box);
  double load[3][3], *rate = body->motion->rate;
  transform(&shape, false, (const double(*)[3])body->stress, load);
  for (int k = 0; k < COMPONENTS; k++) {
    if (!body->goal.driven[k]) continue;
    const double excess = pressure[k] - (k < XY ? body->hydrostatic : 0);
    double force = excess * md_box_volume(state->box) - load[row_of(k)][column_of(k)];
    force /= state->units->pressure_per_density;
    if (k < XY) force += mtk_share(body, state, mvv);
    rate[k] += 0.5 * state->timestep * force / body->mass[k];
    rate[k] *= chain_damping(&body->links, state->timestep);
  }
}

// Half of the scaling, the shear, and the other half.
upper_matrix piston_velocity_map(const piston *body, const md_state *state) {
  const double *rate = body->motion->rate, time = 0.5 * state->timestep;
  double expansion = 0, half[3];
  for (int axis = 0; axis < 3; axis++) expansion += body->goal.driven[axis] ? rate[axis] : 0;
  for (int axis = 0; axis < 3; axis++)
    half[axis] = exp(-0.5 * time * (rate[axis] + mtk_share(body, state, expansion)));
  upper_matrix map;
  for (int k = 0; k < COMPONENTS; k++)
    map.at[k] = half[row_of(k)] * half[column_of(k)] * (k < XY ? 1 : -time * rate[k]);
  return map;
}

// Advances one element of d shape / dt = rate . shape.
static void move_tilt(const piston *body, int tilt, double time, double h[COMPONENTS]) {
  if (!body->goal.driven[tilt]) return;
  const double *rate = body->motion->rate, growth = exp(0.5 * time * rate[row_of(tilt)]);
  const double speed = rate[tilt] * h[column_of(tilt)] + (tilt == XZ ? rate[XY] * h[YZ] : 0);
  h[tilt] = (h[tilt] * growth + time * speed) * growth;
}

static void move_tilts(const piston *body, double time, double h[COMPONENTS]) {
  move_tilt(body, XZ, 0.5 * time, h);
  move_tilt(body, YZ, time, h);
  move_tilt(body, XY, time, h);
  move_tilt(body, XZ, 0.5 * time, h);
}

md_box piston_move(piston *body, const md_state *state) {
  const double *rate = body->motion->rate, time = 0.5 * state->timestep;
  md_box box = *state->box;
  upper_matrix shape = shape_of(&box);
  for (int k = 0; k < COMPONENTS; k++) body->motion->strain[k] += time * rate[k];
  move_tilts(body, 0.5 * time, shape.at);
  for (int axis = 0; axis < 3; axis++) {
    if (!body->goal.driven[axis]) continue;
    const double growth = exp(time * rate[axis]);
    stretch_box(&box, axis, growth, body->fixed_point[axis]);
    for (int tilt = XY; tilt < COMPONENTS; tilt++)
      if (body->scales_tilt[tilt] && column_of(tilt) == axis) shape.at[tilt] *= growth;
  }
  // As in LAMMPS, this half still sees the old lengths.
  move_tilts(body, 0.5 * time, shape.at);
  set_tilts(&box, &shape);
  return box;
}

double piston_kinetic(const piston *body, int component) {
  const double rate = body->motion->rate[component];
  return 0.5 * body->mass[component] * rate * rate;
}

double piston_volume_energy(const piston *body, const md_state *state) {
  return body->hydrostatic * (md_box_volume(state->box) - body->motion->volume) /
         state->units->pressure_per_density;
}

double piston_strain_energy(const piston *body, const md_state *state) {
  const upper_matrix shape = shape_of(state->box);
  double work[3][3];
  transform(&shape, true, body->stress, work);
  return 0.5 * (work[0][0] + work[1][1] + work[2][2]) / state->units->pressure_per_density;
}

yoke_status piston_keep(piston *body, yoke_checkpoint *checkpoint) {
  YOKE_TRY(YOKE_KEEP(checkpoint, "piston/mass", YOKE_DOUBLE, body->mass));
  YOKE_TRY(YOKE_KEEP(checkpoint, "piston/hydrostatic", YOKE_DOUBLE, body->hydrostatic));
  YOKE_TRY(YOKE_KEEP(checkpoint, "piston/stress", YOKE_DOUBLE, body->stress));
  return chain_keep(&body->links, checkpoint, "piston/chain");
}
