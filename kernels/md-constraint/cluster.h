// One cluster in registers, as seen from its centre.
#ifndef MD_CONSTRAINT_CLUSTER_H
#define MD_CONSTRAINT_CLUSTER_H

#include "md/shared.h"

#include "md-constraint/shared.h"
#include "md-constraint/vector.h"

// Link k leads from the centre to satellite k. The last link of a triangle instead leads from
// satellite 0 to satellite 1. All is zero for a link or a satellite that the cluster lacks.
typedef struct cluster {
  int links;
  bool triangle;
  double centre_weight, weights[LINKS]; // inverse masses
  vector spans[LINKS], advances[LINKS];
  double lengths2[LINKS]; // at rest
} cluster;

typedef struct atom_arrays {
  const int32_t *types;
  const double *masses, *positions, *velocities, *forces;
} atom_arrays;

// Fused by hand, so that an atom's ghosts have its own bits.
YOKE_FUNCTION body body_of(const atom_arrays *atoms, const forecast *ahead, int64_t i) {
  body atom;
  atom.inverse_mass = 1 / atoms->masses[atoms->types[i] - 1];
  const double by_force = ahead->by_force * atom.inverse_mass;
  YOKE_UNROLL
  for (int axis = 0; axis < 3; axis++) {
    const int64_t k = 3 * i + axis;
    atom.position[axis] = atoms->positions[k];
    atom.advance[axis] =
        yoke_fma(by_force, atoms->forces[k], ahead->by_velocity * atoms->velocities[k]);
  }
  return atom;
}

typedef struct solver_input {
  const solver_setting *setting;
  const double *lengths, *cosines; // at rest, by type
  const body *bodies;
  atom_arrays atoms;
} solver_input;

YOKE_FUNCTION body member_of(const solver_input *in, int32_t i) {
  return i < in->setting->atoms ? body_of(&in->atoms, &in->setting->ahead, i) : in->bodies[i];
}

YOKE_FUNCTION vector nearest_image(const solver_setting *setting, vector d) {
  const double *edges = setting->edges, *inverse = setting->inverse_periods;
  d = minus(
      d, times(yoke_rint(d.z * inverse[2]), vector_of(edges[MD_XZ], edges[MD_YZ], edges[MD_ZZ])));
  d = minus(d, times(yoke_rint(d.y * inverse[1]), vector_of(edges[MD_XY], edges[MD_YY], 0)));
  d.x -= yoke_rint(d.x * inverse[0]) * edges[MD_XX];
  return d;
}

YOKE_FUNCTION cluster load_cluster(const solver_input *in, const listed_cluster *listed) {
  const body centre = member_of(in, listed->members[0]);
  cluster c = {0, listed->types[ANGLE_TYPE] != 0, centre.inverse_mass, {0}, {{0}}, {{0}}, {0}};
  double rest[LINKS] = {0};
  YOKE_UNROLL
  for (int k = 0; k < LINKS; k++) {
    if (!listed->types[k]) continue;
    const body satellite = member_of(in, listed->members[1 + k]);
    c.links++;
    c.weights[k] = satellite.inverse_mass;
    c.spans[k] = nearest_image(in->setting,
                               minus(vector_at(satellite.position), vector_at(centre.position)));
    c.advances[k] = minus(vector_at(satellite.advance), vector_at(centre.advance));
    rest[k] = in->lengths[listed->types[k]];
    c.lengths2[k] = rest[k] * rest[k];
  }
  if (!c.triangle) return c;
  c.links = LINKS;
  c.spans[2] = minus(c.spans[1], c.spans[0]);
  c.advances[2] = minus(c.advances[1], c.advances[0]);
  c.lengths2[2] = c.lengths2[0] + c.lengths2[1] -
                  2 * rest[0] * rest[1] * in->cosines[listed->types[ANGLE_TYPE]];
  return c;
}

// A push is a change of position, or of velocity, times the mass. The centre gets the opposite of
// the satellites' pushes. These are the pushes of a multiple of each link's span.
YOKE_FUNCTION void push_along_links(const cluster *c, vector multiples, vector pushes[LINKS]) {
  const vector last = times(multiples.z, c->spans[2]), none = {0, 0, 0};
  const vector across = c->triangle ? last : none;
  pushes[0] = minus(times(multiples.x, c->spans[0]), across);
  pushes[1] = plus(times(multiples.y, c->spans[1]), across);
  pushes[2] = minus(last, across);
}

// Adds to the rank's own members `scale` times their pushes, or else times the changes these make.
YOKE_FUNCTION void apply_pushes(const cluster *c, const listed_cluster *listed, int64_t atoms,
                                const vector pushes[LINKS], double scale, bool per_mass,
                                double *target) {
  YOKE_UNROLL
  for (int k = 0; k < MEMBERS; k++) {
    const int64_t i = listed->members[k];
    if (i < 0 || i >= atoms) continue;
    const vector push = k ? pushes[k - 1] : combine(pushes, vector_of(-1, -1, -1));
    const double weight = k ? c->weights[k - 1] : c->centre_weight;
    const vector change = times(per_mass ? scale * weight : scale, push);
    target[3 * i] += change.x;
    target[3 * i + 1] += change.y;
    target[3 * i + 2] += change.z;
  }
}

#endif
