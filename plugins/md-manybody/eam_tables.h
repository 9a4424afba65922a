// The functions of an embedded-atom potential, sampled on two even grids that start at zero.
#ifndef MD_MANYBODY_EAM_TABLES_H
#define MD_MANYBODY_EAM_TABLES_H

#include "elements.h"

typedef struct eam_grid {
  int64_t count;
  double step;
} eam_grid;

typedef struct eam_tables {
  eam_grid densities, distances;
  double cutoff, largest_density;
  int elements;
  bool mutual; // a density also depends on the element that receives it
  double masses[MOST_ELEMENTS];
  double *samples; // of all the functions, one after the other
} eam_tables;

// Where each function's samples start, and how many there are in all.
int64_t eam_embedding_at(const eam_tables *tables, int element);
int64_t eam_density_at(const eam_tables *tables, int giver, int receiver);
int64_t eam_pair_at(const eam_tables *tables, int first, int second);
int64_t eam_sample_count(const eam_tables *tables);

// Makes `samples`, for the caller to free, once the rest is set. Refuses too many.
yoke_status eam_tables_allocate(eam_tables *tables, const md_words *origin);

// Puts several tables of one element each on common grids, as LAMMPS does with `pair_style eam`.
// Their pair functions hold effective charges.
yoke_status eam_tables_merge(const eam_tables *singles, int count, const md_words *origin,
                             eam_tables *merged);

// Four coefficients for each sample: the cubic of the interval that it starts.
void eam_tables_interpolate(const eam_tables *tables, double *cubics);

#endif
