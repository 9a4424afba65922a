// What the host and the kernel of pair_style zbl share.
#ifndef MD_PAIR_ZBL_SHARED_H
#define MD_PAIR_ZBL_SHARED_H

// The universal screening function of Ziegler, Biersack and Littmark: sum of WEIGHT exp(-RATE x).
enum { ZBL_TERMS = 4 };
#define ZBL_WEIGHTS 0.02817, 0.28022, 0.50986, 0.18175
#define ZBL_RATES 0.20162, 0.40290, 0.94229, 3.19980

// With t = max(r - INNER, 0) and x = SCREENING r, the energy is
// CHARGES screening(x) / r + A t^3 / 3 + B t^4 / 4 + C.
enum { ZBL_CHARGES, ZBL_SCREENING, ZBL_INNER, ZBL_A, ZBL_B, ZBL_C, ZBL_COEFFICIENTS };

#endif
