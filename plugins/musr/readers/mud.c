// TRIUMF's MUD: a flat chain of sections, each starting with its size and kind. Little-endian.
#include "readers/formats.h"
#include "readers/quantity.h"

#include <inttypes.h>
#include <math.h>

enum { HEAD_BYTES = 12 };
enum {
  GROUP = 0x01010003,
  END_OF_FILE = 0x01010004,
  RUN_DESCRIPTION = 0x01020001,
  HISTOGRAM_HEADER = 0x01020002,
  HISTOGRAM_COUNTS = 0x01020003
};

typedef struct histogram_header {
  bool is_pending; // its counts are still to come
  uint32_t bins, bytes_per_bin, t0;
} histogram_header;

static musr_string read_string(musr_cursor *section) {
  const int length = musr_cursor_u16(section);
  return musr_cursor_string(section, length);
}

static yoke_status read_description(musr_reading *reading, musr_cursor section) {
  enum { RUN_AT = 4, TITLE_AT = 20, STRINGS_BETWEEN = 9 };
  reading->data.run = musr_cursor_i32(musr_cursor_seek(&section, RUN_AT));
  const musr_string title = read_string(musr_cursor_seek(&section, TITLE_AT));
  for (int k = 0; k < STRINGS_BETWEEN; k++) read_string(&section);
  musr_reading_add_temperature(reading, musr_kelvin(read_string(&section).text));
  reading->data.field = musr_gauss(read_string(&section).text);
  if (section.overrun) return musr_refuse_damaged(reading, "lacks part of its run description");
  return musr_reading_set_title(reading, title.text);
}

// Small values are codes of old TDCs; the others are femtoseconds.
static double bin_width(uint32_t code) {
  if (code < 16) return ldexp(0.078125, (int)code);
  return code < 29 ? ldexp(0.048828125, (int)code - 16) : code * 1e-6;
}

static yoke_status read_header(musr_reading *reading, musr_cursor section,
                               histogram_header *header) {
  enum { BINS_AT = 8, T0_AT = 24 };
  musr_data *data = &reading->data;
  const int number = data->histogram_count + 1;
  if (header->is_pending)
    return musr_refuse_damaged(reading, "lacks the counts of histogram %d", number);
  header->is_pending = true;
  header->bins = musr_cursor_u32(musr_cursor_seek(&section, BINS_AT));
  header->bytes_per_bin = musr_cursor_u32(&section);
  const double width = bin_width(musr_cursor_u32(&section));
  header->t0 = musr_cursor_u32(musr_cursor_seek(&section, T0_AT));
  if (section.overrun)
    return musr_refuse_damaged(reading, "lacks part of the header of histogram %d", number);
  if (number > 1 && width != data->bin_width)
    return musr_refuse(reading,
                       "has bins of %g ns and of %g ns; convert the histograms of one width to WKM",
                       data->bin_width, width);
  data->bin_width = width;
  return YOKE_OK;
}

// Plain counts are one chunk without a head. A chunk of width 0 stands for zeros.
static bool unpack(musr_cursor stored, const histogram_header *header, double *counts) {
  for (int64_t bin = 0; bin < header->bins;) {
    const int64_t length = header->bytes_per_bin ? header->bins : musr_cursor_u16(&stored);
    const uint32_t width = header->bytes_per_bin ? header->bytes_per_bin : musr_cursor_u8(&stored);
    if (width > 4 || width == 3 || length > header->bins - bin) return false;
    musr_cursor chunk = musr_cursor_slice(&stored, length * width);
    if (chunk.overrun) return false;
    for (int64_t k = 0; width && k < length; k++)
      counts[bin + k] = musr_cursor_unsigned(&chunk, (int)width);
    bin += length;
  }
  return true;
}

static yoke_status read_counts(musr_reading *reading, musr_cursor section,
                               histogram_header *header) {
  const int number = reading->data.histogram_count + 1;
  if (!header->is_pending)
    return musr_refuse_damaged(reading, "lacks the header of histogram %d", number);
  header->is_pending = false;
  double *counts = musr_reading_add_histogram(reading, number, header->bins, header->t0);
  if (!counts) return YOKE_BAD_INPUT;
  const uint32_t bytes = musr_cursor_u32(&section);
  if (unpack(musr_cursor_slice(&section, bytes), header, counts)) return YOKE_OK;
  return musr_refuse_damaged(reading, "does not hold the %" PRIu32 " bins of histogram %d",
                             header->bins, number);
}

yoke_status musr_read_mud(musr_reading *reading, musr_cursor file) {
  musr_cursor start = file;
  if (musr_cursor_u32(musr_cursor_seek(&start, 4)) >> 16 != GROUP >> 16)
    return musr_refuse_foreign(reading, file, "a MUD file");
  histogram_header header = {0};
  for (;;) {
    const int64_t at = file.at, size = musr_cursor_u32(&file);
    const uint32_t kind = musr_cursor_u32(&file);
    musr_cursor_u32(&file); // the instance
    const musr_cursor section = musr_cursor_slice(&file, size - HEAD_BYTES);
    if (file.overrun)
      return musr_refuse_damaged(reading, "has no whole MUD section at byte %" PRId64, at);
    if (kind == END_OF_FILE) break;
    if (kind == RUN_DESCRIPTION) YOKE_TRY(read_description(reading, section));
    if (kind == HISTOGRAM_HEADER) YOKE_TRY(read_header(reading, section, &header));
    if (kind == HISTOGRAM_COUNTS) YOKE_TRY(read_counts(reading, section, &header));
  }
  if (!header.is_pending) return YOKE_OK;
  return musr_refuse_damaged(reading, "lacks the counts of its last histogram");
}
