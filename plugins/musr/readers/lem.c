// The run header of LEM files from before MusrRoot: strings such as "10 Time Res.: 0.1953125". Each
// follows the float that it shows rounded, or that float and its error.
#include "readers/quantity.h"
#include "readers/root_records.h"

#include <math.h>
#include <string.h>

// Histograms 21, 22, ... are 1, 2, ... after the rejection of pile-up.
enum { DETECTORS = 20 };

static void read_t0s(musr_data *data, const char *list) {
  double t0[DETECTORS] = {0};
  for (int k = 0; k < DETECTORS; k++) {
    char *end;
    t0[k] = strtod(list, &end);
    list = end + strspn(end, " ,;");
  }
  for (int k = 0; k < data->histogram_count; k++)
    data->histograms[k].t0 = t0[(data->histograms[k].number - 1) % DETECTORS];
}

static double float_at(musr_cursor header, int64_t offset) {
  const double value = musr_cursor_f32(musr_cursor_seek(&header, offset));
  return header.overrun ? NAN : value;
}

yoke_status musr_read_lem_header(musr_reading *reading, musr_cursor header) {
  musr_data *data = &reading->data;
  musr_string string;
  for (int64_t at; musr_root_next_string(&header, &string, &at);) {
    char *value = string.text + strspn(string.text, "0123456789 ");
    const char *label = strsep(&value, ":");
    if (!value) continue;
    if (strcmp(label, "Title") == 0) YOKE_TRY(musr_reading_set_title(reading, value));
    if (strcmp(label, "Run Number") == 0) data->run = musr_run_number(value);
    if (strcmp(label, "t0") == 0) read_t0s(data, value);
    if (strcmp(label, "Time Res.") == 0) data->bin_width = float_at(header, at - 4);
    if (strcmp(label, "Impl. Energy") == 0) data->energy = float_at(header, at - 4);
    if (strcmp(label, "Sample B") == 0) data->field = float_at(header, at - 8);
    if (strcmp(label, "Sample T") == 0)
      musr_reading_add_temperature(reading, float_at(header, at - 8));
  }
  return YOKE_OK;
}
