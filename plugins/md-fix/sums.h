// A total that starts with a force, and the results that are read from it.
#ifndef MD_FIX_SUMS_H
#define MD_FIX_SUMS_H

#include "fix.h"

// The first member of the state of a fix that uses the callbacks below.
typedef struct force_sums {
  yoke_program *program;
  md_total *total;
  double values[VIRIAL_SUMS];
} force_sums;

// Declares the force as the fix's vector and, if it has a share of it, the energy as its scalar.
yoke_status make_force_sums(md_instance *self, int columns);
yoke_status summed_force(md_instance *self, const double **force);
yoke_status summed_energy(md_instance *self, double *energy);
yoke_status summed_virial(md_instance *self, double virial[6]);

// For a fix whose only result is its energy.
yoke_status make_energy_sum(md_instance *self, md_total **energy);

#endif
