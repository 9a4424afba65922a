// PSI-BIN: a header of fixed layout, then each histogram in whole records. Little-endian.
#include "readers/formats.h"
#include "readers/quantity.h"

#include <math.h>

enum { HEADER_BYTES = 1024, MAX_HISTOGRAMS = 16, WORD_BYTES = 10, TITLE_BYTES = 62 };
enum {
  RESOLUTION_CODE_AT = 2,
  RUN_AT = 6,
  SHAPE_AT = 28,
  RECORDS_AT = 130,
  TEMPERATURE_AT = 148,
  FIELD_AT = 158,
  T0_AT = 458,
  MEAN_TEMPERATURES_AT = 716,
  TITLE_AT = 860,
  BIN_WIDTH_AT = 1012
};

static yoke_status read_description(musr_reading *reading, musr_cursor *header) {
  musr_data *data = &reading->data;
  data->run = musr_cursor_u16(musr_cursor_seek(header, RUN_AT));
  data->field = musr_gauss(musr_cursor_string(musr_cursor_seek(header, FIELD_AT), WORD_BYTES).text);

  const double first = musr_cursor_f32(musr_cursor_seek(header, MEAN_TEMPERATURES_AT));
  const double second = musr_cursor_f32(header);
  if (first != 0 && second != 0) {
    musr_reading_add_temperature(reading, first);
    musr_reading_add_temperature(reading, second);
  } else {
    musr_cursor_seek(header, TEMPERATURE_AT);
    musr_reading_add_temperature(reading, musr_kelvin(musr_cursor_string(header, WORD_BYTES).text));
  }

  const int code = musr_cursor_i16(musr_cursor_seek(header, RESOLUTION_CODE_AT));
  const double microseconds = musr_cursor_f32(musr_cursor_seek(header, BIN_WIDTH_AT));
  data->bin_width = 1000 * (microseconds != 0 ? microseconds : ldexp(7.8125e-5, code));
  musr_cursor_seek(header, TITLE_AT);
  return musr_reading_set_title(reading, musr_cursor_string(header, TITLE_BYTES).text);
}

yoke_status musr_read_psi_bin(musr_reading *reading, musr_cursor file) {
  musr_cursor header = musr_cursor_slice(&file, HEADER_BYTES);
  if (file.overrun) return musr_refuse_damaged(reading, "ends within its PSI-BIN header");
  const int bins = musr_cursor_u16(musr_cursor_seek(&header, SHAPE_AT));
  const int histograms = musr_cursor_u16(&header);
  const int64_t record_bins = musr_cursor_u16(musr_cursor_seek(&header, RECORDS_AT));
  const int64_t stored_bins = record_bins * musr_cursor_u16(&header);
  const int histograms_per_record = musr_cursor_u16(&header);
  if (histograms > MAX_HISTOGRAMS && !musr_cursor_sees(musr_cursor_seek(&header, 0), "1N"))
    return musr_refuse_foreign(reading, file, "a PSI-BIN or MDU file");
  if (histograms > MAX_HISTOGRAMS)
    return musr_refuse_damaged(reading, "claims %d histograms, of at most 16", histograms);
  if (histograms_per_record != 1)
    return musr_refuse(reading,
                       "has %d histograms in a record, and only 1 is supported; convert it to WKM",
                       histograms_per_record);
  if (stored_bins < bins)
    return musr_refuse_damaged(reading, "has too few records for histograms of %d bins", bins);

  for (int k = 0; k < histograms; k++) {
    musr_cursor_seek(&file, HEADER_BYTES + 4 * stored_bins * k);
    musr_cursor stored = musr_cursor_slice(&file, 4 * bins);
    if (file.overrun) return musr_refuse_damaged(reading, "ends within histogram %d", k + 1);
    const int t0 = musr_cursor_i16(musr_cursor_seek(&header, T0_AT + 2 * k));
    double *counts = musr_reading_add_histogram(reading, k + 1, bins, t0);
    if (!counts) return YOKE_BAD_INPUT;
    for (int bin = 0; bin < bins; bin++) counts[bin] = musr_cursor_i32(&stored);
  }
  return read_description(reading, &header);
}
