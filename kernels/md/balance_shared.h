// What the kernels of load balancing share with the host.
#ifndef MD_BALANCE_SHARED_H
#define MD_BALANCE_SHARED_H

#include "md/shared.h"

// A mark is a coordinate along a box edge, as an integer. Cuts lie on marks, so that comparing
// marks gives the same as comparing fractions.
enum { MD_MARKS_PER_EDGE = 1 << 30, MD_BALANCE_BINS = 256 };
// An item takes this many atoms. They mostly share a bin, which then costs one atomic.
enum { MD_ATOMS_PER_ITEM = 16 };

typedef struct md_census {
  md_map to_fractions;
  int64_t atoms;
  double units_per_weight; // loads are integers, so their sums depend on no order
  int32_t periodic[3];
} md_census;

typedef struct md_group_weights {
  double factors[32]; // for each group's bit
} md_group_weights;

// A piece of the box that is to be cut in two. An atom knows its piece by the first part in it.
typedef struct md_cut_search {
  int32_t slot; // among the pieces that are being cut, or MD_NOWHERE
  int32_t axis, low, end, bin_width;
  int32_t cut, upper_piece;
} md_cut_search;

#endif
