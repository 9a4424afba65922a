// The timelines of all ranks: in the output as /timing/trace, and in Chrome's trace format.
#ifndef YOKE_REPORT_TRACE_H
#define YOKE_REPORT_TRACE_H

#include "base/session.h"

// Collective. `timing` stands for the group /timing. Does nothing unless the run is traced.
yoke_status yoke_trace_store(yoke_stage *timing);

// `yoke report --trace`: writes the trace of the output `path` as JSON. Needs no session.
yoke_status yoke_trace_show(yoke_error *error, const char *path, FILE *stream);

// The datasets with a row for each span.
enum {
  YOKE_TRACE_NAME,
  YOKE_TRACE_RANK,
  YOKE_TRACE_TRACK,
  YOKE_TRACE_START,
  YOKE_TRACE_END,
  YOKE_TRACE_BYTES,
  YOKE_TRACE_COLUMNS
};

typedef struct yoke_trace_column {
  const char *path, *unit; // below /timing
} yoke_trace_column;

extern const yoke_trace_column yoke_trace_columns[YOKE_TRACE_COLUMNS];

#endif
