// Keeps atoms, ghosts and lists on the device, and moves the atoms as it is told. All functions
// that return a status are collective. `compile`, `start` and `follow_atoms` open timing regions.
#ifndef MD_ENGINE_ENGINE_H
#define MD_ENGINE_ENGINE_H

#include "engine/atoms.h"
#include "model/model.h"

typedef struct md_engine md_engine;
struct md_pair_selection; // of kernels/md/shared.h
struct md_bounds;         // likewise

typedef struct md_engine_options {
  bool double_precision; // of the sites that other stages see
  bool ghost_images;     // periodic images go through the halo even where a rank could do without
  bool overlap;          // ghosts travel while the pair forces of the interior are found
} md_engine_options;

// Sums over all ranks. Tensors are in the order xx, yy, zz, xy, xz, yz.
typedef struct md_atom_totals {
  double mass, force_squared, largest_force_component;
} md_atom_totals;

typedef struct md_group_sums {
  double tensor[6], mvv; // of m v v and m v . v
  int64_t count;
} md_group_sums;

// Of the latest start and the steps since. The counts of atoms and neighbours are this rank's.
typedef struct md_statistics {
  int64_t builds, dangerous_builds;
  int64_t ghosts;
  int rank_grid[3]; // zeros where the subdomains form no grid
} md_statistics;

// Publishes the engine's buffers and offers the interface of <yoke/md.h>. `atoms` must outlive it.
yoke_status md_engine_create(md_atoms *atoms, md_engine_options options, md_engine **created);
void md_engine_destroy(md_engine *engine);

// Builds the kernels that a run of this model needs, and nothing else: for `yoke check`.
yoke_status md_engine_compile(md_engine *engine, const md_model *model);

// Wraps the atoms into the box, shrinks the box onto them and drops or reports lost ones.
yoke_status md_engine_wrap(md_engine *engine, md_model *model);

// Between runs, once a command may have changed the model: lets kernels see its masses and box.
yoke_status md_engine_attend(md_engine *engine, md_model *model);

// Local. The subdomains that a balance has left, one for each rank, or NULL while the engine cuts
// equal bricks. They are all that a checkpoint has to keep of balancing, for as many ranks.
const struct md_bounds *md_engine_balanced_subdomains(const md_engine *engine);
// Local. Copies such subdomains, which must tile the unit cube, or takes NULL. Within a run, a
// rebuild must follow at once; atoms go to their new ranks then.
void md_engine_set_subdomains(md_engine *engine, const struct md_bounds *subdomains);

// Begins a run: wraps and distributes the atoms, and builds lists. Forces are to follow. `model`
// and the atoms must be left to the engine until the run ends.
yoke_status md_engine_start(md_engine *engine, md_model *model);
// After the atoms have moved: makes their sites, and rebuilds the lists or has the ghosts follow.
// Unless the model hears of rebuilds, that may be put off, and `rebuilds` is then false.
yoke_status md_engine_follow_atoms(md_engine *engine, bool *rebuilds);
void md_engine_demand_rebuild(md_engine *engine);

// These are put off, as <yoke/md/motion.h> describes. The pair forces add to those that have been
// stored since `start` or `follow_atoms`, which begin as zeros.
void md_engine_add_pair_forces(md_engine *engine);
yoke_status md_engine_kick(md_engine *engine, uint32_t group);
yoke_status md_engine_drift(md_engine *engine, uint32_t group);
yoke_status md_engine_scale_velocities(md_engine *engine, uint32_t group, const double matrix[6]);
yoke_status md_engine_change_box(md_engine *engine, const md_box *box, uint32_t group);

// Carries out all that was put off. It must come before any look at the atoms' buffers.
yoke_status md_engine_settle(md_engine *engine);
// The part of that which must come before any look at the sites or the lists.
yoke_status md_engine_update_ghosts(md_engine *engine);
// After a change of the model's timestep within a run. Settle before that change.
yoke_status md_engine_follow_timestep(md_engine *engine);
// Settles, reports forces that are not finite, and leaves all as other stages may look at it.
yoke_status md_engine_pause(md_engine *engine);

// Where pair forces are due, their kernel does this sum too.
yoke_status md_engine_sum_mvv(md_engine *engine, uint32_t group, double *sum);
yoke_status md_engine_sum_group(md_engine *engine, uint32_t group, md_group_sums *sums);
yoke_status md_engine_atom_totals(md_engine *engine, const md_model *model, md_atom_totals *totals);

// Of the latest sites. Each costs about a step, so ask only when needed. `coulomb` gets the part
// of the energy that is between charges.
yoke_status md_engine_pair_totals(md_engine *engine, double totals[MD_POTENTIAL_COLUMNS],
                                  double *coulomb);
yoke_status md_engine_pair_shares(md_engine *engine, bool counts_pairs, yoke_buffer *shares);
// As md_sum_between.
yoke_status md_engine_sum_between(md_engine *engine, const struct md_pair_selection *wanted,
                                  double sums[MD_BETWEEN_COLUMNS], double *coulomb);

// What <yoke/md/atoms.h> gives to styles.
const md_atom_buffers *md_engine_show_atoms(md_engine *engine);
const md_list_arguments *md_engine_show_lists(md_engine *engine);
yoke_status md_engine_fill_halo(md_engine *engine, yoke_buffer *array);
yoke_status md_engine_fold_halo(md_engine *engine, yoke_buffer *sums);

// For checkpoints, which need a paused engine. `load_atoms` fills the arrays that exist so far, as
// between runs, and `check_arrays` refuses a checkpoint that has others. `resume` takes the place
// of `start`; once forces have been added, `resume_forces` replaces them by the checkpoint's.
yoke_status md_engine_save(md_engine *engine, yoke_checkpoint *checkpoint);
yoke_status md_engine_load_atoms(md_engine *engine, yoke_checkpoint *checkpoint);
yoke_status md_engine_check_arrays(md_engine *engine, yoke_checkpoint *checkpoint);
yoke_status md_engine_resume(md_engine *engine, md_model *model, yoke_checkpoint *checkpoint);
yoke_status md_engine_resume_forces(md_engine *engine, yoke_checkpoint *checkpoint);

md_statistics md_engine_statistics(const md_engine *engine);
// The distance within which the lists hold all pairs.
double md_engine_reach(const md_engine *engine);
// Changes whenever the sites do.
int64_t md_engine_evaluations(const md_engine *engine);

// Builds `file` from md's kernel files and `sources`, which replace those of the same name, with
// the run's constants and `constants`. Either list is NULL or ends with a NULL name.
yoke_status md_build_program(yoke_stage *stage, const md_model *model, const char *file,
                             const yoke_source *sources, const yoke_constant *constants,
                             yoke_program **program);
// Each makes its values the whole contents of a buffer; the second as md_real.
yoke_status md_fill_buffer(yoke_buffer *buffer, const void *values, size_t bytes);
yoke_status md_fill_reals(yoke_buffer *buffer, const double *values, int64_t count,
                          bool double_precision);

#endif
