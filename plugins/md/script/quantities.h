// LAMMPS' thermo keywords, for thermo rows and for formulas.
#ifndef MD_SCRIPT_QUANTITIES_H
#define MD_SCRIPT_QUANTITIES_H

#include "script/command.h"

enum { MD_MAX_QUANTITIES = 96 };

typedef enum md_dimension {
  MD_COUNT, // printed as an integer
  MD_NUMBER,
  MD_SECONDS,
  MD_CELL_ANGLE,
  MD_TIME,
  MD_LENGTH,
  MD_VOLUME,
  MD_DENSITY,
  MD_FORCE,
  MD_TEMPERATURE,
  MD_PRESSURE,
  MD_ENERGY // per atom under `thermo_modify norm yes`
} md_dimension;

typedef struct md_quantity {
  const char *name, *label;
  // Works out a family of related values; this one is number `part` of them.
  yoke_status (*measure)(md_simulation *simulation, const md_words *words, double *values);
  int part;
  md_dimension dimension;
} md_quantity;

// Ends with a NULL name.
extern const md_quantity md_quantities[];

// Collective.
yoke_status md_quantity_value(md_simulation *simulation, const md_words *words,
                              const md_quantity *quantity, double *value);

// Gives a value in place of one that a rehearsal cannot know, and notes that it did.
yoke_status md_stand_in(md_simulation *simulation, double *value);

#endif
