// The atoms' terms and partners as indices, which the engine finds anew at each rebuild.
#ifndef MD_ENGINE_TOPOLOGY_H
#define MD_ENGINE_TOPOLOGY_H

#include "engine/engine.h"

#include "md/topology_shared.h"

// A bit for each level whose pairs go to the special lists and not to the neighbour lists.
static inline int md_special_levels(const md_topology *topology) {
  int levels = 0;
  for (int level = 1; level <= MD_LEVELS && topology->terms[MD_BOND].types; level++)
    levels |= (topology->lj_factors[level] != 1 || topology->coulomb_factors[level] != 1) << level;
  return levels;
}

// The same in a rehearsal as in the run, so that programs may depend on it.
static inline bool md_has_specials(const md_topology *topology) {
  return md_special_levels(topology);
}

typedef struct md_resolution {
  double halo; // its reach in this run, where that is more than the lists' radius
  int growths;
  yoke_program *program;
  md_directory directory;
  yoke_buffer *slots, *addresses, *counts, *tallies;
  yoke_buffer *specials; // as <md/specials.h> reads them; empty unless md_has_specials
  md_resolved_terms terms[MD_TERM_KINDS];
  int64_t incomplete;          // terms on all ranks
  bool changed[MD_TERM_KINDS]; // by a constraint, since `active` was found
  bool active[MD_TERM_KINDS];  // on any rank
} md_resolution;

// Those that return a status are collective.

const md_resolved_terms *md_engine_show_terms(md_engine *engine, int kind, bool changes);
yoke_status md_engine_resolve_ids(md_engine *engine, yoke_buffer *ids, yoke_buffer *indices);
// The terms on all ranks that lacked an atom at the latest rebuild.
int64_t md_engine_incomplete_terms(const md_engine *engine);
// A bit for each kind of which any rank has a term that no constraint holds.
yoke_status md_engine_active_terms(md_engine *engine, int *kinds);
// "the bond of atoms 4 and 5", for the resolved `row` of the first rank where that is not negative.
enum { MD_TERM_TEXT_BYTES = 128 };
yoke_status md_engine_name_term(md_engine *engine, int kind, int64_t row, int *type,
                                char text[MD_TERM_TEXT_BYTES]);

#endif
