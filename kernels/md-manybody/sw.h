// F. H. Stillinger and T. A. Weber, Phys. Rev. B 31, 5262 (1985).
#include <yoke/kernel.h>

#include "md-manybody/bonds.h"

typedef struct decay {
  md_real value, rate; // the slope is their product
} decay;

// exp(length / (r - a sigma)), for r below the cutoff.
YOKE_FUNCTION decay decay_of(const md_real *p, md_real length, md_real r) {
  const md_real inverse = yoke_fast_reciprocal(r - p[SW_RANGE]);
  const decay d = {yoke_exp(length * inverse), -length * inverse * inverse};
  return d;
}

// Half, since the neighbour has this bond too.
YOKE_FUNCTION void add_two_body(cluster *atom, const md_real *p, int j) {
  const md_real r = atom->bonds[j].length, log_r = yoke_log(r);
  const md_real repulsion = p[SW_REPULSION] * yoke_exp(-p[SW_P] * log_r);
  const md_real attraction = p[SW_ATTRACTION] * yoke_exp(-p[SW_Q] * log_r);
  const decay d = decay_of(p, p[SW_SIGMA], r);
  const md_real power_slope =
      (p[SW_Q] * attraction - p[SW_P] * repulsion) * yoke_fast_reciprocal(r);
  const md_real energy = (repulsion - attraction) * d.value / 2;
  add_pair(atom, j, energy, power_slope * d.value / 2 + energy * d.rate);
}

YOKE_FUNCTION void add_terms(cluster *atom, const md_real *parameters) {
  for (int j = 0; j < atom->count; j++) {
    const md_real *first = parameters + SW_NUMBERS * triplet_of(atom, j, j);
    const bond ij = atom->bonds[j];
    if (ij.length >= first[TRIPLET_CUTOFF]) continue;
    add_two_body(atom, first, j);
    const decay of_j = decay_of(first, first[SW_DECAY], ij.length);
    for (int k = j + 1; k < atom->count; k++) {
      const md_real *second = parameters + SW_NUMBERS * triplet_of(atom, k, k);
      const md_real *p = parameters + SW_NUMBERS * triplet_of(atom, j, k);
      const bond ik = atom->bonds[k];
      if (ik.length >= second[TRIPLET_CUTOFF]) continue;
      const decay of_k = decay_of(second, second[SW_DECAY], ik.length);
      const md_real cosine = dot(ij.direction, ik.direction), x = cosine - p[SW_COSINE];
      const md_real scale = p[SW_STRENGTH] * of_j.value * of_k.value, energy = scale * x * x;
      const angle_slopes slopes = {2 * scale * x, energy * of_j.rate, energy * of_k.rate};
      add_angle(atom, j, k, cosine, energy, slopes);
    }
  }
}
