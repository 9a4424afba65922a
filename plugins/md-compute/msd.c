// compute msd: a group's mean squared displacement.
#include "origins.h"

typedef struct msd {
  origins past;
  axis_means means;
  // With `average yes`, an origin is the mean of the first place and those at each later look.
  bool averages, sampled;
  int64_t samples, sampled_step;
} msd;

static yoke_status prepare(md_instance *self) {
  msd *compute = self->state;
  return note_places(self, &compute->past);
}

static yoke_status create(md_instance *self, md_words *words) {
  msd *compute = self->state;
  while (md_words_left(words)) {
    int keyword = 0;
    YOKE_TRY(md_words_choice(words, "keyword", MD_CHOICES("com", "average"), &keyword));
    YOKE_TRY(keyword ? md_words_flag(words, "average", &compute->averages)
                     : md_words_flag(words, "com", &compute->past.from_centre));
  }
  compute->samples = 1;
  YOKE_TRY(axis_means_create(self, &compute->means, md_state_of(self)->units->area));
  return prepare(self);
}

static yoke_status start(md_instance *self) {
  msd *compute = self->state;
  compute->sampled = false;
  return YOKE_OK;
}

// At most once in a step of a run, however many ask.
static yoke_status sample(md_instance *self, const md_atom_buffers *atoms, reference_point from) {
  msd *compute = self->state;
  const int64_t step = md_state_of(self)->step;
  if (compute->sampled && compute->sampled_step == step) return YOKE_OK;
  compute->sampled = true;
  compute->sampled_step = step;
  compute->samples++;
  return YOKE_LAUNCH(compute->past.program, "average_places", YOKE_GRID(atoms->count),
                     PLACES_OF(atoms, from), YOKE_VALUE(double, (double)compute->samples),
                     YOKE_INOUT(compute->past.rows));
}

static yoke_status table(md_instance *self, const double **values) {
  msd *compute = self->state;
  const md_atom_buffers *atoms = NULL;
  reference_point from;
  YOKE_TRY(md_read_atoms(self, &atoms));
  YOKE_TRY(find_reference_point(self, &compute->past, &from));
  if (compute->averages) YOKE_TRY(sample(self, atoms, from));
  YOKE_TRY(MD_LAUNCH_TOTAL(compute->means.sums, compute->past.program, "sum_squared_displacements",
                           GROUP_OF(self, atoms), PLACES_OF(atoms, from),
                           YOKE_IN(compute->past.rows)));
  return axis_means_read(&compute->means, values);
}

static yoke_status keep(md_instance *self, yoke_checkpoint *checkpoint) {
  msd *compute = self->state;
  YOKE_TRY(YOKE_KEEP(checkpoint, "samples", YOKE_INT64, compute->samples));
  YOKE_TRY(YOKE_KEEP(checkpoint, "sampled", YOKE_BYTE, compute->sampled));
  return YOKE_KEEP(checkpoint, "sampled_step", YOKE_INT64, compute->sampled_step);
}

const md_style compute_msd = {COMPUTE_STYLE("msd", msd),
                              .create = create,
                              .prepare = prepare,
                              .start = start,
                              .table = table,
                              .keep = keep};
