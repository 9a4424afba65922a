// The per-atom quantities that a dump can show.
#ifndef MD_OUTPUT_COLUMN_H
#define MD_OUTPUT_COLUMN_H

#include "output/number_format.h"
#include "output/snapshot.h"
#include "script/command.h"

typedef enum md_quantity {
  MD_QUANTITY_ID,
  MD_QUANTITY_TYPE,
  MD_QUANTITY_ELEMENT,
  MD_QUANTITY_MASS,
  MD_QUANTITY_RANK,
  MD_QUANTITY_POSITION,
  MD_QUANTITY_SCALED,
  MD_QUANTITY_UNWRAPPED,
  MD_QUANTITY_SCALED_UNWRAPPED,
  MD_QUANTITY_IMAGE,
  MD_QUANTITY_VELOCITY,
  MD_QUANTITY_FORCE
} md_quantity;

typedef struct md_column {
  const char *name;
  md_quantity quantity;
  md_value_kind kind;
  int axis; // for a rank, the number of the first
} md_column;

// NULL where there is none of that name.
const md_column *md_column_find(const char *name);
// The column that the next word names.
yoke_status md_column_take(md_words *words, const md_column **column);

// An element's value is the atom's type.
double md_column_value(const md_column *column, const md_model *model, const md_atom_record *atom);

#endif
