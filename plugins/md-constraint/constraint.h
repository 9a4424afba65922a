// What the parts of fix shake and fix rattle share. All that return a status are collective.
#ifndef MD_CONSTRAINT_H
#define MD_CONSTRAINT_H

#include <yoke/md_style.h>

#include "md-constraint/shared.h"

extern const md_style fix_rattle, fix_shake;

// Flags by type, from 1.
typedef struct type_flags {
  bool *atoms, *bonds, *angles;
} type_flags;

// The state of either fix.
typedef struct constraints {
  double tolerance, stiffness;
  int64_t iterations, report_every;
  type_flags chosen; // by the command
  type_flags held;   // by some cluster; without `atoms`
  bool warned;       // of too few iterations

  yoke_program *listing, *solver;
  yoke_buffer *member_ids, *term_types; // arrays of the atoms
  yoke_buffer *members, *leads, *starts, *clusters;
  yoke_buffer *lengths, *cosines; // at rest, by type
  yoke_buffer *bodies, *notes, *tallies;
  md_total *sums, *count;
} constraints;

static inline int term_types(md_instance *self, int kind) {
  return md_state_of(self)->topology->terms[kind].types;
}

static inline bool is_rattle(const md_instance *self) { return self->style->at[MD_FINISH_STEP]; }

static inline const char *method_of(const md_instance *self) {
  return is_rattle(self) ? "RATTLE" : "SHAKE";
}

// selection.c
// Takes the words after the three numbers.
yoke_status take_selection(md_instance *self, md_words *words);
yoke_status make_type_flags(md_instance *self, type_flags *flags);
void free_type_flags(type_flags *flags);

// clusters.c
// Fills the atoms' arrays. Clusters then stay as they are, whatever happens to groups and types.
yoke_status find_clusters(md_instance *self);

// census.c
// Prints how many clusters there are, and sets `held`.
yoke_status take_census(md_instance *self);
// Fills `lengths` and `cosines`.
yoke_status load_rest_shapes(md_instance *self);

// listing.c
yoke_status create_listing(md_instance *self);
md_hook list_clusters;
yoke_status count_constraints(md_instance *self, uint32_t group, int64_t *count);

// solver.c
// `kicks` is the number of half kicks that the atoms get before the drift, or before the step ends.
yoke_status add_constraint_forces(md_instance *self, int kicks);
yoke_status correct_velocities(md_instance *self, int kicks);
yoke_status correct_positions(md_instance *self);
yoke_status add_restraint_forces(md_instance *self);
yoke_status tally_shapes(md_instance *self);

// statistics.c
yoke_status print_statistics(md_instance *self);

// trouble.c
yoke_status clear_trouble(md_instance *self);
md_hook report_trouble;

#endif
