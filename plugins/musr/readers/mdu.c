// PSI-MDU: header, settings and statistics, then a record for each tag (an input of the TDC), which
// its counts follow if it is a positron detector. Little-endian.
#include "readers/formats.h"
#include "readers/quantity.h"

#include <math.h>
#include <string.h>

enum { HEADER_BYTES = 512, WORD_BYTES = 10, TITLE_BYTES = 63 };
enum { SELECTION_BYTES = 200, TEMPERATURES_BYTES = 50 };
enum {
  RUN_AT = 44,
  TEMPERATURE_AT = 62,
  TITLE_AT = 93,
  RESOLUTION_AT = 176,
  SELECTION_AT = 192,
  TEMPERATURES_AT = 392,
  SIZES_AT = 496
};
enum { SETTINGS_CODE_AT = 36, TAG_TYPE_AT = 12, TAG_BINS_AT = 40 };

typedef struct layout {
  bool is_m3;
  int tags;
  int32_t tag_bytes;
  uint32_t selected; // a bit for each tag
  double t0_scale;
} layout;

static uint32_t parse_selection(const char *text) {
  uint32_t selected = 0;
  for (char *end; *(text += strcspn(text, "0123456789")); text = end) {
    const long tag = strtol(text, &end, 10);
    if (tag < 32) selected |= UINT32_C(1) << tag;
  }
  return selected;
}

static yoke_status read_description(musr_reading *reading, musr_cursor *header) {
  reading->data.run = musr_cursor_i32(musr_cursor_seek(header, RUN_AT));
  const musr_string set = musr_cursor_string(musr_cursor_seek(header, TEMPERATURE_AT), WORD_BYTES);
  reading->data.field = musr_gauss(musr_cursor_string(header, WORD_BYTES).text);
  musr_string measured =
      musr_cursor_string(musr_cursor_seek(header, TEMPERATURES_AT), TEMPERATURES_BYTES);
  for (char *rest = measured.text; rest;)
    musr_reading_add_temperature(reading, musr_kelvin(strsep(&rest, " ,;")));
  if (reading->data.temperature_count == 0)
    musr_reading_add_temperature(reading, musr_kelvin(set.text));
  musr_cursor_seek(header, TITLE_AT);
  return musr_reading_set_title(reading, musr_cursor_string(header, TITLE_BYTES).text);
}

static yoke_status set_resolution(musr_reading *reading, layout *shape, int32_t code,
                                  int32_t resolution) {
  if (shape->is_m3) {
    reading->data.bin_width = 0.625 * exp2(code - 11.0);
    shape->t0_scale = exp2(fmax(0, resolution + 8.0 - code));
    return YOKE_OK;
  }
  if (code != 25 && code != 100 && code != 200 && code != 800)
    return musr_refuse(
        reading, "has the resolution code %d, not 25, 100, 200 or 800; convert it to WKM", code);
  reading->data.bin_width = code / 25.0 * 0.0244140625;
  shape->t0_scale = resolution;
  return YOKE_OK;
}

static yoke_status read_tag(musr_reading *reading, musr_cursor *file, const layout *shape,
                            int index) {
  musr_cursor tag = musr_cursor_slice(file, shape->tag_bytes);
  const int type = musr_cursor_u8(musr_cursor_seek(&tag, TAG_TYPE_AT));
  const int64_t first = musr_cursor_i32(musr_cursor_seek(&tag, TAG_BINS_AT));
  const int64_t last = musr_cursor_i32(&tag);
  const double t0 = (musr_cursor_i32(&tag) + 1.0) * shape->t0_scale - 1;
  if (tag.overrun) return musr_refuse_damaged(reading, "lacks the record of tag %d", index);
  if (type != 'P' || last <= first) return YOKE_OK;
  musr_cursor stored = musr_cursor_slice(file, 4 * (last - first + 1));
  if (stored.overrun || first < 0)
    return musr_refuse_damaged(reading, "lacks the counts of tag %d", index);
  if (!(shape->selected >> index & 1)) return YOKE_OK;

  const int64_t bins = shape->is_m3 ? last : last + 1;
  double *counts = musr_reading_add_histogram(reading, reading->data.histogram_count + 1, bins, t0);
  if (!counts) return YOKE_BAD_INPUT;
  for (int64_t bin = first; bin < bins; bin++) counts[bin] = musr_cursor_i32(&stored);
  return YOKE_OK;
}

yoke_status musr_read_mdu(musr_reading *reading, musr_cursor file) {
  layout shape = {.is_m3 = musr_cursor_sees(&file, "M3"),
                  .tags = musr_cursor_sees(&file, "T5") ? 32 : 16};
  if (!shape.is_m3 && shape.tags == 16 && !musr_cursor_sees(&file, "T4"))
    return musr_refuse_foreign(reading, file, "a PSI-BIN or MDU file");
  musr_cursor header = musr_cursor_slice(&file, HEADER_BYTES);
  const int32_t header_bytes = musr_cursor_i32(musr_cursor_seek(&header, SIZES_AT));
  const int32_t settings_bytes = musr_cursor_i32(&header);
  shape.tag_bytes = musr_cursor_i32(&header);
  const int32_t statistics_bytes = musr_cursor_i32(&header);
  musr_cursor settings = musr_cursor_slice(musr_cursor_seek(&file, header_bytes), settings_bytes);
  const int32_t code = musr_cursor_i32(musr_cursor_seek(&settings, SETTINGS_CODE_AT));
  musr_cursor_take(&file, statistics_bytes);
  if (file.overrun || settings.overrun || header_bytes < HEADER_BYTES)
    return musr_refuse_damaged(reading, "lacks part of its MDU header");

  const int32_t resolution = musr_cursor_i32(musr_cursor_seek(&header, RESOLUTION_AT));
  YOKE_TRY(set_resolution(reading, &shape, code, resolution));
  musr_cursor_seek(&header, SELECTION_AT);
  shape.selected =
      shape.is_m3 ? parse_selection(musr_cursor_string(&header, SELECTION_BYTES).text) : UINT32_MAX;
  for (int index = 0; index < shape.tags; index++)
    YOKE_TRY(read_tag(reading, &file, &shape, index));
  return read_description(reading, &header);
}
