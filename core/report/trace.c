#include "report/trace.h"

#include "comm/world.h"
#include "timing/timeline.h"

#include <math.h>
#include <string.h>

const yoke_trace_column yoke_trace_columns[YOKE_TRACE_COLUMNS] = {
    [YOKE_TRACE_NAME] = {"trace/name", "1"},   [YOKE_TRACE_RANK] = {"trace/rank", "1"},
    [YOKE_TRACE_TRACK] = {"trace/track", "1"}, [YOKE_TRACE_START] = {"trace/start", "ns"},
    [YOKE_TRACE_END] = {"trace/end", "ns"},    [YOKE_TRACE_BYTES] = {"trace/bytes", "B"}};

// All ranks' names, one after the other, on the first rank.
typedef struct name_list {
  char (*names)[YOKE_REGION_NAME_BYTES];
  const char **texts;
  int count;
} name_list;

static yoke_status take_names(void *context, const void *names, int64_t count) {
  name_list *list = context;
  memcpy(list->names[list->count], names, count * YOKE_REGION_NAME_BYTES);
  for (; count > 0; count--, list->count++) list->texts[list->count] = list->names[list->count];
  return YOKE_OK;
}

static yoke_status store_names(yoke_stage *timing, const yoke_timeline *timeline, int *before) {
  int64_t lower = 0, all = 0;
  YOKE_TRY(yoke_comm_count_up(timing->comm, timeline->name_count, &lower, &all));
  *before = (int)lower;
  const int total = yoke_comm_rank(timing->comm) == 0 ? (int)all : 0;
  name_list list = {.names = yoke_stage_allocate(timing, total, sizeof *list.names),
                    .texts = yoke_stage_allocate(timing, total, sizeof *list.texts)};
  yoke_status status = list.names && list.texts ? YOKE_OK : YOKE_FAILED;
  if (status == YOKE_OK)
    status = yoke_comm_funnel(timing->comm, YOKE_REGION_NAME_BYTES, timeline->names,
                              timeline->name_count, take_names, &list);
  if (status == YOKE_OK) status = yoke_store_text_array(timing, "trace/names", list.texts, total);
  free(list.names);
  free(list.texts);
  return status;
}

// Regions that are still open end with the last alignment. Returns the number of rows.
static int64_t tabulate(const yoke_timeline *timeline, const yoke_alignment *last, int first_name,
                        int64_t *columns) {
  const yoke_alignment *first = &timeline->first_alignment;
  int64_t rows = 0;
  for (const yoke_span_of_time *span = timeline->spans; span < timeline->spans + timeline->count;
       span++) {
    if (isnan(span->start)) continue;
    const double end = isnan(span->end) ? last->seconds : span->end;
    const int64_t row[YOKE_TRACE_COLUMNS] = {
        [YOKE_TRACE_NAME] = first_name + span->name,
        [YOKE_TRACE_RANK] = yoke_comm_rank(timeline->session->world),
        [YOKE_TRACE_TRACK] = span->track,
        [YOKE_TRACE_START] = llround(1e9 * yoke_alignment_apply(first, last, span->start)),
        [YOKE_TRACE_END] = llround(1e9 * yoke_alignment_apply(first, last, end)),
        [YOKE_TRACE_BYTES] = span->bytes};
    for (int k = 0; k < YOKE_TRACE_COLUMNS; k++) columns[k * timeline->count + rows] = row[k];
    rows++;
  }
  return rows;
}

static yoke_status store_spans(yoke_stage *timing, const yoke_timeline *timeline,
                               const yoke_alignment *last, int first_name) {
  int64_t *columns =
      yoke_stage_allocate(timing, YOKE_TRACE_COLUMNS * timeline->count, sizeof *columns);
  if (!columns) return YOKE_FAILED;
  const int64_t rows = tabulate(timeline, last, first_name, columns);
  yoke_status status = YOKE_OK;
  for (int k = 0; k < YOKE_TRACE_COLUMNS && status == YOKE_OK; k++)
    status = yoke_store_array(timing,
                              YOKE_SPEC(yoke_dataset_spec, .path = yoke_trace_columns[k].path,
                                        .type = YOKE_INT64, .unit = yoke_trace_columns[k].unit),
                              columns + k * timeline->count, rows);
  free(columns);
  return status;
}

yoke_status yoke_trace_store(yoke_stage *timing) {
  yoke_timeline *timeline = yoke_timers_timeline(timing->session->timers);
  if (!timeline) return YOKE_OK;
  int32_t is_cut = timeline->count == timeline->capacity;
  yoke_timeline_complete(timeline);
  yoke_alignment last;
  YOKE_TRY(yoke_alignment_measure(timing->session, &last));
  YOKE_TRY(yoke_comm_reduce(timing->comm, YOKE_MAXIMUM, YOKE_INT32, &is_cut, 1));
  if (is_cut) yoke_stage_say(timing, "the trace was full before the run ended");

  int first_name = 0;
  YOKE_TRY(store_names(timing, timeline, &first_name));
  YOKE_TRY(store_spans(timing, timeline, &last, first_name));
  const double error = fmax(timeline->first_alignment.error, last.error);
  return yoke_store_array(
      timing,
      YOKE_SPEC(yoke_dataset_spec, .path = "trace/clock_error", .type = YOKE_DOUBLE, .unit = "s"),
      &error, 1);
}
