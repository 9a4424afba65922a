// The element names that end a pair_coeff, one for each atom type.
#ifndef MD_MANYBODY_ELEMENTS_H
#define MD_MANYBODY_ELEMENTS_H

#include "styles.h"

enum { MOST_ELEMENTS = 64 };

typedef struct element_map {
  int types, count;
  const char *names[MOST_ELEMENTS]; // each once; they last as long as the command's words
  int32_t *of_type;                 // from 0, or NOT_ACTING for NULL; the caller frees it
} element_map;

// Takes the rest of the words, and marks the pairs of types that both have an element.
yoke_status elements_take(md_instance *self, md_words *words, element_map *map, bool *covers);
// NOT_ACTING for an element that no type has.
int elements_find(const element_map *map, const char *name);
// Whether all pairs of types act, and all types are the same element.
bool elements_are_uniform(const element_map *map, const bool *acts);

#endif
