// What the files of this folder share to run kernels. All that return a status are collective.
#ifndef MD_VALUES_DEVICE_H
#define MD_VALUES_DEVICE_H

#include "instances/instances.h"
#include "md/values.h"
#include "script/state.h"
#include "system/region.h"

static inline md_values *md_values_of(const md_simulation *simulation) {
  return &simulation->script->values;
}

// Builds one of md's kernel files, or else `generated`. A rehearsal does so only for `yoke check`.
yoke_status md_values_build(md_simulation *simulation, const char *file, const char *generated,
                            yoke_program **program);
// Readies the helper, the program and the totals.
yoke_status md_values_prepare(md_simulation *simulation, const md_words *words);
// The same, and then the atoms. Not in a rehearsal.
yoke_status md_values_atoms(md_simulation *simulation, const md_words *words,
                            const md_atom_buffers **atoms);

// Zeroed memory that ends with `owner`, or NULL. So does whatever `*extra` points to by then.
void *md_values_hold(md_instance *owner, size_t bytes, void ***extra);

// The atoms' `groups`, with zeros for those outside the region, which may be NULL.
yoke_status md_region_groups(md_simulation *simulation, const md_words *words,
                             const md_region *region, yoke_buffer **groups);
yoke_status md_zone_region(md_zone *zone, const md_region **region);
// Leaves them in md_values' `measures`. Not in a rehearsal.
yoke_status md_measure_members(md_simulation *simulation, const md_words *words, uint32_t group,
                               const md_region *region, int sets);

// The value of the atom with this id. Not in a rehearsal.
yoke_status md_pick_atom(md_simulation *simulation, const md_words *words, md_atom_column from,
                         int64_t id, double *value);

void md_masks_free(struct md_mask *list);
void md_atom_formulas_free(struct md_atom_formula *list);

#endif
