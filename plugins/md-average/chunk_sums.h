// Sums over the atoms of each chunk, in fixed point, so that no order of atoms or ranks shows.
#ifndef MD_AVERAGE_CHUNK_SUMS_H
#define MD_AVERAGE_CHUNK_SUMS_H

#include "tally.h"

typedef struct chunk_sums {
  yoke_program *program;
  tally tally;
  md_total *greatest;
  yoke_buffer *weights, *velocities;

  // Of the sample in hand. The caller sets their number.
  yoke_buffer *chunks;
  int64_t count;
} chunk_sums;

yoke_status chunk_sums_create(md_instance *self, chunk_sums *sums);
yoke_status chunk_sums_prepare(md_instance *self, chunk_sums *sums);
void chunk_sums_free(chunk_sums *sums);

// All are collective, and give a number for each chunk, over the atoms of `self`'s group.
// This one starts a sample, and counts the atoms.
yoke_status chunk_sums_begin(md_instance *self, chunk_sums *sums, md_instance *compute,
                             double *members);
yoke_status chunk_sums_of(md_instance *self, chunk_sums *sums, md_value *value, double *results);
yoke_status chunk_sums_of_mass(md_instance *self, chunk_sums *sums, double *results);
// Without the streaming velocity of `bias`, a temperature compute or NULL.
yoke_status chunk_sums_of_mvv(md_instance *self, chunk_sums *sums, md_instance *bias,
                              double *results);
// Of the mass times one component of a vector.
typedef enum chunk_vector { CHUNK_PLACE, CHUNK_VELOCITY } chunk_vector;
yoke_status chunk_sums_of_vector(md_instance *self, chunk_sums *sums, chunk_vector vector, int axis,
                                 double *results);
// Of the mass times two components of the way from the chunk's row of `centres`.
yoke_status chunk_sums_of_moment(md_instance *self, chunk_sums *sums, yoke_buffer *centres,
                                 const int axes[2], double *results);

#endif
