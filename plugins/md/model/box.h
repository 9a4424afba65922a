// The simulation box, in LAMMPS' terms: edges (lx, 0, 0), (xy, ly, 0) and (xz, yz, lz) from `low`.
#ifndef MD_MODEL_BOX_H
#define MD_MODEL_BOX_H

#include <stdbool.h>
#include <stdint.h>

typedef enum md_face {
  MD_PERIODIC,      // p
  MD_FIXED,         // f: atoms that cross it are lost
  MD_SHRINKS,       // s: follows the outermost atom
  MD_SHRINKS_TO_MIN // m: the same, but never inside where it began
} md_face;

typedef struct md_box {
  md_face faces[3][2]; // [axis][low, high]
  double low[3], high[3];
  double xy, xz, yz;
  bool triclinic;
  // Set by md_box_establish, for shrink-wrapping.
  double margin[3], first_low[3], first_high[3];
} md_box;

// Call once the bounds of a new box are set. It moves shrink-wrapped faces out by their margin.
void md_box_establish(md_box *box);

// Moves the shrink-wrapped faces to the atoms' extent, given in fractions of the edges.
void md_box_shrink(md_box *box, const double lowest[3], const double highest[3]);

bool md_box_is_periodic(const md_box *box, int axis);
bool md_box_shrinks(const md_box *box);
double md_box_volume(const md_box *box);

// edges[k] is the k-th edge vector.
void md_box_edges(const md_box *box, double edges[3][3]);
// The distance between the two faces of each axis.
void md_box_widths(const md_box *box, double widths[3]);

void md_box_to_fractions(const md_box *box, const double position[3], double fractions[3]);
void md_box_from_fractions(const md_box *box, const double fractions[3], double position[3]);

// Moves a finite position into the box along the periodic axes, and counts that in `image`.
void md_box_wrap(const md_box *box, double position[3], int32_t image[3]);
void md_box_unwrap(const md_box *box, const double position[3], const int32_t image[3],
                   double unwrapped[3]);

#endif
