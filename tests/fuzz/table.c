// Text tables, plain or gzipped: the search for their layout, and every column.
#include "fuzz/fuzz.h"
#include "fuzz/scratch.h"

#include "base/services.h"
#include "base/session.h"
#include "timing/timers.h"

#include <math.h>
#include <stdio.h>

static void read_columns(yoke_table *table) {
  for (int k = 0; yoke_table_name(table, k); k++) {
    const yoke_column *column = NULL;
    if (yoke_table_find(table, yoke_table_name(table, k), &column) != YOKE_OK) continue;
    double *values = calloc(column->rows + 1, sizeof *values);
    if (!values) abort();
    if (yoke_table_read(table, column, 0, column->rows, YOKE_DOUBLE, values) == YOKE_OK)
      for (int64_t row = 0; row < column->rows; row++)
        if (!isfinite(values[row])) abort();
    free(values);
  }
  (void)yoke_table_find(table, "c2", &(const yoke_column *){NULL});
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  yoke_session session = {.services = &yoke_core_services};
  yoke_stage stage = {.services = session.services, .session = &session, .name = "fuzz"};
  if (yoke_timers_create(&session) != YOKE_OK) abort();
  fuzz_scratch_enter();
  fuzz_scratch_write("table", bytes, size);
  yoke_table *table = NULL;
  if (yoke_table_open(&stage, "table", &table) == YOKE_OK) {
    read_columns(table);
    yoke_table_close(table);
  } else if (!*session.error.message) {
    abort();
  }
  remove("table");
  fuzz_scratch_leave();
  yoke_timers_destroy(session.timers);
  return 0;
}
