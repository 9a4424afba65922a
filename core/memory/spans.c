#include "memory/spans.h"

#include <string.h>

// The index of the first span that has rows from `row` on.
static int first_reaching(const yoke_spans *set, int64_t row) {
  int low = 0, high = set->count;
  while (low < high) {
    const int middle = low + (high - low) / 2;
    if (set->items[middle].end <= row)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

// Puts `count` spans in the place of items[from] to items[to - 1].
static yoke_status splice(yoke_spans *set, int from, int to, const yoke_span *spans, int count,
                          yoke_error *error) {
  const int total = set->count - (to - from) + count;
  if (total > set->capacity) {
    const int capacity = 2 * total + 2;
    yoke_span *items = realloc(set->items, sizeof *items * capacity);
    if (!items) return yoke_fail(error, YOKE_FAILED, "out of host memory for %d spans", total);
    set->items = items;
    set->capacity = capacity;
  }
  if (to < set->count)
    memmove(set->items + from + count, set->items + to, sizeof *spans * (set->count - to));
  for (int k = 0; k < count; k++) set->items[from + k] = spans[k];
  set->count = total;
  return YOKE_OK;
}

yoke_span yoke_spans_gap(const yoke_spans *set, yoke_span span) {
  int at = first_reaching(set, span.first);
  if (at < set->count && set->items[at].first <= span.first) span.first = set->items[at++].end;
  if (at < set->count && set->items[at].first < span.end) span.end = set->items[at].first;
  return span;
}

yoke_span yoke_spans_hull(const yoke_spans *set) {
  if (!set->count) return (yoke_span){0, 0};
  return (yoke_span){set->items[0].first, set->items[set->count - 1].end};
}

yoke_status yoke_spans_add(yoke_spans *set, yoke_span span, yoke_error *error) {
  if (yoke_span_is_empty(span)) return YOKE_OK;
  const int from = first_reaching(set, span.first - 1);
  int to = from;
  for (; to < set->count && set->items[to].first <= span.end; to++) {
    if (set->items[to].first < span.first) span.first = set->items[to].first;
    if (set->items[to].end > span.end) span.end = set->items[to].end;
  }
  return splice(set, from, to, &span, 1, error);
}

yoke_status yoke_spans_remove(yoke_spans *set, yoke_span span, yoke_error *error) {
  if (yoke_span_is_empty(span)) return YOKE_OK;
  const int from = first_reaching(set, span.first);
  int to = from;
  while (to < set->count && set->items[to].first < span.end) to++;
  if (from == to) return YOKE_OK;

  const yoke_span before = {set->items[from].first, span.first};
  const yoke_span after = {span.end, set->items[to - 1].end};
  yoke_span kept[2];
  int count = 0;
  if (!yoke_span_is_empty(before)) kept[count++] = before;
  if (!yoke_span_is_empty(after)) kept[count++] = after;
  return splice(set, from, to, kept, count, error);
}

void yoke_spans_truncate(yoke_spans *set, int64_t end) {
  while (set->count && set->items[set->count - 1].first >= end) set->count--;
  if (set->count && set->items[set->count - 1].end > end) set->items[set->count - 1].end = end;
}
