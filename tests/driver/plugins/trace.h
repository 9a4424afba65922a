// What counter and watcher share: a line on stdout for each call, and counter's interface.
#ifndef TESTS_DRIVER_TRACE_H
#define TESTS_DRIVER_TRACE_H

#include <stdio.h>
#include <yoke/yoke.h>

typedef struct counter_interface {
  const char *owner;
} counter_interface;

static inline YOKE_PRINTF(2, 3) void trace(yoke_stage *stage, const char *format, ...) {
  if (yoke_comm_rank(yoke_stage_comm(stage)) > 0) return;
  va_list values;
  va_start(values, format);
  printf("%s ", yoke_stage_name(stage));
  vprintf(format, values);
  printf("\n");
  va_end(values);
}

static inline yoke_status trace_finish(yoke_stage *stage, void *state) {
  (void)state;
  trace(stage, "finish");
  return YOKE_OK;
}

#endif
