// `yoke report`, with and without --trace, over a mock of store/reader.h whose answers are the
// input's bytes.
#include "fuzz/fuzz.h"

#include "base/arena.h"
#include "report/report.h"
#include "report/trace.h"
#include "store/reader.h"

#include <math.h>
#include <string.h>

struct yoke_reader {
  const uint8_t *at, *end;
  yoke_arena arena;
  int64_t count; // of the latest dataset
};

static yoke_reader next_file; // the calls under test give `open` only a path

static int next_byte(yoke_reader *reader) { return reader->at < reader->end ? *reader->at++ : 0; }

// Mostly as many as the dataset before, since the columns of a table must agree.
static void *next_dataset(yoke_reader *reader, size_t size, int64_t *count) {
  const int code = next_byte(reader);
  *count = reader->count = code & 0x80 ? code % 16 : reader->count;
  void *elements = yoke_arena_allocate(&reader->arena, *count, size);
  if (!elements) abort();
  return elements;
}

yoke_status yoke_reader_open(yoke_error *error, const char *path, yoke_reader **reader) {
  (void)path;
  *reader = malloc(sizeof **reader);
  if (!*reader) abort();
  **reader = next_file;
  (*reader)->arena.error = error;
  return YOKE_OK;
}

void yoke_reader_close(yoke_reader *reader) {
  yoke_arena_clear(&reader->arena);
  free(reader);
}

bool yoke_reader_has(yoke_reader *reader, const char *path) {
  (void)path;
  return next_byte(reader) != 0xff;
}

yoke_status yoke_reader_texts(yoke_reader *reader, const char *path, char ***texts,
                              int64_t *count) {
  (void)path;
  *texts = next_dataset(reader, sizeof **texts, count);
  for (int64_t k = 0; k < *count; k++) {
    const int length = (int)strnlen((const char *)reader->at, reader->end - reader->at);
    (*texts)[k] = yoke_arena_allocate(&reader->arena, length + 1, 1);
    if (!(*texts)[k]) abort();
    memcpy((*texts)[k], reader->at, length);
    reader->at += length;
    next_byte(reader);
  }
  return YOKE_OK;
}

yoke_status yoke_reader_list(yoke_reader *reader, const char *group, char ***names,
                             int64_t *count) {
  return yoke_reader_texts(reader, group, names, count);
}

yoke_status yoke_reader_numbers(yoke_reader *reader, const char *path, double **values,
                                int64_t *count) {
  static const double numbers[] = {0, 1, 2, 3, 0.5, -1, 63, 64, 1e9, 1e19, 1e308, INFINITY, NAN};
  (void)path;
  *values = next_dataset(reader, sizeof **values, count);
  for (int64_t k = 0; k < *count; k++)
    (*values)[k] = numbers[next_byte(reader) % YOKE_COUNT(numbers)];
  return YOKE_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  yoke_error error = {""};
  FILE *sink = fopen("/dev/null", "we");
  if (!sink) abort();
  next_file = (yoke_reader){.at = bytes, .end = bytes + size, .count = 1};
  if (yoke_report_show(&error, "input", sink) != YOKE_OK && !*error.message) abort();
  if (yoke_trace_show(&error, "input", sink) != YOKE_OK && !*error.message) abort();
  fclose(sink);
  return 0;
}
