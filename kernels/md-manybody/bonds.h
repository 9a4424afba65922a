// An atom's bonds, to the neighbours within a three-body cutoff, and the terms that are made of
// them.
//
// An atom's terms also push its neighbours. It gathers those pushes bond by bond, and then adds
// them to the neighbours in fixed point, where the order of the sums makes no difference. With
// SHARES, the same code deals out virial and energy instead, in equal parts to the atoms of each
// term.
#ifndef MD_MANYBODY_BONDS_H
#define MD_MANYBODY_BONDS_H

#include <yoke/kernel.h>

#include "md-manybody/shared.h"
#include "md/neighbours.h"

#ifndef SHARES
#define SHARES 0
#endif
#ifndef ELEMENTS
#define ELEMENTS 1
#endif

enum { SUMS = SHARES ? (int)MD_PAIR_SUMS : 3 };

typedef struct YOKE_ALIGNED(16) bond {
  md_vector direction; // from the atom to the neighbour
  md_real length;
} bond;

typedef struct account {
  md_real sums[SUMS];
} account;

// A bond is known by its index here.
typedef struct cluster {
  bond *bonds;
  account *accounts;
  int32_t *elements;
  int count, element;
  account own;
} cluster;

YOKE_FUNCTION md_real dot(md_vector a, md_vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

YOKE_FUNCTION md_vector combine(md_real s, md_vector a, md_real t, md_vector b) {
  const md_vector sum = {s * a.x + t * b.x, s * a.y + t * b.y, s * a.z + t * b.z};
  return sum;
}

// The row of the parameter table for the atom with the neighbours of two bonds.
YOKE_FUNCTION int triplet_of(const cluster *atom, int j, int k) {
  if (ELEMENTS == 1) return 0;
  return (atom->element * ELEMENTS + atom->elements[j]) * ELEMENTS + atom->elements[k];
}

// What a term's gradient by one bond means: a force, or `weight` times a virial.
YOKE_FUNCTION void enter(account *to, md_real weight, const bond *along, md_vector gradient) {
  md_real *sums = to->sums;
#if SHARES
  const md_vector r = combine(-weight * along->length, along->direction, 0, gradient);
  sums[MD_XX] += r.x * gradient.x, sums[MD_YY] += r.y * gradient.y, sums[MD_ZZ] += r.z * gradient.z;
  sums[MD_XY] += r.x * gradient.y, sums[MD_XZ] += r.x * gradient.z, sums[MD_YZ] += r.y * gradient.z;
#else
  (void)weight, (void)along;
  sums[0] -= gradient.x, sums[1] -= gradient.y, sums[2] -= gradient.z;
#endif
}

// A term of bond j alone, and its slope by the length.
YOKE_FUNCTION void add_pair(cluster *atom, int j, md_real energy, md_real slope) {
  const bond *ij = &atom->bonds[j];
  const md_vector gradient = {slope * ij->direction.x, slope * ij->direction.y,
                              slope * ij->direction.z};
  enter(&atom->accounts[j], 0.5f, ij, gradient);
  if (!SHARES) return;
  enter(&atom->own, 0.5f, ij, gradient);
  atom->accounts[j].sums[SUMS - 1] += energy / 2;
  atom->own.sums[SUMS - 1] += energy / 2;
}

typedef struct angle_slopes {
  md_real by_cosine, by_first, by_second; // the latter two by the bonds' lengths
} angle_slopes;

// A term of the bonds j and k, and of the cosine between them.
YOKE_FUNCTION void add_angle(cluster *atom, int j, int k, md_real cosine, md_real energy,
                             angle_slopes slopes) {
  const bond ij = atom->bonds[j], ik = atom->bonds[k];
  const md_real turn_j = slopes.by_cosine * yoke_fast_reciprocal(ij.length);
  const md_real turn_k = slopes.by_cosine * yoke_fast_reciprocal(ik.length);
  const md_vector by_j =
      combine(slopes.by_first - turn_j * cosine, ij.direction, turn_j, ik.direction);
  const md_vector by_k =
      combine(slopes.by_second - turn_k * cosine, ik.direction, turn_k, ij.direction);
  if (!SHARES) {
    enter(&atom->accounts[j], 1, &ij, by_j);
    enter(&atom->accounts[k], 1, &ik, by_k);
    return;
  }
  account third = {{0}};
  enter(&third, (md_real)(1.0 / 3), &ij, by_j);
  enter(&third, (md_real)(1.0 / 3), &ik, by_k);
  third.sums[SUMS - 1] = energy / 3;
  YOKE_UNROLL
  for (int c = 0; c < SUMS; c++) {
    atom->accounts[j].sums[c] += third.sums[c];
    atom->accounts[k].sums[c] += third.sums[c];
    atom->own.sums[c] += third.sums[c];
  }
}

#endif
