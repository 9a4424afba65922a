// What every atom has, by the names of LAMMPS' dumps.
#ifndef MD_VALUES_ATTRIBUTE_H
#define MD_VALUES_ATTRIBUTE_H

#include "md/values.h"
#include "values/values.h"

typedef struct md_attribute {
  const char *name;
  md_attribute_kind kind;
  int axis; // for a rank, the number of the first
} md_attribute;

// Ends with a NULL name.
extern const md_attribute md_attributes[];

// NULL where there is none of that name.
const md_attribute *md_attribute_named(const char *name);
// Refuses one that the atom style lacks.
yoke_status md_attribute_require(const md_simulation *simulation, const md_words *words,
                                 const md_attribute *attribute);
bool md_attribute_is_integer(const md_attribute *attribute);
const char *md_attribute_unit(const md_attribute *attribute, const md_units *units);

// Collective, and not in a rehearsal. One that no buffer holds yet is worked out into `room`.
yoke_status md_attribute_column(md_simulation *simulation, const md_words *words,
                                const md_attribute *attribute, yoke_buffer *room,
                                md_atom_column *column);

#endif
