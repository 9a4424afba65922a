// What all readers share: the data in the making, the memory that it may take, and refusals.
#ifndef MUSR_READERS_READING_H
#define MUSR_READERS_READING_H

#include "readers/cursor.h"
#include "readers/data.h"

typedef struct musr_reading {
  yoke_stage *stage;
  musr_data data;
  bool from_root;
  int64_t allowance; // bytes that may still be allocated
  struct musr_block *blocks;
} musr_reading;

// Fills `reading->data` from a whole file.
typedef yoke_status musr_reader(musr_reading *reading, musr_cursor file);

// Runs a reader and checks what it found. Call musr_reading_free afterwards, even on failure.
yoke_status musr_read(musr_reading *reading, yoke_stage *stage, musr_reader *reader,
                      const char *path, musr_cursor file);
void musr_reading_free(musr_reading *reading);

// Zeroed memory that the reading owns, or NULL with the message recorded (YOKE_BAD_INPUT). The
// total is bounded by the file's size, so that no number in a file can exhaust the machine.
void *musr_reading_allocate(musr_reading *reading, int64_t count, int64_t size);
const char *musr_reading_copy(musr_reading *reading, const char *text);
yoke_status musr_reading_set_title(musr_reading *reading, const char *title);
// Passes over NaN, and those beyond MUSR_MAX_TEMPERATURES.
void musr_reading_add_temperature(musr_reading *reading, double kelvin);
// Appends a histogram of zeros and returns its counts, or NULL as above. `t0` is the file's, or 0.
double *musr_reading_add_histogram(musr_reading *reading, int number, int64_t bins, double t0);

// return musr_refuse(reading, "has no ...; do ...", ...); The message starts with the path.
#define musr_refuse(reading, ...) (musr_reading_complain(reading, "", __VA_ARGS__), YOKE_BAD_INPUT)
// For a file that contradicts itself or its format; the remedy is added.
#define musr_refuse_damaged(reading, ...)                                                          \
  (musr_reading_complain(                                                                          \
       reading, ", so it is cut short or damaged; copy it again from its source", __VA_ARGS__),    \
   YOKE_BAD_INPUT)

YOKE_PRINTF(3, 4)
void musr_reading_complain(musr_reading *reading, const char *ending, const char *format, ...);

#endif
