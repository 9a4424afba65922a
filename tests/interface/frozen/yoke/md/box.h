// The simulation box, in LAMMPS' terms: edges (lx, 0, 0), (xy, ly, 0) and (xz, yz, lz) from `low`.
#ifndef YOKE_MD_BOX_H
#define YOKE_MD_BOX_H

#include <stdbool.h>

typedef enum md_face {
  MD_PERIODIC,      // p
  MD_FIXED,         // f: atoms that cross it are lost
  MD_SHRINKS,       // s: follows the outermost atom
  MD_SHRINKS_TO_MIN // m: the same, but never inside where it began
} md_face;

// Styles copy it and hand it back, so it cannot grow.
typedef struct md_box {
  md_face faces[3][2]; // [axis][low, high]
  double low[3], high[3];
  double xy, xz, yz;
  bool triclinic;
  bool planar;                                   // dimension 2
  double margin[3], first_low[3], first_high[3]; // for shrink-wrapping
} md_box;

static inline int md_box_dimension(const md_box *box) { return box->planar ? 2 : 3; }

static inline bool md_box_is_periodic(const md_box *box, int axis) {
  return box->faces[axis][0] == MD_PERIODIC;
}

static inline double md_box_length(const md_box *box, int axis) {
  return box->high[axis] - box->low[axis];
}

// The area of a planar box.
static inline double md_box_volume(const md_box *box) {
  return md_box_length(box, 0) * md_box_length(box, 1) * (box->planar ? 1 : md_box_length(box, 2));
}

#endif
