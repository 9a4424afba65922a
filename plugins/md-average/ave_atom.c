// fix ave/atom: each atom's own averages.
#include "archive.h"
#include "inputs.h"
#include "schedule.h"

typedef struct ave_atom {
  schedule schedule;
  inputs inputs;
  yoke_program *program;
  yoke_buffer *sums, *means;

  archive archive;
  int64_t stored_atoms; // in each frame of the group in hand
  yoke_dataset *stored_ids, *stored_means;
} ave_atom;

static yoke_status create(md_instance *self, md_words *words) {
  ave_atom *fix = self->state;
  YOKE_TRY(schedule_take(words, 0, &fix->schedule));
  YOKE_TRY(md_take_values(self, words, MD_PER_ATOM | MD_ATTRIBUTE, &fix->inputs.values,
                          &fix->inputs.count));
  const int width = fix->inputs.count > 1 ? fix->inputs.count : 0;
  self->results =
      (md_results){.has_per_atom = true, .atom_columns = width, .every = fix->schedule.frequency};
  YOKE_TRY(archive_create(self, &fix->archive, fix->inputs.count, 0));
  YOKE_TRY(md_make_atom_array(self, "sums", YOKE_DOUBLE, width, &fix->sums));
  return md_make_atom_array(self, "means", YOKE_DOUBLE, width, &fix->means);
}

static yoke_status prepare(md_instance *self) {
  ave_atom *fix = self->state;
  YOKE_TRY(inputs_describe(self, &fix->inputs, fix->schedule.every, &fix->archive));
  self->results.unit = fix->inputs.unit;
  return md_build(self, "md-average/atom_sums.c", NULL, &fix->program);
}

static void destroy(md_instance *self) {
  ave_atom *fix = self->state;
  archive_free(&fix->archive);
}

static yoke_status make_group(md_instance *self, int64_t atoms) {
  ave_atom *fix = self->state;
  char group[MD_STORE_PATH_BYTES];
  fix->stored_atoms = atoms;
  YOKE_TRY(archive_open_group(self, &fix->archive, group));
  YOKE_TRY(archive_make_dataset(
      self, group,
      YOKE_SPEC(yoke_dataset_spec, .path = "id", .type = YOKE_INT64, .frame_rows = atoms),
      &fix->stored_ids));
  return archive_make_dataset(self, group,
                              YOKE_SPEC(yoke_dataset_spec, .path = "values", .type = YOKE_DOUBLE,
                                        .row_shape = {fix->inputs.count}, .unit = fix->inputs.unit,
                                        .frame_rows = atoms),
                              &fix->stored_means);
}

static yoke_status store(md_instance *self, const md_atom_buffers *atoms) {
  const ave_atom *fix = self->state;
  const int64_t all = md_state_of(self)->atom_count;
  if (!all) return YOKE_OK;
  if (all != fix->stored_atoms) YOKE_TRY(make_group(self, all));
  const void *ids = yoke_buffer_host_rows(atoms->id, YOKE_READ, 0, atoms->count);
  const void *means = yoke_buffer_host_rows(fix->means, YOKE_READ, 0, atoms->count);
  if (!ids || !means) return YOKE_FAILED;
  YOKE_TRY(yoke_dataset_append(fix->stored_ids, ids, atoms->count));
  YOKE_TRY(yoke_dataset_append(fix->stored_means, means, atoms->count));
  return archive_add_step(self, &fix->archive);
}

static yoke_status watch(md_instance *self) {
  ave_atom *fix = self->state;
  const int64_t step = md_state_of(self)->step;
  if (!schedule_is_due(&fix->schedule, md_state_of(self))) return YOKE_OK;
  const md_atom_buffers *atoms = NULL;
  YOKE_TRY(md_read_atoms(self, &atoms));
  if (!fix->schedule.taken) YOKE_TRY(yoke_buffer_zero(fix->sums));
  for (int k = 0; k < fix->inputs.count; k++) {
    yoke_buffer *values = NULL;
    YOKE_TRY(md_value_per_atom(fix->inputs.values[k], &values));
    YOKE_TRY(YOKE_LAUNCH(fix->program, "add_column", YOKE_GRID(atoms->count),
                         GROUP_OF(self, atoms->groups), YOKE_IN(values),
                         YOKE_VALUE(int32_t, fix->inputs.count), YOKE_VALUE(int32_t, k),
                         YOKE_INOUT(fix->sums)));
  }
  if (!schedule_advance(&fix->schedule)) return YOKE_OK;

  YOKE_TRY(YOKE_LAUNCH(fix->program, "divide", YOKE_GRID(atoms->count * fix->inputs.count),
                       YOKE_IN(fix->sums), YOKE_VALUE(double, (double)fix->schedule.repeat),
                       YOKE_OUT(fix->means)));
  // All outputs would be a trajectory, with a download for each. That is what dumps are for.
  const bool is_last = step + fix->schedule.frequency > md_state_of(self)->last;
  return is_last ? store(self, atoms) : YOKE_OK;
}

static yoke_status per_atom(md_instance *self, yoke_buffer **values) {
  const ave_atom *fix = self->state;
  *values = fix->means;
  return YOKE_OK;
}

static yoke_status keep(md_instance *self, yoke_checkpoint *checkpoint) {
  ave_atom *fix = self->state;
  YOKE_TRY(schedule_keep(&fix->schedule, checkpoint));
  YOKE_TRY(YOKE_KEEP(checkpoint, "stored_atoms", YOKE_INT64, fix->stored_atoms));
  return fix->stored_atoms && !fix->stored_ids ? make_group(self, fix->stored_atoms) : YOKE_OK;
}

const md_style fix_ave_atom = {STYLE(MD_FIX, "ave/atom", ave_atom),
                               .create = create,
                               .prepare = prepare,
                               .destroy = destroy,
                               WATCHES_WITH(watch),
                               .per_atom = per_atom,
                               .keep = keep};
