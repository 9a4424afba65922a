// What the computes share that look at an atom's neighbours.
#ifndef MD_COMPUTE_SHELL_HOST_H
#define MD_COMPUTE_SHELL_HOST_H

#include "per_atom.h"

// For the first four parameters of a kernel that uses FOR_SHELL.
#define LISTS(lists) (lists)->frame, (lists)->sites, (lists)->neighbours, (lists)->counts

yoke_status take_type_range(md_instance *self, md_words *words, type_range *range);

// The instance's `reach` if it has one, else the largest cutoff of the pair style.
yoke_status find_cutoff(md_instance *self, double *cutoff);

// Collective. The atoms' groups, in which kernels can look up whether a ghost is in `group`.
// `copy` starts as NULL.
yoke_status groups_with_ghosts(md_instance *self, uint32_t group, yoke_buffer **copy,
                               yoke_buffer **groups);

// Collective. Fills the rows of a per-atom compute by a kernel that takes the lists, the group, the
// cutoff and the rows.
yoke_status examine_shells(md_instance *self, const char *kernel, yoke_buffer **rows);

#endif
