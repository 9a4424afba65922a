// WKM: "Key: value" lines, then the histograms' counts with an empty line between two.
#include "readers/formats.h"
#include "readers/quantity.h"
#include "readers/text.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

typedef struct shape {
  int groups, channels;
} shape;

static yoke_status read_whole(const musr_text *text, const char *word, int least, double most,
                              double *value) {
  YOKE_TRY(musr_text_number(text, word, value));
  if (*value == floor(*value) && *value >= least && *value <= most) return YOKE_OK;
  return musr_text_refuse(text, "'%.40s' must be a whole number from %d to %.0f", word, least,
                          most);
}

static yoke_status read_size(const musr_text *text, const char *word, int *size) {
  double value;
  YOKE_TRY(read_whole(text, word, 1, INT32_MAX, &value));
  *size = (int)value;
  return YOKE_OK;
}

static yoke_status read_key(const musr_text *text, char *line, shape *size) {
  musr_data *data = &text->reading->data;
  const char *key = musr_text_cut(&line, ":"), *value = musr_text_cut(&line, "");
  if (!value) return YOKE_OK;
  if (strcasecmp(key, "Groups") == 0) return read_size(text, value, &size->groups);
  if (strcasecmp(key, "Channels") == 0) return read_size(text, value, &size->channels);
  if (strcasecmp(key, "Title") == 0) return musr_reading_set_title(text->reading, value);
  if (strcasecmp(key, "Field") == 0) data->field = musr_gauss(value);
  if (strcasecmp(key, "Temp") == 0) musr_reading_add_temperature(text->reading, musr_kelvin(value));
  if (strcasecmp(key, "Run") == 0 || strcasecmp(key, "NEMU_Run") == 0)
    data->run = musr_run_number(value);
  if (strcasecmp(key, "Resolution") != 0) return YOKE_OK;
  data->bin_width = musr_nanoseconds(value, 1000);
  if (data->bin_width > 0) return YOKE_OK;
  return musr_text_refuse(text, "Resolution must be the bin width in us, as in 0.00125");
}

// From `line` to the next empty one.
static yoke_status read_histogram(musr_text *text, char *line, int number, int channels) {
  double *counts = musr_reading_add_histogram(text->reading, number, channels, 0);
  if (!counts) return YOKE_BAD_INPUT;
  int64_t found = 0;
  for (; line && *line; line = musr_text_line(text))
    for (const char *word; (word = musr_text_word(&line)); found++)
      if (found < channels) YOKE_TRY(read_whole(text, word, 0, 0x1p53, &counts[found]));
  if (found == channels) return YOKE_OK;
  return musr_text_refuse(text,
                          "histogram %d ends with %" PRId64 " counts, but Channels is %d; an empty "
                          "line belongs between histograms, and only there",
                          number, found, channels);
}

yoke_status musr_read_wkm(musr_reading *reading, musr_cursor file) {
  musr_text text;
  YOKE_TRY(musr_text_open(&text, reading, file));
  shape size = {0};
  char *line;
  while ((line = musr_text_filled_line(&text)) && line[strspn(line, "0123456789 \t")])
    YOKE_TRY(read_key(&text, line, &size));
  if (!size.groups || !size.channels || reading->data.bin_width == 0)
    return musr_text_refuse(&text, "a WKM file needs the lines 'Groups:', 'Channels:' and "
                                   "'Resolution:' before its counts");
  for (; line; line = musr_text_filled_line(&text))
    YOKE_TRY(read_histogram(&text, line, reading->data.histogram_count + 1, size.channels));
  if (reading->data.histogram_count == size.groups) return YOKE_OK;
  return musr_text_refuse(&text, "the file ends after %d histograms, but Groups is %d",
                          reading->data.histogram_count, size.groups);
}
