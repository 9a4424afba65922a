// One bond, angle, dihedral or improper: its shape, its style's response, and the forces of that.
#ifndef MD_BONDED_TERM_H
#define MD_BONDED_TERM_H

#include "md/bonded_input.h"
#include "md/bonded_shared.h"
#include "md/bonded_style.h"

enum { LAST = MD_TERM_ATOMS - 1 };

typedef struct term {
  int32_t atoms[MD_TERM_ATOMS];
  md_vector places[MD_TERM_ATOMS]; // seen from the second atom, the keeper of all but bonds
  md_vector forces[MD_TERM_ATOMS]; // without the pair term
  md_vector span;                  // from the last atom to the first
  md_response response;
  md_real pair_energy, pair_coulomb, pair_force; // the last over the length of the span
} term;

YOKE_FUNCTION md_vector times(md_real factor, md_vector a) {
  const md_vector product = {factor * a.x, factor * a.y, factor * a.z};
  return product;
}

// a + factor b
YOKE_FUNCTION md_vector plus(md_vector a, md_real factor, md_vector b) {
  const md_vector sum = {a.x + factor * b.x, a.y + factor * b.y, a.z + factor * b.z};
  return sum;
}

YOKE_FUNCTION md_real dot(md_vector a, md_vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

YOKE_FUNCTION md_vector cross(md_vector a, md_vector b) {
  const md_vector c = {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
  return c;
}

// Degenerate shapes then get no force, in place of one that is not finite.
YOKE_FUNCTION md_real inverse_or_zero(md_real x) { return x > 0 ? 1 / x : 0; }

YOKE_FUNCTION void respond(const md_shape *shape, const md_real *row, md_response *response) {
#define RESPOND(name, number)                                                                      \
  if (!MD_IS_HYBRID || row[0] == (number)) name(shape, row + 1, response);
  MD_BONDED_STYLES(RESPOND)
#undef RESPOND
}

// Each of the three completes the shape, and sets the forces on all atoms but the second.
#if MD_TERM_ATOMS == 2

YOKE_FUNCTION void act(term *t, md_shape *shape, const md_real *row) {
  respond(shape, row, &t->response);
}

#elif MD_TERM_ATOMS == 3

YOKE_FUNCTION void act(term *t, md_shape *shape, const md_real *row) {
  const md_vector a = t->places[0], b = t->places[2];
  const md_real over_a2 = 1 / md_length2(a), over_b2 = 1 / md_length2(b);
  const md_real over_ab = yoke_sqrt(over_a2 * over_b2);
  shape->cosine = dot(a, b) * over_ab;
  // From the cross product, since the cosine tells little of an angle near 0 or pi.
  shape->sine = yoke_sqrt(md_length2(cross(a, b))) * over_ab;
  shape->angle = yoke_atan2(shape->sine, shape->cosine);
  respond(shape, row, &t->response);
  const md_real slope = t->response.by_cosine;
  t->forces[0] = plus(times(slope * shape->cosine * over_a2, a), -slope * over_ab, b);
  t->forces[2] = plus(times(slope * shape->cosine * over_b2, b), -slope * over_ab, a);
}

#else

// Blondel and Karplus, J. Comput. Chem. 17, 1132 (1996), whose derivatives divide by no sine.
YOKE_FUNCTION void act(term *t, md_shape *shape, const md_real *row) {
  const md_vector f = t->places[0], g = times(-1, t->places[2]), h = plus(t->places[3], 1, g);
  const md_vector a = cross(f, g), b = cross(h, g);
  const md_real over_a2 = inverse_or_zero(md_length2(a)), over_b2 = inverse_or_zero(md_length2(b));
  const md_real over_ab = yoke_sqrt(over_a2) * yoke_sqrt(over_b2);
  const md_real axis = yoke_sqrt(md_length2(g)), over_axis = inverse_or_zero(axis);
  shape->cosine = dot(a, b) * over_ab;
  shape->sine = axis * dot(a, h) * over_ab;
  shape->angle = yoke_atan2(shape->sine, shape->cosine);
  respond(shape, row, &t->response);
  const md_real slope = t->response.by_angle;
  t->forces[0] = times(slope * axis * over_a2, a);
  t->forces[3] = times(-slope * axis * over_b2, b);
  const md_vector along_axis = plus(times(slope * dot(f, g) * over_a2 * over_axis, a),
                                    -slope * dot(h, g) * over_b2 * over_axis, b);
  t->forces[2] = plus(along_axis, -1, t->forces[3]);
}

#endif

YOKE_FUNCTION void add_end_pair(term *t, md_real length2, const md_real *c, md_real charges) {
  const md_real weight = t->response.pair_weight, s2 = 1 / length2, s6 = s2 * s2 * s2;
  t->pair_coulomb = weight * charges * yoke_sqrt(s2);
  t->pair_energy = weight * s6 * (c[0] * s6 - c[1]) + t->pair_coulomb;
  t->pair_force = s2 * (weight * s6 * (12 * c[0] * s6 - 6 * c[1]) + t->pair_coulomb);
}

// What all kernels get. A row of `table` is a sub-style's number, and then its coefficients.
typedef struct term_tables {
  const md_site_frame *frame;
  const md_site *sites;
  const int32_t *rows;
  const md_real *table;
  const md_end_pair_rules *rules;
  const md_real *end_pairs;
  const double *charges;
} term_tables;

// False for a term that is switched off.
YOKE_FUNCTION bool evaluate(const term_tables *in, int64_t index, term *t) {
  const int32_t *row = in->rows + index * (1 + MD_TERM_ATOMS);
  if (row[0] <= 0) return false;
  const term empty = {{0}};
  *t = empty;
  md_site sites[MD_TERM_ATOMS];
  YOKE_UNROLL
  for (int k = 0; k <= LAST; k++) {
    t->atoms[k] = row[1 + k];
    sites[k] = in->sites[t->atoms[k]];
  }
  YOKE_UNROLL
  for (int k = 0; k <= LAST; k++) t->places[k] = md_separation(in->frame, &sites[k], &sites[1]);
  t->span = plus(t->places[0], -1, t->places[LAST]);
  const md_real length2 = md_length2(t->span);
  md_shape shape = {yoke_sqrt(length2), length2, 0, 0, 0};
  act(t, &shape, in->table + (int64_t)(row[0] - 1) * MD_BONDED_WIDTH);
  t->forces[0] = plus(t->forces[0], -t->response.by_length, t->span);
  t->forces[LAST] = plus(t->forces[LAST], t->response.by_length, t->span);
  if (MD_END_PAIRS && t->response.pair_weight != 0) {
    const int64_t pair = (int64_t)sites[0].tag * in->rules->types + (int64_t)sites[LAST].tag;
    const double charges = in->charges[t->atoms[0]] * in->charges[t->atoms[LAST]];
    add_end_pair(t, length2, in->end_pairs + 2 * pair, (md_real)(in->rules->coulomb * charges));
  }
  return true;
}

#endif
