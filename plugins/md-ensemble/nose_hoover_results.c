#include "nose_hoover.h"

yoke_status nose_hoover_energy(md_instance *self, double *energy) {
  const nose_hoover *fix = self->state;
  const piston *body = &fix->body;
  *energy = chain_energy(&fix->links, fix->kt, fix->aimed_degrees);
  if (!fix->barostat) return YOKE_OK;
  const md_state *state = md_state_of(self);
  for (int k = 0; k < COMPONENTS; k++) *energy += piston_kinetic(body, k);
  // Like LAMMPS, this counts every coupled axis, though an isotropic piston's chain aims at one.
  *energy += chain_energy(&body->links, fix->kt, piston_components(body));
  *energy += piston_volume_energy(body, state) + piston_strain_energy(body, state);
  return YOKE_OK;
}

// Each of these lists values from `next` on, and returns where it ends.

static double *list_motion(const chain *links, double *next) {
  for (int k = 0; k < links->length; k++) *next++ = links->motion->position[k];
  for (int k = 0; k < links->length; k++) *next++ = links->motion->rate[k];
  return next;
}

static double *list_energies(const chain *links, double kt, double degrees, double *next) {
  for (int k = 0; k < links->length; k++) *next++ = chain_potential(links, k, kt, degrees);
  for (int k = 0; k < links->length; k++) *next++ = chain_kinetic(links, k);
  return next;
}

static const int VOIGT[COMPONENTS] = {XX, YY, ZZ, YZ, XZ, XY};

static int listed_components(const piston *body, const md_state *state) {
  if (goal_is_isotropic(&body->goal, state->box)) return 1;
  return goal_drives_tilts(&body->goal) ? COMPONENTS : 3;
}

static double *list_piston_motion(const piston *body, const md_state *state, double *next) {
  const int count = listed_components(body, state);
  for (int k = 0; k < count; k++) *next++ = body->motion->strain[VOIGT[k]];
  for (int k = 0; k < count; k++) *next++ = body->motion->rate[VOIGT[k]];
  return list_motion(&body->links, next);
}

static double *list_piston_energies(const piston *body, const md_state *state, double kt,
                                    double *next) {
  const int count = listed_components(body, state), axes = piston_axes(body);
  const int each = count == 1 ? axes : 1; // the axes that an entry stands for
  for (int k = 0; k < count; k++)
    *next++ = k < XY && body->goal.driven[k] ? piston_volume_energy(body, state) * each / axes : 0;
  for (int k = 0; k < count; k++) *next++ = each * piston_kinetic(body, VOIGT[k]);
  next = list_energies(&body->links, kt, 1, next);
  if (body->goal.by_component) *next++ = piston_strain_energy(body, state);
  return next;
}

yoke_status nose_hoover_vector(md_instance *self, const double **values) {
  nose_hoover *fix = self->state;
  const md_state *state = md_state_of(self);
  double *next = list_motion(&fix->links, fix->vector);
  if (fix->barostat) next = list_piston_motion(&fix->body, state, next);
  next = list_energies(&fix->links, fix->kt, fix->aimed_degrees, next);
  if (fix->barostat) next = list_piston_energies(&fix->body, state, fix->kt, next);
  self->results.rows = next - fix->vector;
  *values = fix->vector;
  return YOKE_OK;
}
