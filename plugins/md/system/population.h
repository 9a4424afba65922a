// Adds atoms to the system and takes them out, and numbers them across ranks.
#ifndef MD_SYSTEM_POPULATION_H
#define MD_SYSTEM_POPULATION_H

#include "script/command.h"

// Ids stay within what a double, and so a formula, holds exactly.
#define MD_MAX_ID (INT64_C(1) << 53)

// One atom on its way into the system.
typedef struct md_atom {
  double position[3], velocity[3], charge;
  int64_t id, molecule;
  int32_t type, image[3];
  uint32_t groups;
} md_atom;

md_atom md_atom_get(const md_host_atoms *atoms, int64_t row);
void md_atom_put(const md_host_atoms *atoms, int64_t row, const md_atom *atom);

// The items first to end - 1.
typedef struct md_span {
  int64_t first, end;
} md_span;

// This rank's even share of `count` items.
md_span md_share_of(const yoke_comm *comm, int64_t count);

// All that follow are collective.

// The sums of `own` over the ranks before this one, and over all.
yoke_status md_count_across(md_simulation *simulation, int64_t own, int64_t *before,
                            int64_t *total);

// Refuses about `added` more atoms if the job could never hold them.
yoke_status md_population_admit(md_simulation *simulation, const md_words *words, double added);
// 0 if there are no atoms.
yoke_status md_population_largest_id(md_simulation *simulation, int64_t *largest);
yoke_status md_population_largest_molecule(md_simulation *simulation, int64_t *largest);
// Adds `own` atoms on this rank, for the caller to fill in. They are the last rows of `atoms`.
yoke_status md_population_grow(md_simulation *simulation, int64_t own, md_host_atoms *atoms);
// The same, but the atoms are at rest in the group `all`, with new ids in the order of the ranks.
yoke_status md_population_create(md_simulation *simulation, int64_t own, md_host_atoms *atoms);
// Drops the atoms whose rows are marked.
yoke_status md_population_remove(md_simulation *simulation, const bool *doomed);

// Wraps the atoms along the periodic axes, and moves shrink-wrapped faces to them. Atoms beyond a
// fixed face stay, until a run meets them. Does nothing in a rehearsal.
yoke_status md_population_settle(md_simulation *simulation);

#endif
