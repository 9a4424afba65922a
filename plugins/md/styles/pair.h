// The pair commands, and the tables that they leave for the engine.
#ifndef MD_STYLES_PAIR_H
#define MD_STYLES_PAIR_H

#include "script/command.h"
#include "styles/pair_style.h"

typedef struct md_pair_entry {
  md_pair_parameters parameters;
  bool given; // by the user; the others are mixed anew for every run
  bool excluded;
} md_pair_entry;

typedef struct md_pair_table {
  const char *name;           // NULL for none
  const md_pair_style *style; // NULL for none
  double cutoff;
  md_mixing mixing;
  bool shift, with_tail;

  // [type][type], made on first use. Entries are kept for i <= j only.
  md_pair_entry *entries;
  double *coefficients, *cutoffs; // what model.pair points to
  md_tail tail;                   // of the latest run
} md_pair_table;

extern const md_command md_pair_commands[];

void md_pair_free(md_pair_table *table);

// Types count from 1.
yoke_status md_pair_exclude(md_simulation *simulation, int i, int j);
void md_pair_exclude_none(md_simulation *simulation);

// Collective. Before a run: fills in model.pair and the tail corrections.
yoke_status md_pair_prepare(md_simulation *simulation, const md_words *words);
// Collective. The forces of a step, which it may leave to the engine to finish.
yoke_status md_pair_add_forces(md_simulation *simulation);
// Collective. Of the latest forces: the totals with their tail corrections, and each atom's share.
yoke_status md_pair_sum_potential(md_simulation *simulation, double totals[MD_POTENTIAL_COLUMNS]);
yoke_status md_pair_share_potential(md_simulation *simulation, yoke_buffer *shares);

// For pair.c and pair_model.c. The entries exist once `md_pair_allocate` has succeeded.
yoke_status md_pair_allocate(md_simulation *simulation);
md_pair_entry *md_pair_entry_of(const md_simulation *simulation, int i, int j);

#endif
