// The table of a series: a row for each fit that went well.
#include "series/state.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const struct {
  const char *name, *unit;
} FIXED[MUSR_FIXED_COLUMNS] = {
    [MUSR_COLUMN_RUN] = {"run", NULL},         [MUSR_COLUMN_TEMPERATURE] = {"temperature", "K"},
    [MUSR_COLUMN_FIELD] = {"field", "G"},      [MUSR_COLUMN_ENERGY] = {"energy", "keV"},
    [MUSR_COLUMN_MINIMUM] = {"minimum", NULL}, [MUSR_COLUMN_NDF] = {"ndf", NULL}};

enum { NAME_BYTES = MUSR_MAX_LINE_BYTES + 16 };

static yoke_status create_column(musr_series *series, int column) {
  const int after = column - MUSR_FIXED_COLUMNS;
  char name[NAME_BYTES];
  if (after >= 0) {
    // To HDF5 a dot is the group itself, and it cannot hold both A and A/B.
    const char *own = series->names[after / 2];
    snprintf(name, sizeof name, "%s/%s", after % 2 ? "error" : "value",
             strcmp(own, ".") == 0 ? "(.)" : own);
    for (char *at = strchr(name, '/') + 1; (at = strchr(at, '/'));) *at = '|';
  }
  return yoke_buffer_create(series->stage,
                            YOKE_SPEC(yoke_buffer_spec,
                                      .name = after < 0 ? FIXED[column].name : name,
                                      .unit = after < 0 ? FIXED[column].unit : NULL,
                                      .type = YOKE_DOUBLE, .replicated = true),
                            &series->columns[column]);
}

yoke_status musr_create_table(musr_series *series) {
  const int count = series->column_count = MUSR_FIXED_COLUMNS + 2 * series->name_count;
  series->columns = yoke_stage_allocate(series->stage, count, sizeof(yoke_buffer *));
  series->rows =
      yoke_stage_allocate(series->stage, (size_t)series->member_count * count, sizeof(double));
  if (!series->columns || !series->rows) return YOKE_FAILED;
  for (int column = 0; column < count; column++) YOKE_TRY(create_column(series, column));
  return YOKE_OK;
}

double *musr_table_row(const musr_series *series, int member) {
  return series->rows + (size_t)member * series->column_count;
}

void musr_fill_row(musr_series *series, int member, const musr_job *job) {
  const yoke_fit_result *result = job->fit->result(job->solver);
  double *row = musr_table_row(series, member);
  for (int column = 0; column < series->column_count; column++) row[column] = NAN;
  row[MUSR_COLUMN_RUN] = job->run == MUSR_OWN_RUN ? job->conditions.run : job->run;
  row[MUSR_COLUMN_TEMPERATURE] = job->conditions.temperature;
  row[MUSR_COLUMN_FIELD] = job->conditions.field;
  row[MUSR_COLUMN_ENERGY] = job->conditions.energy;
  row[MUSR_COLUMN_MINIMUM] = result->objective;
  row[MUSR_COLUMN_NDF] = (double)result->degrees_of_freedom;
  for (int k = 0; k < job->input->parameter_count; k++) {
    const int name = musr_name_index(series, job->parameters[k].name);
    if (name == series->name_count) continue; // the file has been edited since the job began
    row[MUSR_FIXED_COLUMNS + 2 * name] = job->parameters[k].value;
    row[MUSR_FIXED_COLUMNS + 2 * name + 1] = result->errors ? result->errors[k] : NAN;
  }
  series->went_well[member] = true;
}

// With names that a formula can use, so that the printed table can be fitted too.
static void print_table(const musr_series *series) {
  for (int column = 0; column < MUSR_FIXED_COLUMNS; column++) printf("%14s ", FIXED[column].name);
  for (int k = 0; k < series->name_count; k++)
    printf("%14s %8s_error ", series->names[k], series->names[k]);
  putchar('\n');
  for (int member = 0; member < series->member_count; member++) {
    if (!series->went_well[member]) continue;
    const double *row = musr_table_row(series, member);
    for (int column = 0; column < series->column_count; column++) printf("%14.9g ", row[column]);
    putchar('\n');
  }
}

static yoke_status publish_column(const musr_series *series, int column, int good) {
  yoke_buffer *buffer = series->columns[column];
  YOKE_TRY(yoke_buffer_reset(buffer, good));
  double *values = yoke_buffer_host(buffer, YOKE_WRITE);
  if (!values) return YOKE_FAILED;
  for (int member = 0; member < series->member_count; member++)
    if (series->went_well[member]) *values++ = musr_table_row(series, member)[column];
  return yoke_store_buffer(series->stage, yoke_buffer_describe(buffer)->name, buffer);
}

// Stores nothing where there are none.
static yoke_status store_labels(const musr_series *series, const char *path, bool good,
                                int *count) {
  const char **labels = yoke_stage_allocate(series->stage, series->member_count, sizeof *labels);
  if (!labels) return YOKE_FAILED;
  *count = 0;
  for (int member = 0; member < series->member_count; member++)
    if (series->went_well[member] == good) labels[(*count)++] = series->members[member].label;
  const yoke_status status =
      *count ? yoke_store_text_array(series->stage, path, labels, *count) : YOKE_OK;
  free(labels);
  return status;
}

yoke_status musr_report_table(musr_series *series) {
  yoke_comm *comm = yoke_stage_comm(series->stage);
  const int count = series->member_count;
  YOKE_TRY(yoke_comm_reduce(comm, YOKE_SUM, YOKE_INT32, series->went_well, count));
  YOKE_TRY(yoke_comm_reduce(comm, YOKE_SUM, YOKE_DOUBLE, series->rows,
                            (int64_t)count * series->column_count));
  if (yoke_comm_rank(comm) == 0) print_table(series);
  int good = 0, bad = 0;
  YOKE_TRY(store_labels(series, "input", true, &good));
  YOKE_TRY(store_labels(series, "failed", false, &bad));
  for (int column = 0; column < series->column_count; column++)
    YOKE_TRY(publish_column(series, column, good));
  return yoke_store_commit(series->stage);
}
