// The values that a fix samples.
#ifndef MD_AVERAGE_INPUTS_H
#define MD_AVERAGE_INPUTS_H

#include "average.h"

typedef struct inputs {
  md_value *const *values;
  int count;
  // As last described: whether all are extensive, and their unit, or NULL if they differ in it.
  bool extensive;
  const char *unit;
} inputs;

// Whether a keyword with this value is still to come. Some decide what the values before them mean.
bool lies_ahead(const md_words *words, const char *keyword, const char *value);

// Collective. Looks a value up, and refuses one that does not exist `every` steps.
yoke_status describe_input(md_instance *self, md_value *value, int64_t every,
                           const md_value_facts **facts);

struct archive;
// Collective. The same for all. They give their units to the first columns of `columns`, if any.
yoke_status inputs_describe(md_instance *self, inputs *list, int64_t every,
                            struct archive *columns);
// Collective.
yoke_status inputs_read_scalars(const inputs *list, double *row);

#endif
