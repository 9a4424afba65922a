// J. Tersoff, Phys. Rev. B 37, 6991 (1988) and 39, 5566 (1989).
#include <yoke/kernel.h>

#include "md-manybody/bonds.h"

typedef struct curve {
  md_real value, slope;
} curve;

YOKE_FUNCTION curve fade(const md_real *p, md_real r) {
  curve f = {1, 0};
  if (r < p[TERSOFF_MIDDLE] - p[TERSOFF_HALF_WIDTH]) return f;
  md_real sine, cosine;
  yoke_sincos(p[TERSOFF_PHASE_RATE] * (r - p[TERSOFF_MIDDLE]), &sine, &cosine);
  f.value = (1 - sine) / 2;
  f.slope = -p[TERSOFF_PHASE_RATE] * cosine / 2;
  return f;
}

// The usual form is a difference of two large numbers, which single precision cannot take.
YOKE_FUNCTION curve angular(const md_real *p, md_real cosine) {
  const md_real x = cosine - p[TERSOFF_H], inverse = yoke_fast_reciprocal(p[TERSOFF_D2] + x * x);
  const md_real common = p[TERSOFF_STRENGTH] * x * inverse;
  const curve g = {p[TERSOFF_GAMMA] + common * x, 2 * common * p[TERSOFF_D2] * inverse};
  return g;
}

// Of the difference between two bonds' lengths.
YOKE_FUNCTION curve imbalance(const md_real *p, md_real d) {
  const md_real largest_exponent = 69.0776f;
  curve e = {1, 0};
  if (p[TERSOFF_LINEAR] == 0 && p[TERSOFF_CUBIC] == 0) return e;
  const md_real cubic = p[TERSOFF_CUBIC] * d * d;
  e.value = yoke_exp(yoke_min((p[TERSOFF_LINEAR] + cubic) * d, largest_exponent));
  e.slope = (p[TERSOFF_LINEAR] + 3 * cubic) * e.value;
  return e;
}

// (1 + (beta zeta)^n)^(-1/2n), through logarithms, since the power may overflow.
YOKE_FUNCTION curve bond_order(const md_real *p, md_real zeta) {
  curve b = {1, 0};
  if (!(p[TERSOFF_BETA] * zeta > 0)) return b;
  const md_real t = p[TERSOFF_N] * yoke_log(p[TERSOFF_BETA] * zeta), small = yoke_exp(-yoke_abs(t));
  b.value = yoke_exp((yoke_max(t, (md_real)0) + yoke_log1p(small)) *
                     yoke_fast_reciprocal(-2 * p[TERSOFF_N]));
  b.slope = b.value * (t > 0 ? 1 : small) * yoke_fast_reciprocal(-2 * zeta * (1 + small));
  return b;
}

typedef struct crowding {
  md_real cosine, value;
  angle_slopes slopes;
} crowding;

// What bond k adds to the zeta of bond j.
YOKE_FUNCTION crowding crowding_of(const md_real *p, const bond *ij, const bond *ik) {
  const md_real cosine = dot(ij->direction, ik->direction);
  const curve f = fade(p, ik->length), g = angular(p, cosine);
  const curve e = imbalance(p, ij->length - ik->length);
  const md_real by_first = f.value * g.value * e.slope;
  const crowding c = {
      cosine,
      f.value * g.value * e.value,
      {f.value * g.slope * e.value, by_first, f.slope * g.value * e.value - by_first}};
  return c;
}

YOKE_FUNCTION void add_bond(cluster *atom, const md_real *parameters, int j) {
  const md_real *pair = parameters + TERSOFF_NUMBERS * triplet_of(atom, j, j);
  const bond ij = atom->bonds[j];
  if (ELEMENTS > 1 && ij.length >= pair[TRIPLET_CUTOFF]) return;
  md_real zeta = 0;
  for (int k = 0; k < atom->count; k++) {
    const md_real *p = parameters + TERSOFF_NUMBERS * triplet_of(atom, j, k);
    const bond ik = atom->bonds[k];
    if (k != j && ik.length < p[TRIPLET_CUTOFF]) zeta += crowding_of(p, &ij, &ik).value;
  }

  // Halves, since the neighbour has this bond too.
  const curve f = fade(pair, ij.length), b = bond_order(pair, zeta);
  const md_real repulsion = pair[TERSOFF_A] / 2 * yoke_exp(-pair[TERSOFF_LAMBDA1] * ij.length);
  const md_real attraction = -pair[TERSOFF_B] / 2 * yoke_exp(-pair[TERSOFF_LAMBDA2] * ij.length);
  const md_real energy = repulsion + b.value * attraction;
  const md_real slope =
      -pair[TERSOFF_LAMBDA1] * repulsion - pair[TERSOFF_LAMBDA2] * b.value * attraction;
  add_pair(atom, j, f.value * energy, f.slope * energy + f.value * slope);

  const md_real by_zeta = f.value * attraction * b.slope;
  for (int k = 0; k < atom->count; k++) {
    const md_real *p = parameters + TERSOFF_NUMBERS * triplet_of(atom, j, k);
    const bond ik = atom->bonds[k];
    if (k == j || ik.length >= p[TRIPLET_CUTOFF]) continue;
    const crowding c = crowding_of(p, &ij, &ik);
    const angle_slopes slopes = {by_zeta * c.slopes.by_cosine, by_zeta * c.slopes.by_first,
                                 by_zeta * c.slopes.by_second};
    add_angle(atom, j, k, c.cosine, 0, slopes);
  }
}

YOKE_FUNCTION void add_terms(cluster *atom, const md_real *parameters) {
  for (int j = 0; j < atom->count; j++) add_bond(atom, parameters, j);
}
