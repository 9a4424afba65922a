// Runs one of musr's readers, and aborts unless it refuses the file or keeps the promises of
// data.h.
#ifndef YOKE_TESTS_FUZZ_READER_H
#define YOKE_TESTS_FUZZ_READER_H

#include "fuzz/fuzz.h"
#include "readers/formats.h"

#include <math.h>

static inline bool fuzz_is_sound(const musr_data *data) {
  bool sound = data->title && (data->rows > 0) != (data->histogram_count > 0);
  for (int k = 0; k < data->histogram_count; k++) {
    const musr_histogram *histogram = &data->histograms[k];
    sound &= data->bin_width > 0 && histogram->t0 >= 0 && histogram->bins > 0 &&
             isfinite(histogram->counts[histogram->bins - 1]);
  }
  for (int k = 0; k < data->column_count; k++)
    for (int64_t row = 0; row < data->rows; row++)
      sound &= isfinite(data->columns[k].values[row]) && isfinite(data->columns[k].errors[row]);
  return sound;
}

static inline void fuzz_read(fuzz_stage *stage, musr_reader *reader, const void *bytes,
                             size_t size) {
  musr_reading reading;
  const yoke_status status = musr_read(&reading, (yoke_stage *)stage, reader, "input",
                                       (musr_cursor){.bytes = bytes, .size = (int64_t)size});
  fuzz_stage_check(stage, status);
  if (status == YOKE_OK && !fuzz_is_sound(&reading.data)) abort();
  musr_reading_free(&reading);
}

#endif
