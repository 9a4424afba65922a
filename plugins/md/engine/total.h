// A sum or an extreme over the atoms of all ranks, as <yoke/md/atoms.h> describes it.
#ifndef MD_ENGINE_TOTAL_H
#define MD_ENGINE_TOTAL_H

#include "engine/atoms.h"

struct md_total {
  const struct md_services *services;
  md_total *next; // of its owner's
  const md_atoms *atoms;
  yoke_operation operation;
  yoke_buffer *partials, *result;
};

// Closing is for a total that ends before its stage, also after a failure to open it.
yoke_status md_total_open(md_total *total, yoke_stage *stage, const md_atoms *atoms,
                          yoke_operation operation, int columns);
void md_total_close(md_total *total);

#endif
