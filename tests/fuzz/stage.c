#include "fuzz/fuzz.h"

#include <stdio.h>
#include <string.h>

// The old message may be among the values.
static void record(yoke_stage *handle, const char *format, va_list values) {
  fuzz_stage *stage = (fuzz_stage *)handle;
  char next[sizeof stage->message];
  vsnprintf(next, sizeof next, format, values);
  memcpy(stage->message, next, strlen(next) + 1);
}

static const char *recall(const yoke_stage *handle) {
  return ((const fuzz_stage *)handle)->message;
}

// Formats the line all the same, so that the sanitizers see its values.
static void discard(yoke_stage *handle, const char *format, va_list values) {
  (void)handle;
  char line[256];
  vsnprintf(line, sizeof line, format, values);
}

yoke_stage *fuzz_stage_open(fuzz_stage *stage) {
  stage->services = &stage->table;
  stage->table =
      (yoke_services){.stage_vfail = record, .stage_error = recall, .stage_vsay = discard};
  *stage->message = '\0';
  return (yoke_stage *)stage;
}

void fuzz_stage_check(const fuzz_stage *stage, yoke_status status) {
  if (status != YOKE_OK && !*stage->message) abort();
}
