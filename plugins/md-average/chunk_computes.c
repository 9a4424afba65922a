// The computes com/chunk, vcm/chunk, gyration/chunk and msd/chunk: a row for each chunk, from means
// over its atoms by mass. Positions are unwrapped, and an empty chunk has zeros.
#include "chunk_atom.h"
#include "chunk_sums.h"

#include <math.h>

enum { COMPONENTS = 6, MSD_COLUMNS = 4 };

typedef struct chunk_compute {
  char chunks_id[MD_STORE_PATH_BYTES];
  md_instance *chunks;
  chunk_sums sums;
  double *masses, *column, *table;
  yoke_buffer *centres; // of gyration/chunk
  double *origins;      // of msd/chunk: the first centres
  int64_t origin_count;
} chunk_compute;

static yoke_status create(md_instance *self, md_words *words, int columns, const char *unit) {
  chunk_compute *compute = self->state;
  YOKE_TRY(take_id(words, "the chunks' ID", compute->chunks_id));
  YOKE_TRY(chunks_find(self, compute->chunks_id, &compute->chunks));
  self->results = (md_results){.has_table = true, .columns = columns, .unit = unit};
  self->rows_vary = true;
  return chunk_sums_create(self, &compute->sums);
}

static yoke_status prepare(md_instance *self) {
  chunk_compute *compute = self->state;
  YOKE_TRY(chunks_find(self, compute->chunks_id, &compute->chunks));
  return chunk_sums_prepare(self, &compute->sums);
}

static void destroy(md_instance *self) {
  chunk_compute *compute = self->state;
  chunk_sums_free(&compute->sums);
  free(compute->masses);
  free(compute->column);
  free(compute->table);
  free(compute->origins);
}

// Makes room for the chunks as they are now, and weighs them.
static yoke_status begin(md_instance *self, const double **values) {
  chunk_compute *compute = self->state;
  YOKE_TRY(md_per_atom_of(compute->chunks, &compute->sums.chunks));
  const int64_t count = chunks_count(compute->chunks);
  if (count != compute->sums.count) {
    YOKE_TRY(renew_numbers(self, &compute->masses, count));
    YOKE_TRY(renew_numbers(self, &compute->column, count));
    YOKE_TRY(renew_numbers(self, &compute->table, count * COMPONENTS));
    self->results.rows = compute->sums.count = count;
  }
  *values = compute->table;
  return chunk_sums_of_mass(self, &compute->sums, compute->masses);
}

// Turns the latest sums into means, in every `width`th element from `means` on.
static void store_means(const chunk_compute *compute, double *means, int width) {
  for (int64_t k = 0; k < compute->sums.count; k++)
    means[k * width] = compute->masses[k] > 0 ? compute->column[k] / compute->masses[k] : 0;
}

static yoke_status find_means(md_instance *self, chunk_vector vector, double *means, int width) {
  chunk_compute *compute = self->state;
  for (int axis = 0; axis < 3; axis++) {
    YOKE_TRY(chunk_sums_of_vector(self, &compute->sums, vector, axis, compute->column));
    store_means(compute, means + axis, width);
  }
  return YOKE_OK;
}

static yoke_status create_com(md_instance *self, md_words *words) {
  return create(self, words, 3, md_state_of(self)->units->length);
}

static yoke_status com(md_instance *self, const double **values) {
  YOKE_TRY(begin(self, values));
  return find_means(self, CHUNK_PLACE, ((chunk_compute *)self->state)->table, 3);
}

static yoke_status create_vcm(md_instance *self, md_words *words) {
  return create(self, words, 3, md_state_of(self)->units->velocity);
}

static yoke_status vcm(md_instance *self, const double **values) {
  YOKE_TRY(begin(self, values));
  return find_means(self, CHUNK_VELOCITY, ((chunk_compute *)self->state)->table, 3);
}

static yoke_status create_gyration(md_instance *self, md_words *words) {
  const md_units *units = md_state_of(self)->units;
  YOKE_TRY(create(self, words, 0, units->length));
  if (md_words_accept(words, "tensor")) {
    self->results.columns = COMPONENTS;
    self->results.unit = units->area;
  }
  return md_make_buffer(self, "centres", YOKE_DOUBLE, 3, &((chunk_compute *)self->state)->centres);
}

static yoke_status gyration(md_instance *self, const double **values) {
  static const int AXES[COMPONENTS][2] = {{0, 0}, {1, 1}, {2, 2}, {0, 1}, {0, 2}, {1, 2}};
  chunk_compute *compute = self->state;
  YOKE_TRY(com(self, values));
  const int64_t count = compute->sums.count;
  double *table = compute->table;
  YOKE_TRY(md_upload(self, compute->centres, table, count * 3 * sizeof *table));
  const int width = self->results.columns ? COMPONENTS : 3;
  for (int c = 0; c < width; c++) {
    YOKE_TRY(
        chunk_sums_of_moment(self, &compute->sums, compute->centres, AXES[c], compute->column));
    store_means(compute, table + c, width);
  }
  for (int64_t k = 0; k < count && !self->results.columns; k++)
    table[k] = sqrt(table[3 * k] + table[3 * k + 1] + table[3 * k + 2]);
  return YOKE_OK;
}

static yoke_status create_msd(md_instance *self, md_words *words) {
  return create(self, words, MSD_COLUMNS, md_state_of(self)->units->area);
}

static yoke_status note_origins(md_instance *self) {
  chunk_compute *compute = self->state;
  if (compute->origins) return YOKE_OK;
  YOKE_TRY(begin(self, &(const double *){NULL}));
  compute->origin_count = compute->sums.count;
  YOKE_TRY(renew_numbers(self, &compute->origins, 3 * compute->origin_count));
  return find_means(self, CHUNK_PLACE, compute->origins, 3);
}

static yoke_status keep_origins(md_instance *self, yoke_checkpoint *checkpoint) {
  chunk_compute *compute = self->state;
  YOKE_TRY(yoke_checkpoint_values(checkpoint, "chunks", YOKE_INT64, &compute->origin_count, 1));
  const int64_t size = 3 * compute->origin_count;
  if (yoke_checkpoint_restores(checkpoint)) YOKE_TRY(renew_numbers(self, &compute->origins, size));
  return yoke_checkpoint_values(checkpoint, "origins", YOKE_DOUBLE, compute->origins, size);
}

static yoke_status msd(md_instance *self, const double **values) {
  const chunk_compute *compute = self->state;
  YOKE_TRY(note_origins(self));
  YOKE_TRY(begin(self, values));
  if (compute->sums.count != compute->origin_count)
    return md_give_up(self, "the number of chunks has changed; give them 'nchunk once'");
  YOKE_TRY(find_means(self, CHUNK_PLACE, compute->table, MSD_COLUMNS));
  for (int64_t k = 0; k < compute->sums.count; k++) {
    double *row = compute->table + MSD_COLUMNS * k;
    for (int axis = 0; axis < 3; axis++)
      row[axis] = pow(row[axis] - compute->origins[3 * k + axis], 2);
    row[3] = row[0] + row[1] + row[2];
  }
  return YOKE_OK;
}

#define CHUNK_COMPUTE(name)                                                                        \
  STYLE(MD_COMPUTE, name, chunk_compute), .prepare = prepare, .destroy = destroy

const md_style compute_com_chunk = {CHUNK_COMPUTE("com/chunk"), .create = create_com, .table = com};
const md_style compute_vcm_chunk = {CHUNK_COMPUTE("vcm/chunk"), .create = create_vcm, .table = vcm};
const md_style compute_gyration_chunk = {CHUNK_COMPUTE("gyration/chunk"), .create = create_gyration,
                                         .table = gyration};
const md_style compute_msd_chunk = {CHUNK_COMPUTE("msd/chunk"), .create = create_msd,
                                    .start = note_origins, .keep = keep_origins, .table = msd};
