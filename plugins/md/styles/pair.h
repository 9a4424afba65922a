// The pair commands, and the forces that they define.
#ifndef MD_STYLES_PAIR_H
#define MD_STYLES_PAIR_H

#include "engine/sources.h"
#include "script/command.h"

typedef struct md_pair_table {
  struct md_force_field *field; // what pair_style made; NULL for none
  md_tail tail;                 // of the latest run
  double coulomb_energy;        // the part between charges of the latest md_pair_sum_potential

  // What model.pair points to.
  double *values;
  md_sources sources;
  bool is_current; // no pair command has come since it was made

  bool *excluded_types; // what model.exclusions points to

  // For summing the shares of many-body forces.
  md_instance *helper;
  md_total *total;
} md_pair_table;

extern const md_command md_pair_commands[];

void md_pair_free(md_pair_table *table);

// Takes the words after `neigh_modify exclude`.
yoke_status md_pair_take_exclusion(md_simulation *simulation, md_words *words);

// Collective. Before a run: fills in model.pair and the tail corrections.
yoke_status md_pair_prepare(md_simulation *simulation, const md_words *words);
// Collective. The forces of a step, which it may leave to the engine to finish.
yoke_status md_pair_add_forces(md_simulation *simulation);
// For the volume as it is now, which a fix may have changed since the forces.
void md_pair_add_tail(const md_simulation *simulation, double totals[MD_POTENTIAL_COLUMNS]);
// Collective. Of the latest forces, without tail corrections: the totals, and each atom's share.
yoke_status md_pair_sum_potential(md_simulation *simulation, double totals[MD_POTENTIAL_COLUMNS]);
yoke_status md_pair_share_potential(md_simulation *simulation, const md_words *asker,
                                    yoke_buffer *shares);

#endif
