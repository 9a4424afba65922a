// One `replicate` while it is carried out.
#ifndef MD_SYSTEM_REPLICATE_H
#define MD_SYSTEM_REPLICATE_H

#include "molecules/pile.h"
#include "system/frame.h"
#include "system/population.h"

// Copies count with x running fastest. Copy 0 is the original.
typedef struct md_replication {
  int64_t repeats[3], copies;
  md_frame old_frame, new_frame;
  int64_t id_stride, molecule_stride;
  bool by_nearest_image; // and not by image flags: the keyword bond/periodic
  int64_t *counts;       // of the original atoms on each rank
  md_atom *showing;      // the atoms of the rank whose turn it is, unwrapped
  md_pile terms[MD_TERM_KINDS];
} md_replication;

// Collective. Takes the terms from the original atoms, and leaves those of all copies in `terms`.
yoke_status md_replicate_terms(md_simulation *simulation, md_replication *work);

#endif
