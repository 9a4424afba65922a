// Molecule templates: what the command `molecule` reads, and create_atoms makes copies of.
#ifndef MD_SYSTEM_TEMPLATE_H
#define MD_SYSTEM_TEMPLATE_H

#include "molecules/pile.h"
#include "script/command.h"
#include "system/random.h"

typedef struct md_template_atom {
  double offset[3]; // from the mean of all positions
  double charge;
  int64_t type, molecule; // the molecule counts from 1
} md_template_atom;

// Every rank has all of it.
typedef struct md_template {
  struct md_template *next;
  char *name;
  md_template_atom *atoms;
  int64_t size, molecules;
  bool has_charges;
  md_pile terms[MD_TERM_KINDS]; // the type, and the atoms' numbers from 1
} md_template;

yoke_status md_command_molecule(md_simulation *simulation, md_words *words);
void md_templates_destroy(md_template *list);

// How create_atoms fills each place. Without a template that is with one atom.
typedef struct md_stamp {
  const md_template *template;
  int64_t type_offset;
  md_ranmar random;
  bool planar, has_rotation; // otherwise each copy gets one at random
  double angle, axis[3];
} md_stamp;

// The words after `mol` and after `rotate`.
yoke_status md_stamp_take_template(md_simulation *simulation, md_words *words, md_stamp *stamp);
yoke_status md_stamp_take_rotation(const md_simulation *simulation, md_words *words,
                                   md_stamp *stamp);

static inline int64_t md_stamp_size(const md_stamp *stamp) {
  return stamp->template ? stamp->template->size : 1;
}

// The positions of the next copy's atoms. Copies that other ranks place must be skipped, so that
// the rotations do not depend on the number of ranks.
void md_stamp_place(md_stamp *stamp, const double centre[3], double (*positions)[3]);
void md_stamp_skip(md_stamp *stamp, int64_t copies);

// Collective. Makes molecules of the rows from `first` on, which have their ids and positions.
yoke_status md_stamp_finish(md_simulation *simulation, const md_words *words, const md_stamp *stamp,
                            int64_t first);

#endif
