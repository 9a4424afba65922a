// What the computes share that compare each atom with its own past.
#ifndef MD_COMPUTE_ORIGINS_H
#define MD_COMPUTE_ORIGINS_H

#include "compute.h"

// Origins date from the compute's definition, or for a later atom from the next `prepare`.
// Places are unwrapped, so neither wrapping nor a flip of the box disturbs them.
typedef struct origins {
  yoke_program *program;
  yoke_buffer *rows;
  bool from_centre; // places count from the group's centre of mass
} origins;

// Collective. Both make what is still missing, and set the origins of the atoms that have none.
yoke_status note_places(md_instance *self, origins *past);
yoke_status note_velocities(md_instance *self, origins *past);

// Collective.
yoke_status find_reference_point(md_instance *self, const origins *past, reference_point *from);

// The arguments from which a kernel finds places.
#define PLACES_OF(atoms, from)                                                                     \
  YOKE_VALUE(reference_point, from), YOKE_IN((atoms)->box), YOKE_IN((atoms)->position),            \
      YOKE_IN((atoms)->image)

// A vector of the group's means along x, y and z, and their sum.
typedef struct axis_means {
  md_total *sums;
  double values[4];
} axis_means;

yoke_status axis_means_create(md_instance *self, axis_means *means, const char *unit);
// Collective. Of the latest launch for `sums`.
yoke_status axis_means_read(axis_means *means, const double **values);

#endif
