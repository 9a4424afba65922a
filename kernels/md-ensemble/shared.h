// What the host and the kernels of md-ensemble agree on.
#ifndef MD_ENSEMBLE_SHARED_H
#define MD_ENSEMBLE_SHARED_H

// Of a symmetric or an upper-triangular matrix.
enum { XX, YY, ZZ, XY, XZ, YZ, COMPONENTS };

typedef struct upper_matrix {
  double at[COMPONENTS];
} upper_matrix;

// A place in the box is given in fractions of the edges: `inverse` times its offset from `low`.
typedef struct box_frame {
  double low[3];
  upper_matrix inverse;
} box_frame;

// The streaming velocity is `uniform` + `gradient` times the place, or else all of the velocity.
typedef struct flow {
  double uniform[3];
  upper_matrix gradient;
  int32_t takes_all[3];
} flow;

// The six sums of m v v, then the atoms.
enum { THERMAL_ATOMS = COMPONENTS, THERMAL_SUMS };

// A bin's momentum along three axes, then these.
enum { BIN_MASS = 3, BIN_MVV, BIN_ATOMS, BIN_SUMS };

typedef struct bin_grid {
  int32_t counts[3], periodic[3];
} bin_grid;

// The integers that stand for one unit of each sum.
typedef struct bin_scales {
  double at[BIN_SUMS];
} bin_scales;

typedef struct heat_bath {
  uint64_t seed;
  int64_t step;
  double temperature;
  double noise;    // the square of the random force's range, per friction and temperature
  double shift[3]; // taken off every random force
  uint32_t group;
  int32_t dimension;
  int32_t per_atom, biased, tallies; // flags
} heat_bath;

// What a flip adds to each tilt, in whole edges.
typedef struct box_flip {
  int32_t xy, xz, yz;
} box_flip;

#endif
