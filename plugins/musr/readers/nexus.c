// ISIS's NeXus files in HDF5, in both layouts. The core reads the container.
#include "readers/formats.h"
#include "readers/quantity.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct layout {
  const char *entry, *detector;
} layout;

static const layout LAYOUTS[] = {{"/raw_data_1", "/raw_data_1/instrument/detector_1"},
                                 {"/raw_data_1", "/raw_data_1/detector_1"},
                                 {"/run", "/run/histogram_data_1"}};
static const double PICOSECOND = 1e-3, MICROSECOND = 1e3; // in ns

typedef struct nexus {
  musr_reading *reading;
  yoke_table *table;
  const layout *groups;
} nexus;

static musr_string join(const char *first, const char *between, const char *second) {
  musr_string joined;
  snprintf(joined.text, sizeof joined.text, "%s%s%s", first, between, second);
  return joined;
}

// Empty where the file lacks it.
static musr_string peek(const nexus *file, const char *group, const char *name,
                        const char *attribute) {
  musr_string value;
  yoke_table_peek(file->table, join(group, "/", name).text, attribute, value.text,
                  sizeof value.text);
  return value;
}

static bool has(const nexus *file, const char *group, const char *name) {
  return *peek(file, group, name, NULL).text;
}

// The value and its unit: "16 nano.second".
static musr_string quantity(const nexus *file, const char *group, const char *name) {
  return join(peek(file, group, name, NULL).text, " ", peek(file, group, name, "units").text);
}

static yoke_status find(const nexus *file, const char *name, const yoke_column **column) {
  return yoke_table_find(file->table, join(file->groups->detector, "/", name).text, column);
}

static int64_t row_length(const yoke_column *column) {
  const int64_t *shape = column->row_shape;
  return (shape[0] ? shape[0] : 1) * (shape[1] ? shape[1] : 1);
}

static yoke_status read_all(const nexus *file, const yoke_column *column, double **values) {
  *values =
      musr_reading_allocate(file->reading, column->rows * row_length(column), sizeof **values);
  if (!*values) return YOKE_BAD_INPUT;
  return yoke_table_read(file->table, column, 0, column->rows, YOKE_DOUBLE, *values);
}

static yoke_status read_bin_width(const nexus *file, double *width) {
  const char *detector = file->groups->detector;
  const char *name =
      has(file, detector, "histogram_resolution") ? "histogram_resolution" : "resolution";
  if (has(file, detector, name)) {
    *width = musr_nanoseconds(quantity(file, detector, name).text, PICOSECOND);
  } else {
    const yoke_column *times;
    double *values;
    name = "raw_time";
    YOKE_TRY(find(file, name, &times));
    YOKE_TRY(read_all(file, times, &values));
    const musr_string unit = join("1", " ", peek(file, detector, name, "units").text);
    *width =
        times->rows < 2 ? NAN : (values[1] - values[0]) * musr_nanoseconds(unit.text, MICROSECOND);
  }
  if (!isnan(*width)) return YOKE_OK;
  return musr_refuse(file->reading, "gives no bin width in %s/%s; its units must be ps, ns or us",
                     detector, name);
}

// One for all spectra, or 0.
static double common_t0(const nexus *file) {
  const char *detector = file->groups->detector;
  if (has(file, detector, "time_zero_bin"))
    return strtod(peek(file, detector, "time_zero_bin", NULL).text, NULL);
  const musr_string bin = peek(file, detector, "counts", "t0_bin");
  if (*bin.text) return strtod(bin.text, NULL);
  const double time = musr_nanoseconds(quantity(file, detector, "time_zero").text, MICROSECOND);
  // The margin keeps a time on a bin's edge there, although it was stored as a float.
  return floor(time / file->reading->data.bin_width * (1 + 1e-6));
}

static yoke_status read_t0s(const nexus *file) {
  musr_data *data = &file->reading->data;
  const double common = common_t0(file);
  for (int k = 0; k < data->histogram_count; k++) data->histograms[k].t0 = common;
  const yoke_column *column;
  // A scalar is no column, and has been read above.
  if (!has(file, file->groups->detector, "time_zero_bin") ||
      find(file, "time_zero_bin", &column) != YOKE_OK)
    return YOKE_OK;
  double *bins;
  YOKE_TRY(read_all(file, column, &bins));
  const int64_t count = column->rows * row_length(column);
  for (int k = 0; count > 0 && k < data->histogram_count; k++)
    data->histograms[k].t0 = bins[k % count]; // periods may share them
  return YOKE_OK;
}

static yoke_status read_counts(const nexus *file) {
  const yoke_column *column;
  double *values;
  YOKE_TRY(find(file, "counts", &column));
  YOKE_TRY(read_all(file, column, &values));
  const int64_t *shape = column->row_shape, total = column->rows * row_length(column);
  const int64_t bins = shape[1] ? shape[1] : shape[0] ? shape[0] : total;
  for (int64_t at = 0; at < total; at += bins) {
    double *counts = musr_reading_add_histogram(file->reading, (int)(at / bins) + 1, bins, 0);
    if (!counts) return YOKE_BAD_INPUT;
    memcpy(counts, values + at, bins * sizeof *counts);
  }
  return YOKE_OK;
}

// The layouts, and the programs that write them, differ in these names.
static musr_string describe(const nexus *file, const char *name, const char *other_name) {
  const char *entry = file->groups->entry;
  return quantity(file, entry, has(file, entry, name) ? name : other_name);
}

static yoke_status read_entry(nexus *file) {
  musr_reading *reading = file->reading;
  for (int k = 0; !file->groups && k < YOKE_COUNT(LAYOUTS); k++)
    if (has(file, LAYOUTS[k].detector, "counts")) file->groups = &LAYOUTS[k];
  if (!file->groups)
    return musr_refuse(reading,
                       "has no readable counts in %s or %s; name a NeXus file of muon histograms",
                       LAYOUTS[0].detector, LAYOUTS[2].detector);
  YOKE_TRY(read_counts(file));
  YOKE_TRY(read_bin_width(file, &reading->data.bin_width));
  YOKE_TRY(read_t0s(file));
  reading->data.run = musr_run_number(describe(file, "run_number", "number").text);
  reading->data.field =
      musr_gauss(describe(file, "sample/magnetic_field_1", "sample/magnetic_field").text);
  musr_reading_add_temperature(
      reading, musr_kelvin(describe(file, "sample/temperature_1", "sample/temperature").text));
  return musr_reading_set_title(reading, peek(file, file->groups->entry, "title", NULL).text);
}

yoke_status musr_read_nexus(musr_reading *reading, musr_cursor file) {
  if (musr_cursor_sees(&file, "\x0e\x03\x13\x01"))
    return musr_refuse(reading, "is NeXus in HDF4, and only HDF5 is supported; convert it with "
                                "`nxconvert -h 5` or h4toh5");
  if (!musr_cursor_sees(&file, "\x89HDF"))
    return musr_refuse_foreign(reading, file, "a NeXus file");
  nexus opened = {.reading = reading};
  if (yoke_table_open(reading->stage, reading->data.path, &opened.table) != YOKE_OK)
    return yoke_stage_fail(reading->stage, YOKE_BAD_INPUT,
                           "%s; if it is cut short or damaged, copy it again from its source",
                           yoke_stage_error(reading->stage));
  const yoke_status status = read_entry(&opened);
  yoke_table_close(opened.table);
  return status;
}
