// A sum or an extreme over the atoms of all ranks, as <yoke/md/atoms.h> describes it.
#ifndef MD_ENGINE_TOTAL_H
#define MD_ENGINE_TOTAL_H

#include "engine/atoms.h"
#include "engine/exact.h"

struct md_total {
  const struct md_services *services;
  md_total *next; // of its owner's
  const md_atoms *atoms;
  yoke_operation operation;
  yoke_buffer *partials, *result;
  md_exact_summer exact; // its program is NULL but for a sum under --reproducible
};

// Closing is for a total that ends before its stage, also after a failure to open it.
yoke_status md_total_open(md_total *total, yoke_stage *stage, const md_atoms *atoms,
                          yoke_operation operation, int columns);
void md_total_close(md_total *total);

// The blocks of consecutive atoms that one launch of a pair kernel takes.
typedef struct md_part {
  int64_t blocks, atoms;
  yoke_argument chosen; // the blocks' numbers; no rows mean all in turn
  yoke_argument sites;
  yoke_access writing; // of results, so that another part's stay
} md_part;

// The atoms that each team gets.
int64_t md_total_stretch(const md_total *total);
// md_total_launch with teams only for the stretches of `part`, or for all if that is NULL.
yoke_status md_total_launch_part(md_total *total, const md_part *part, yoke_program *program,
                                 const char *kernel, const yoke_argument *arguments, int count);

#endif
