// Moves atoms through time, on the device. All functions but `destroy` are collective.
// `compile`, `start` and `advance` open timing regions of their own.
#ifndef MD_ENGINE_ENGINE_H
#define MD_ENGINE_ENGINE_H

#include "engine/atoms.h"
#include "model/model.h"

typedef struct md_engine md_engine;

typedef struct md_engine_options {
  bool double_precision;
  bool ghost_images; // periodic images go through the halo even where a rank could do without
} md_engine_options;

// Sums over all ranks. Tensors are in the order xx, yy, zz, xy, xz, yz.
typedef struct md_pair_totals {
  double energy, virial[6]; // without tail corrections
} md_pair_totals;

typedef struct md_atom_totals {
  double mass, mvv[6]; // sums of m and of m v v, not yet converted to energy
  double force_squared, largest_force_component;
} md_atom_totals;

// Of the latest start and the steps since. The counts of atoms and neighbours are this rank's.
typedef struct md_statistics {
  int64_t builds, dangerous_builds;
  int64_t ghosts;
  int rank_grid[3];
} md_statistics;

// Publishes the engine's buffers and offers the interface of <yoke/md.h>. `atoms` must outlive it.
yoke_status md_engine_create(md_atoms *atoms, md_engine_options options, md_engine **created);
void md_engine_destroy(md_engine *engine);

// Builds the kernels that a run of this model needs, and nothing else: for `yoke check`.
yoke_status md_engine_compile(md_engine *engine, const md_model *model);

// Wraps the atoms into the box, shrinks the box onto them and drops or reports lost ones.
yoke_status md_engine_wrap(md_engine *engine, md_model *model);

// Begins a run: wraps, distributes the atoms, builds lists and computes forces. `model` and the
// atoms must be left to the engine for as long as `advance` is called.
yoke_status md_engine_start(md_engine *engine, md_model *model);

// Afterwards positions, velocities and forces all belong to model->step. The trajectory does not
// depend on how a run is cut into calls. Feeds the progress line of a run from step `first` to
// step `last`.
yoke_status md_engine_advance(md_engine *engine, int64_t steps, int64_t first, int64_t last);

// Of the state that `start` or `advance` left. It costs about a step, so ask only when needed.
yoke_status md_engine_pair_totals(md_engine *engine, md_pair_totals *totals);
// Of the atoms as they are, also between runs.
yoke_status md_engine_atom_totals(md_engine *engine, const md_model *model, md_atom_totals *totals);

md_statistics md_engine_statistics(const md_engine *engine);

#endif
