// Sets of rows, kept as sorted spans that neither overlap nor touch.
#ifndef YOKE_MEMORY_SPANS_H
#define YOKE_MEMORY_SPANS_H

#include "base/error.h"

typedef struct yoke_span {
  int64_t first, end; // `end` is one past the last row
} yoke_span;

typedef struct yoke_spans {
  yoke_span *items; // for the holder to free()
  int count, capacity;
} yoke_spans;

static inline bool yoke_span_is_empty(yoke_span span) { return span.first >= span.end; }

// The first run of rows in `span` that the set lacks; empty if it lacks none.
yoke_span yoke_spans_gap(const yoke_spans *set, yoke_span span);
// From the set's first row to its last.
yoke_span yoke_spans_hull(const yoke_spans *set);

yoke_status yoke_spans_add(yoke_spans *set, yoke_span span, yoke_error *error);
yoke_status yoke_spans_remove(yoke_spans *set, yoke_span span, yoke_error *error);
// Removes the rows from `end` on.
void yoke_spans_truncate(yoke_spans *set, int64_t end);

#endif
