// Where a compute takes its input from: other computes, and values.
#ifndef MD_COMPUTE_SOURCES_H
#define MD_COMPUTE_SOURCES_H

#include "compute.h"

// Another compute, which a script may define anew between runs.
typedef struct source {
  char id[256];
  md_instance *compute; // as last found
} source;

yoke_status take_source(md_words *words, const char *what, source *taken);

// Collective. Looks up the values. `unit` is theirs, or NULL if they differ in it.
yoke_status describe_columns(md_value *const *values, int count, const char **unit);

#endif
