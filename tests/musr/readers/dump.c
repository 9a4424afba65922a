// Serves the Python tests. For each line "FORMAT BEAMLINE NAME [h NUMBER | c WORD]" on standard
// input it prints what the readers found, or their message, as a line of JSON.
#include "readers/data.h"
#include "support/fixture.h"

#include <math.h>
#include <string.h>

static void print_text(const char *key, const char *text) {
  printf("\"%s\": \"", key);
  for (const unsigned char *at = (const unsigned char *)text; at && *at; at++)
    printf(*at < ' ' || *at > '~' || strchr("\"\\", *at) ? "\\u%04x" : "%c", *at);
  printf("\"");
}

static void print_numbers(const char *key, const double *values, int64_t count) {
  printf(", \"%s\": [", key);
  for (int64_t k = 0; k < count; k++) printf("%s%.17g", k ? "," : "", values[k]);
  printf("]");
}

static void print_number(const char *key, double value) {
  if (isfinite(value)) printf(", \"%s\": %.17g", key, value);
}

static void print_data(const musr_data *data) {
  print_text("path", data->path);
  printf(", ");
  print_text("title", data->title);
  print_number("run", data->run);
  print_number("field", data->field);
  print_number("energy", data->energy);
  print_number("width", data->bin_width);
  print_numbers("temperatures", data->temperatures, data->temperature_count);
  printf(", \"histograms\": [");
  for (int k = 0; k < data->histogram_count; k++) {
    const musr_histogram *histogram = &data->histograms[k];
    printf("%s{\"number\": %d", k ? "," : "", histogram->number);
    print_number("t0", histogram->t0);
    print_numbers("counts", histogram->counts, histogram->bins);
    printf("}");
  }
  printf("], \"columns\": [");
  for (int k = 0; k < data->column_count; k++) {
    printf("%s{", k ? "," : "");
    print_text("name", data->columns[k].name);
    print_numbers("values", data->columns[k].values, data->rows);
    print_numbers("errors", data->columns[k].errors, data->rows);
    printf("}");
  }
  printf("]");
}

static yoke_status answer(yoke_stage *stage, musr_files *files, char *line) {
  musr_source source = {.institute = "psi", .input = "inputs/fit.msr", .line = 7};
  source.format = strsep(&line, " \n");
  source.beamline = strsep(&line, " \n");
  source.name = strsep(&line, " \n");
  const char *wanted = strsep(&line, " \n"), *word = strsep(&line, "\n");
  if (!wanted) return yoke_stage_fail(stage, YOKE_FAILED, "too few words");
  const musr_data *data, *again;
  YOKE_TRY(musr_files_read(stage, files, &source, &data));
  YOKE_TRY(musr_files_read(stage, files, &source, &again));
  if (again != data) return yoke_stage_fail(stage, YOKE_FAILED, "the file was read twice");
  if (!word) {
    print_data(data);
  } else if (*wanted == 'h') {
    const musr_histogram *histogram;
    YOKE_TRY(musr_data_histogram(stage, data, &source, (int)strtol(word, NULL, 10), &histogram));
    printf("\"number\": %d", histogram->number);
  } else {
    const musr_column *column;
    YOKE_TRY(musr_data_column(stage, data, &source, word, &column));
    print_text("name", column->name);
  }
  return YOKE_OK;
}

int main(void) {
  yoke_session *session = fixture_open_session();
  yoke_stage *stage = fixture_open_stage(session, "dump");
  for (char line[4096]; fgets(line, sizeof line, stdin);) {
    musr_files files = {0};
    printf("{");
    const yoke_status status = answer(stage, &files, line);
    if (status != YOKE_OK) print_text("error", yoke_stage_error(stage));
    if (status != YOKE_OK) print_number("status", status);
    printf("}\n");
    fflush(stdout);
    musr_files_close(&files);
  }
  fixture_close_stage(stage);
  return fixture_close_session(session, 0);
}
