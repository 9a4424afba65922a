#include "archive.h"

enum { MOST_COLUMNS = 4096, DATASET_NAME_BYTES = COLUMN_NAME_BYTES + 16 };

yoke_status archive_create(md_instance *self, archive *store, int64_t width, int singles) {
  if (width + singles > MOST_COLUMNS)
    return md_refuse(self->origin, "it would have %" PRId64 " columns, and %d is the most",
                     width + singles, MOST_COLUMNS);
  store->width = (int)width;
  store->singles = singles;
  store->columns = yoke_stage_allocate(self->stage, width + singles, sizeof *store->columns);
  return store->columns ? YOKE_OK : YOKE_FAILED;
}

void archive_label(archive *store, int index, const char *name, const char *unit) {
  column *labelled = &store->columns[index];
  snprintf(labelled->name, sizeof labelled->name, "%s", name);
  snprintf(labelled->unit, sizeof labelled->unit, "%s", unit ? unit : "1");
}

void archive_free(archive *store) {
  free(store->columns);
  free(store->scratch);
}

yoke_status archive_make_dataset(md_instance *self, const char *group,
                                 const yoke_dataset_spec *spec, yoke_dataset **dataset) {
  char path[MD_STORE_PATH_BYTES + DATASET_NAME_BYTES];
  snprintf(path, sizeof path, "%s/%s", group, spec->path);
  yoke_dataset_spec placed = *spec;
  placed.path = path;
  return yoke_dataset_create(self->stage, &placed, dataset);
}

// With 0 `rows`, each output is one number.
#define SERIES(name, element, unit_name, rows)                                                     \
  YOKE_SPEC(yoke_dataset_spec, .path = (name), .type = (element), .unit = (unit_name),             \
            .row_shape = {rows}, .replicated = true)

static yoke_status store_names(md_instance *self, const archive *store, const char *group) {
  const int count = store->width + store->singles;
  const char *names[MOST_COLUMNS];
  char path[MD_STORE_PATH_BYTES + sizeof "/columns"];
  for (int k = 0; k < count; k++) names[k] = store->columns[k].name;
  snprintf(path, sizeof path, "%s/columns", group);
  return yoke_store_text_array(self->stage, path, names, count);
}

yoke_status archive_open_group(md_instance *self, archive *store, char group[MD_STORE_PATH_BYTES]) {
  const char *time_unit = md_state_of(self)->units->time;
  YOKE_TRY(md_claim_store_path(self, group));
  YOKE_TRY(archive_make_dataset(self, group, SERIES("step", YOKE_INT64, NULL, 0), &store->steps));
  YOKE_TRY(
      archive_make_dataset(self, group, SERIES("time", YOKE_DOUBLE, time_unit, 0), &store->times));
  YOKE_TRY(store_names(self, store, group));
  YOKE_TRY(yoke_attribute_text(self->stage, group, "style", self->style->name));
  return yoke_attribute_text(self->stage, group, "group", self->group_name);
}

yoke_status archive_add_step(md_instance *self, const archive *store) {
  const md_state *state = md_state_of(self);
  YOKE_TRY(yoke_dataset_append(store->steps, &state->step, 1));
  return yoke_dataset_append(store->times, &state->time, 1);
}

// A slash would start a group, and a name that is listed again gets the number of its column.
static void name_dataset(const archive *store, int index, char name[DATASET_NAME_BYTES]) {
  const char *own = store->columns[index].name;
  int first = 0;
  while (strcmp(store->columns[first].name, own) != 0) first++;
  const int length = snprintf(name, DATASET_NAME_BYTES, "%s", own);
  if (first < index) snprintf(name + length, DATASET_NAME_BYTES - length, ".%d", index + 1);
  for (char *slash = name; (slash = strchr(slash, '/'));) *slash = '_';
}

static yoke_status make_columns(md_instance *self, archive *store, const char *group) {
  char name[DATASET_NAME_BYTES], path[MD_STORE_PATH_BYTES + DATASET_NAME_BYTES];
  for (int k = 0; k < store->width + store->singles; k++) {
    column *made = &store->columns[k];
    name_dataset(store, k, name);
    YOKE_TRY(archive_make_dataset(
        self, group, SERIES(name, YOKE_DOUBLE, made->unit, k < store->width ? store->rows : 0),
        &made->dataset));
    snprintf(path, sizeof path, "%s/%s", group, name);
    if (made->style) YOKE_TRY(yoke_attribute_text(self->stage, path, "style", made->style));
  }
  return YOKE_OK;
}

// NeXus wants an axis that does not change, so it is that of the group's first output.
static yoke_status make_axis(md_instance *self, archive *store, const char *group,
                             const double *table) {
  yoke_dataset *axis = NULL;
  for (int64_t row = 0; row < store->rows; row++)
    store->scratch[row] = store->has_axis ? table[row * store->width] : (double)(row + 1);
  const char *unit = store->has_axis ? store->columns[0].unit : NULL;
  YOKE_TRY(archive_make_dataset(self, group, SERIES("axis", YOKE_DOUBLE, unit, 0), &axis));
  YOKE_TRY(yoke_dataset_append(axis, store->scratch, store->rows));
  return yoke_attribute_texts(self->stage, group, "axes", MD_CHOICES("step", "axis"), 2);
}

static yoke_status open_columns(md_instance *self, archive *store, int64_t rows,
                                char group[MD_STORE_PATH_BYTES]) {
  store->rows = rows;
  YOKE_TRY(renew_numbers(self, &store->scratch, rows));
  YOKE_TRY(archive_open_group(self, store, group));
  return make_columns(self, store, group);
}

static yoke_status make_group(md_instance *self, archive *store, const double *table,
                              int64_t rows) {
  char group[MD_STORE_PATH_BYTES], signal[DATASET_NAME_BYTES];
  YOKE_TRY(open_columns(self, store, rows, group));
  name_dataset(store, store->signal, signal);
  YOKE_TRY(yoke_store_plot(self->stage, group, signal, "step"));
  return store->width ? make_axis(self, store, group, table) : YOKE_OK;
}

yoke_status archive_add(md_instance *self, archive *store, const double *table, int64_t rows,
                        const double *singles) {
  if (store->width && !rows) return YOKE_OK;
  if (!store->steps || rows != store->rows) YOKE_TRY(make_group(self, store, table, rows));
  for (int k = 0; k < store->width; k++) {
    for (int64_t row = 0; row < rows; row++) store->scratch[row] = table[row * store->width + k];
    YOKE_TRY(yoke_dataset_append(store->columns[k].dataset, store->scratch, 1));
  }
  for (int k = 0; k < store->singles; k++)
    YOKE_TRY(yoke_dataset_append(store->columns[store->width + k].dataset, &singles[k], 1));
  return archive_add_step(self, store);
}

yoke_status archive_keep(md_instance *self, archive *store, yoke_checkpoint *checkpoint) {
  char group[MD_STORE_PATH_BYTES];
  int64_t rows = store->steps ? store->rows : -1;
  YOKE_TRY(YOKE_KEEP(checkpoint, "stored_rows", YOKE_INT64, rows));
  return rows >= 0 && !store->steps ? open_columns(self, store, rows, group) : YOKE_OK;
}
