// What create_atoms was asked for, and its two ways to place many atoms. All are collective.
#ifndef MD_SYSTEM_CREATE_ATOMS_H
#define MD_SYSTEM_CREATE_ATOMS_H

#include "system/lattice.h"
#include "system/region.h"
#include "system/subset.h"
#include "system/template.h"

typedef struct md_creation {
  int32_t type;
  md_stamp stamp;
  const md_region *region; // NULL: the whole box
  md_extent extent;        // holds all that is in both the box and the region

  // The keywords `var` and `set`: an equal-style variable that vetoes places, and the internal
  // ones that give it their coordinates. Each may be NULL.
  const char *test, *coordinates[3];

  // On the lattice.
  int32_t basis_types[MD_MAX_BASIS];
  md_subset subset;

  // At random.
  int64_t count, seed, tries;
  double least_distance; // 0: atoms may overlap

  // A single atom.
  double position[3];
  bool remap;
} md_creation;

// All ranks ask about the same place, since the formula may need them all.
yoke_status md_creation_allows(md_simulation *simulation, const md_words *words,
                               const md_creation *creation, const double position[3],
                               bool *allowed);

yoke_status md_create_on_lattice(md_simulation *simulation, const md_words *words,
                                 md_creation *creation);
yoke_status md_create_at_random(md_simulation *simulation, const md_words *words,
                                md_creation *creation);

#endif
