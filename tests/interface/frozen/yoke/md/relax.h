// Coordinates that a fix adds to those of the atoms in a minimisation, such as the box's strains.
// The minimiser moves them along lines, and calls all of this on all ranks together.
#ifndef YOKE_MD_RELAX_H
#define YOKE_MD_RELAX_H

#include <yoke/md/style.h>

enum { MD_MOST_COORDINATES = 6 }; // of one fix

typedef struct md_relaxation {
  size_t struct_size;
  int (*count)(md_instance *self);
  // With the latest forces in hand: what the fix adds to the energy, and the forces on its
  // coordinates, which are minus the derivatives of the whole energy.
  yoke_status (*measure)(md_instance *self, double *energy, double *forces);
  // A line starts where the coordinates are now. Returns the most multiples of `direction` to go.
  double (*begin_line)(md_instance *self, const double *direction);
  // Puts them at `offset` from the line's start. It may move atoms with md_change_box.
  yoke_status (*move)(md_instance *self, const double *offset);
  // They stay where they are now. Returns whether the fix has redefined its energy.
  bool (*end_line)(md_instance *self);
} md_relaxation;

#endif
