// What Ewald's sum and PPPM have in common. All functions that return a status are collective.
#ifndef MD_KSPACE_SOLVER_H
#define MD_KSPACE_SOLVER_H

#include <yoke/md_style.h>

#include "md-kspace/shared.h"

extern const yoke_source md_kspace_kernels[];
extern const md_style kspace_ewald, kspace_pppm;

// Both styles' states start with this.
typedef struct solver {
  // As the script has it. 0 leaves a choice to the solver.
  double relative_accuracy, absolute_accuracy, given_g;
  double slab_factor;
  bool rests; // kspace_modify compute no
  int order;
  int32_t given_mesh[3], given_turns[3];

  // As of `prepare`.
  double accuracy; // the RMS error of a force
  double cutoff, g_ewald;
  double atoms, net_charge, squared_charges, largest_charge;
  bool has_warned;

  kspace_cell cell; // of the latest forces
  yoke_program *corrections;
  md_total *moment_sums, *largest;
  yoke_buffer *moments;
} solver;

// A rank's own rows of an array of the atoms, which may have a halo.
#define OF_ATOMS(atoms, array, access) YOKE_ROWS((atoms)->array, access, 0, (atoms)->count)

// solver.c
yoke_status solver_create(md_instance *self, md_words *words);
yoke_status solver_modify(md_instance *self, md_words *words);
// Checks the system, sums its charges, and chooses the g_ewald that makes the pairs accurate.
yoke_status solver_prepare(md_instance *self);
// After a restart, `prepare` has summed the charges in another order, or those of fewer atoms.
yoke_status solver_keep(md_instance *self, yoke_checkpoint *checkpoint);
// Brings `cell` up to date. True if that has changed it.
bool solver_follow_box(md_instance *self);
// The length of an edge of the cell.
double solver_edge(const kspace_cell *cell, int axis);
// The RMS error of a force is this, times the root of the integral over all space of the squared
// error between two unit charges.
double solver_error_scale(const solver *own);
// Kolafa and Perram's estimate of what the pairs' cutoff costs.
double solver_pair_error(const solver *own, double g_ewald);
// Prints the choices. `size` describes the mesh or the waves.
void solver_report(md_instance *self, const char *size, double wave_error);

// corrections.c
yoke_status solver_sum_charges(md_instance *self);
yoke_status solver_correct_forces(md_instance *self, const md_atom_buffers *atoms);
yoke_status solver_correct_totals(md_instance *self, double totals[MD_POTENTIAL_COLUMNS]);
yoke_status solver_correct_shares(md_instance *self, const md_atom_buffers *atoms,
                                  yoke_buffer *shares);

#endif
