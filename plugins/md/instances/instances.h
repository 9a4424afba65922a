// The styles that plugins offer, a script's fixes and computes, and the step that calls them.
#ifndef MD_INSTANCES_INSTANCES_H
#define MD_INSTANCES_INSTANCES_H

#include "script/command.h"

// fix, unfix, fix_modify, compute, uncompute and compute_modify.
extern const md_command md_instance_commands[];

// Collective. Sets simulation->instances. `destroy` does nothing where that is NULL, and must come
// after whatever holds an instance of its own.
yoke_status md_instances_create(md_simulation *simulation);
void md_instances_destroy(md_simulation *simulation);

// The simulation that a service is called in.
md_simulation *md_simulation_of(const md_instance *instance);

// NULL where no plugin offers it.
const md_style *md_style_named(const md_simulation *simulation, md_kind kind, const char *name);
// The style that the next word names.
yoke_status md_take_style(const md_simulation *simulation, md_words *words, md_kind kind,
                          const md_style **style);

// Collective. An instance that belongs to the caller, who destroys it in any case. Its style takes
// the words that it knows. A NULL style gives one that only serves to call md's services with.
yoke_status md_instance_create(md_simulation *simulation, const md_style *style, const char *id,
                               const char *group, md_words *words, md_instance **created);
// Accepts NULL.
void md_instance_destroy(md_instance *instance);
// Collective. Does nothing if no command has come since the last time.
yoke_status md_instance_prepare(md_instance *instance);

// The unit of its vector or array, or NULL.
const char *md_instance_table_unit(const md_instance *instance);

// Fixes and computes, in the order of their definition; NULL after the last.
md_instance *md_instance_at(const md_simulation *simulation, md_kind kind, int index);
// NULL where there is none.
md_instance *md_instance_named(const md_simulation *simulation, md_kind kind, const char *id);
// Collective. Defines a compute from the words that follow `compute`, which end with NULL.
yoke_status md_instances_define_compute(md_simulation *simulation, const md_words *origin,
                                        const char *const *words);
// Collective. The sum of the fixes' scalars with this meaning.
yoke_status md_instances_sum_shares(md_simulation *simulation, md_share share, double *sum);
// As md_count_constraints.
yoke_status md_instances_count_constraints(md_simulation *simulation, uint32_t group,
                                           int64_t *count);

// After a command that may have changed anything: results are to be computed anew.
void md_instances_forget(md_simulation *simulation);
// Changes whenever results may have, so that others can keep what they have worked out.
int64_t md_instances_epoch(const md_simulation *simulation);

// All that follow are collective.

// Before a run or a minimisation, also in a rehearsal.
yoke_status md_instances_prepare(md_simulation *simulation, const md_words *words);
// Distributes the atoms, builds lists, computes forces and starts the instances.
yoke_status md_dynamics_start(md_simulation *simulation);
// In its place after a restart: brings back the atoms, their lists and their forces. One that
// `starts` also starts the instances, and has to be followed by one that does not.
yoke_status md_dynamics_resume(md_simulation *simulation, yoke_checkpoint *checkpoint, bool starts);
// Afterwards positions, velocities and forces all belong to model.step. It takes fewer steps if a
// checkpoint falls due. The trajectory does not depend on how a run is cut into calls.
yoke_status md_dynamics_advance(md_simulation *simulation, int64_t steps);
// At a run's last step: sums the energy, which formulas may ask for once the lists are gone.
yoke_status md_dynamics_finish(md_simulation *simulation);
// For a state that no step has led to, such as a frame of `rerun`: calls the fixes' MD_END_STEP.
yoke_status md_dynamics_end_step(md_simulation *simulation);
// For minimisers: the lists and forces of the atoms where they are now, the fixes' included.
yoke_status md_dynamics_evaluate(md_simulation *simulation);

// For checkpoints: the order of the fixes, and the state of all instances with a style.
yoke_status md_instances_keep_order(md_simulation *simulation, yoke_checkpoint *checkpoint);
yoke_status md_instances_keep(md_simulation *simulation, yoke_checkpoint *checkpoint);

// Takes the words after `group NAME dynamic`.
yoke_status md_instances_make_dynamic(md_simulation *simulation, md_words *words, const char *name);
void md_instances_make_static(md_simulation *simulation, uint32_t group);
// Before a group is deleted: refuses if a fix or compute acts on it.
yoke_status md_instances_release_group(md_simulation *simulation, const md_words *words,
                                       uint32_t group);

#endif
