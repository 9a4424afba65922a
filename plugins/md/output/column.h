// The per-atom quantities that a dump can show.
#ifndef MD_OUTPUT_COLUMN_H
#define MD_OUTPUT_COLUMN_H

#include "output/number_format.h"
#include "output/snapshot.h"
#include "values/attribute.h"
#include "values/reference.h"

typedef struct md_dump_column {
  char name[MD_REFERENCE_BYTES];
  md_value_kind kind;
  const md_attribute *attribute; // NULL for a reference; for `element`, the type
  md_reference reference;
  int extra; // where a snapshot has the reference's values
} md_dump_column;

// Of an attribute that exists, or `element`.
md_dump_column md_column_named(const char *name);
// The column that the next word names. With `more`, that may be a range such as c_ID[*]; `*more`
// then says how many columns follow, and `next` steps to each.
yoke_status md_column_take(md_simulation *simulation, md_words *words, md_dump_column *column,
                           int64_t *more);
void md_column_next(md_dump_column *column);

// Collective. Copies a reference's values into a snapshot whose atoms still lie as on the device.
yoke_status md_column_fetch(const md_dump_column *column, md_simulation *simulation,
                            const md_words *words, md_snapshot *snapshot);
double md_column_value(const md_dump_column *column, const md_model *model,
                       const md_snapshot *snapshot, const md_atom_record *atom);

#endif
