#include "readers/reading.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

// zlib packs 1032 to 1 at best, and an unpacked count of 4 bytes takes 8 more as a double.
enum { BASE_ALLOWANCE = 16 << 20, ALLOWANCE_PER_BYTE = 4096 };
static const int64_t MAX_ALLOWANCE = INT64_C(4) << 30;
enum { MAX_HISTOGRAMS = 16384 };
// In ns. Far beyond any instrument's, but times and bin numbers then stay finite.
static const double MIN_BIN_WIDTH = 1e-6, MAX_BIN_WIDTH = 1e12;

typedef struct musr_block {
  struct musr_block *next;
  max_align_t contents[];
} musr_block;

void musr_reading_complain(musr_reading *reading, const char *ending, const char *format, ...) {
  char reason[1024];
  va_list values;
  va_start(values, format);
  vsnprintf(reason, sizeof reason, format, values);
  va_end(values);
  yoke_stage_set_error(reading->stage, "%s %s%s", reading->data.path, reason, ending);
}

void *musr_reading_allocate(musr_reading *reading, int64_t count, int64_t size) {
  if (count < 0 || count > reading->allowance / size) {
    (void)musr_refuse(reading,
                      "would unpack to more than the limit of 16 MiB plus %d times its size, or "
                      "4 GiB; if it is not damaged, split it or store it uncompressed",
                      ALLOWANCE_PER_BYTE);
    return NULL;
  }
  reading->allowance -= count * size;
  musr_block *block = yoke_stage_allocate(reading->stage, 1, sizeof *block + count * size);
  if (!block) return NULL;
  block->next = reading->blocks;
  reading->blocks = block;
  return block->contents;
}

void musr_reading_free(musr_reading *reading) {
  while (reading->blocks) {
    musr_block *block = reading->blocks;
    reading->blocks = block->next;
    free(block);
  }
}

const char *musr_reading_copy(musr_reading *reading, const char *text) {
  const size_t size = strlen(text) + 1;
  char *copy = musr_reading_allocate(reading, (int64_t)size, 1);
  return copy ? memcpy(copy, text, size) : NULL;
}

yoke_status musr_reading_set_title(musr_reading *reading, const char *title) {
  reading->data.title = musr_reading_copy(reading, title + strspn(title, " \t"));
  return reading->data.title ? YOKE_OK : YOKE_BAD_INPUT;
}

void musr_reading_add_temperature(musr_reading *reading, double kelvin) {
  musr_data *data = &reading->data;
  if (isfinite(kelvin) && data->temperature_count < MUSR_MAX_TEMPERATURES)
    data->temperatures[data->temperature_count++] = kelvin;
}

double *musr_reading_add_histogram(musr_reading *reading, int number, int64_t bins, double t0) {
  musr_data *data = &reading->data;
  if (bins < 1) {
    (void)musr_refuse_damaged(reading, "gives histogram %d no bins", number);
    return NULL;
  }
  const int count = data->histogram_count;
  if (count == MAX_HISTOGRAMS) {
    (void)musr_refuse(reading, "has more than the limit of %d histograms; split it", count);
    return NULL;
  }
  if ((count & (count - 1)) == 0) { // the list is full at each power of two
    musr_histogram *longer = musr_reading_allocate(reading, count ? 2 * count : 1, sizeof *longer);
    if (!longer) return NULL;
    if (count) memcpy(longer, data->histograms, count * sizeof *longer);
    data->histograms = longer;
  }
  double *counts = musr_reading_allocate(reading, bins, sizeof *counts);
  if (counts)
    data->histograms[data->histogram_count++] = (musr_histogram){number, bins, counts, t0};
  return counts;
}

static yoke_status finish_histogram(musr_reading *reading, musr_histogram *histogram) {
  int64_t fullest = 0;
  double most = -INFINITY;
  for (int64_t bin = 0; bin < histogram->bins; bin++) {
    const double count = histogram->counts[bin];
    if (!isfinite(count))
      return musr_refuse_damaged(reading, "has %g counts in bin %" PRId64 " of histogram %d", count,
                                 bin, histogram->number);
    if (count > most) most = count, fullest = bin;
  }
  if (!(histogram->t0 > 0 && isfinite(histogram->t0)))
    histogram->t0 = (double)(fullest + reading->from_root);
  return YOKE_OK;
}

yoke_status musr_read(musr_reading *reading, yoke_stage *stage, musr_reader *reader,
                      const char *path, musr_cursor file) {
  const int64_t allowance = BASE_ALLOWANCE + ALLOWANCE_PER_BYTE * file.size;
  *reading = (musr_reading){.stage = stage,
                            .data = {.path = path, .title = "", .field = NAN, .energy = NAN},
                            .allowance = allowance < MAX_ALLOWANCE ? allowance : MAX_ALLOWANCE};
  musr_data *data = &reading->data;
  if (file.size == 0) return musr_refuse(reading, "is empty; copy it again from its source");
  YOKE_TRY(reader(reading, file));
  if (data->rows > 0) return YOKE_OK;
  if (data->histogram_count == 0) return musr_refuse_damaged(reading, "holds no data");
  if (!(data->bin_width >= MIN_BIN_WIDTH && data->bin_width <= MAX_BIN_WIDTH))
    return musr_refuse_damaged(reading, "has a bin width of %g ns", data->bin_width);
  for (int k = 0; k < data->histogram_count; k++)
    YOKE_TRY(finish_histogram(reading, &data->histograms[k]));
  return YOKE_OK;
}
