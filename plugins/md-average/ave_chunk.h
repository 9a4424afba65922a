// fix ave/chunk: a row for each chunk, with a bin's middle, the number of atoms and the averages.
#ifndef MD_AVERAGE_AVE_CHUNK_H
#define MD_AVERAGE_AVE_CHUNK_H

#include "averager.h"
#include "chunk_atom.h"
#include "chunk_sums.h"

typedef struct quantity {
  enum { NUMBER_DENSITY, MASS_DENSITY, TEMPERATURE, PER_ATOM } kind;
  md_value *value; // of PER_ATOM
} quantity;

typedef enum norm { NORM_ALL, NORM_SAMPLE, NORM_NONE } norm;

typedef struct ave_chunk {
  averager base;
  char chunks_id[MD_STORE_PATH_BYTES], bias_id[MD_STORE_PATH_BYTES];
  md_instance *chunks, *bias; // as last found
  int axes;                   // of the bins
  quantity *quantities;
  int count;
  int norm;
  double atom_freedom, chunk_freedom;

  chunk_sums sums;
  // A column for the atoms, and one for each quantity: of the sample in hand, and of the window.
  double *sample, *window;
} ave_chunk;

// ave_chunk_words.c
yoke_status ave_chunk_create(md_instance *self, md_words *words);
yoke_status ave_chunk_prepare(md_instance *self);

#endif
