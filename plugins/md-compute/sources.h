// Where a compute takes its input from: other computes, and the terms of the potential.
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

// Joins MD_FROM_PAIRS and its like, of which md has each atom's shares of FROM_FORCE_FIELD.
enum { FROM_MOTION = 1 << 30, FROM_FORCE_FIELD = (FROM_MOTION - 1) & ~MD_FROM_FIXES };

// Takes all that is left, as the keywords of an energy or of a stress. No word means every term.
yoke_status take_terms(md_words *words, bool of_stress, int *terms);

#endif
