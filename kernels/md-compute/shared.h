// What the host and the kernels of md-compute agree on.
#ifndef MD_COMPUTE_SHARED_H
#define MD_COMPUTE_SHARED_H

// Of a symmetric or an upper-triangular matrix.
enum { XX, YY, ZZ, XY, XZ, YZ, COMPONENTS };

// An atom's potentials are its virial, then its energy.
enum { ATOM_ENERGY = COMPONENTS, ATOM_POTENTIALS };

// Places are measured from it.
typedef struct reference_point {
  double at[3];
} reference_point;

// An origin is a vector, then 1 if it has been set.
enum { ORIGIN_IS_SET = 3, ORIGIN_COLUMNS };

// Sums along three axes, then the atoms.
enum { SUMMED_ATOMS = 3, AXIS_SUMS };

// The convected flux along three axes, then the virial's.
enum { VIRIAL_FLUX = 3, FLUX_SUMS = 6 };

// What a reduction makes of each value. A minimum is the maximum of the negatives.
typedef struct reduction_term {
  int32_t squares, absolute, negates; // flags
} reduction_term;

// Inclusive, from 1.
typedef struct type_range {
  int32_t first, last;
} type_range;

typedef struct type_pair {
  type_range centres, partners;
} type_pair;

// A pair of types has these counters, and then one for each bin.
enum { RDF_CENTRES, RDF_PARTNERS, RDF_BOTH, RDF_FIRST_BIN };

// A team counts for `stretch` atoms, in `window` of the counters.
typedef struct rdf_plan {
  int64_t atoms;
  double cutoff;
  int32_t pairs, bins, stretch, window;
} rdf_plan;

// With its axes, centro/atom has the parameter and three vectors.
enum { CENTRO_WITH_AXES = 10 };

#define GROUP_ALL 1U

#endif
