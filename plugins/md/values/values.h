// How numbers get from atoms, computes, fixes and variables to whoever asks for them.
#ifndef MD_VALUES_VALUES_H
#define MD_VALUES_VALUES_H

#include "script/command.h"
#include "system/random.h"
#include "system/system.h"

// What the files of this folder keep. Zero at first.
typedef struct md_values {
  md_instance *helper; // through which they use md's services
  yoke_program *program;
  md_total *bulk, *spin, *bounds, *pick;
  yoke_buffer *attribute;
  struct md_holding *holdings;
  struct md_mask *masks;
  struct md_atom_formula *atom_formulas;
  md_measures measures;
  char *substituted, *vector_text;

  // For random() and normal() between runs.
  md_ranmar ranmar;
  bool seeded;
} md_values;

// Comes before the instances are destroyed.
void md_values_free(md_simulation *simulation);
// Frees what an instance has made through <yoke/md/values.h>.
void md_values_release(md_simulation *simulation, const md_instance *owner);

// A vector in host memory. Zero at first; free `at`.
typedef struct md_numbers {
  double *at;
  int64_t count, room;
} md_numbers;

// Keeps the first elements.
yoke_status md_numbers_resize(yoke_stage *stage, md_numbers *numbers, int64_t count);

// A column of a YOKE_DOUBLE buffer with a row for each of the rank's atoms.
typedef struct md_atom_column {
  yoke_buffer *buffer;
  int32_t width, column;
} md_atom_column;

// Collective. An atom-style variable now; NULL in a rehearsal, which only checks it. The buffer
// holds until that variable is next evaluated.
yoke_status md_variable_per_atom(md_simulation *simulation, const md_words *words, const char *name,
                                 yoke_buffer **values);
// Collective. The same for a vector-style variable.
yoke_status md_variable_vector(md_simulation *simulation, const md_words *words, const char *name,
                               md_numbers *vector);
// Collective. As ${name} shows it: "[1,2.5]". The text holds until the next call.
yoke_status md_variable_vector_text(md_simulation *simulation, const md_words *words,
                                    const char *name, const char **text);

#endif
