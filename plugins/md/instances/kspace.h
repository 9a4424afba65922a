// The long-range solver: its commands, and its place in a step. All but `name` are collective.
#ifndef MD_INSTANCES_KSPACE_H
#define MD_INSTANCES_KSPACE_H

#include "script/command.h"

// kspace_style and kspace_modify.
extern const md_command md_kspace_commands[];

// "none" without a solver.
const char *md_kspace_name(const md_simulation *simulation);
void md_kspace_destroy(md_simulation *simulation);

// Before a run, also in a rehearsal; after md_pair_prepare.
yoke_status md_kspace_prepare(md_simulation *simulation, const md_words *words);
// Before the pair forces are asked for, and after.
yoke_status md_kspace_begin(md_simulation *simulation);
yoke_status md_kspace_add_forces(md_simulation *simulation);

// Of the latest forces. The first adds nothing unless `sources` has MD_FROM_KSPACE.
yoke_status md_kspace_add_totals(md_simulation *simulation, int sources,
                                 double totals[MD_POTENTIAL_COLUMNS]);
yoke_status md_kspace_add_shares(md_simulation *simulation, const md_words *asker,
                                 yoke_buffer *shares);

#endif
