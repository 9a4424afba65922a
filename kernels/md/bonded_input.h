// What the kernel function of a bond, angle, dihedral or improper style gets and gives:
//
//   YOKE_FUNCTION void NAME(const md_shape *shape, const md_real *coefficients, md_response *out)
//
// What it does not read of the shape is not computed. The response starts as zeros.
#ifndef MD_BONDED_INPUT_H
#define MD_BONDED_INPUT_H

#include "md/site.h"

typedef struct md_shape {
  md_real length, length2; // from the first atom to the last
  // An angle is from 0 to pi. A dihedral or an improper is from -pi to pi, and 0 where it is cis.
  md_real angle, cosine, sine;
} md_shape;

// The first gives a warning, and the second ends the run.
enum { MD_STRAINED = 1, MD_BROKEN };

typedef struct md_response {
  md_real energy;
  md_real by_length;   // dE/d length, divided by the length
  md_real by_cosine;   // dE/d cosine; of an angle
  md_real by_angle;    // dE/d angle; of a dihedral or an improper
  md_real pair_weight; // of a dihedral's term between its end atoms, which md adds
  int strain;
} md_response;

// LAMMPS' floor for a sine that it divides by.
#define MD_LEAST_SINE ((md_real)0.001)

#endif
