// Matches tracks to particles by PANDA's rules, and keeps only those that a track may yet match.
#ifndef QUALITY_LEDGER_H
#define QUALITY_LEDGER_H

#include "figures.h"
#include "queue.h"

typedef struct quality_ledger {
  yoke_stage *stage;
  int64_t min_hits;
  double purity;
  queue hits;      // of int64_t: the particle of each
  queue particles; // of quality_particle
  int64_t settled; // the particles below this get no more hits
  quality_figures figures;
} quality_ledger;

// Counts the hits from row `first` on for their particles, which must have been added.
void quality_ledger_count_hits(quality_ledger *self, int64_t first);
yoke_status quality_ledger_match(quality_ledger *self, quality_track track, const int64_t *hits,
                                 int32_t count);
// For when no later track has a hit before this row.
void quality_ledger_close_before(quality_ledger *self, int64_t row);
// Collective.
yoke_status quality_ledger_keep(quality_ledger *self, yoke_checkpoint *checkpoint);

#endif
