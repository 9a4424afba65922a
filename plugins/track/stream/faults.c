#include "stream/faults.h"

#include "stream/scratch.h"

#include <inttypes.h>

enum { ROWS_AT_ONCE = 1 << 16 };

typedef struct inspection {
  track_source *source;
  int64_t disorder;
  int64_t latest_row; // negative before the first
  double latest_time;
} inspection;

static yoke_status refuse_time(track_source *source, int64_t row, double time) {
  return yoke_stage_fail(source->stage, YOKE_BAD_INPUT, "%s: row %" PRId64 " has the time %g, %s",
                         track_source_place(source, row, false), row, time,
                         isfinite(time) ? "too far from zero to tell nanoseconds apart; count "
                                          "times from the start of the run"
                                        : "which is no finite number; mend or remove the row");
}

static yoke_status inspect_row(inspection *seen, int64_t row, double time, int32_t id) {
  track_source *source = seen->source;
  if (straw_geometry_index(source->geometry, id) < 0)
    return track_source_refuse_tube(source, row, id);
  if (!track_has_tick(time)) return refuse_time(source, row, time);
  if (seen->latest_row < 0 || time > seen->latest_time) {
    seen->latest_row = row;
    seen->latest_time = time;
  }
  if (track_tick(seen->latest_time) - track_tick(time) <= seen->disorder) return YOKE_OK;
  return yoke_stage_fail(source->stage, YOKE_BAD_INPUT,
                         "%s: row %" PRId64 ", at %.15g ns, is %g ns earlier than row %" PRId64
                         "; sort the hits by time, or raise the option `disorder` from %g ns",
                         track_source_place(source, row, false), row, time,
                         seen->latest_time - time, seen->latest_row,
                         (double)seen->disorder / TRACK_TICKS_PER_NS);
}

yoke_status track_refuse_rows(track_source *source, int64_t disorder, int64_t end,
                              int64_t crowded_row) {
  inspection seen = {source, disorder, -1, 0};
  track_rows rows;
  YOKE_TRY(track_rows_create(source->stage, &rows));
  for (int64_t first = source->first; first < end; first += ROWS_AT_ONCE) {
    const int64_t count = track_least(end - first, ROWS_AT_ONCE);
    YOKE_TRY(track_source_copy(source, first, count, &rows, YOKE_HOST, NULL));
    const double *times = yoke_buffer_host(rows.time, YOKE_READ);
    const int32_t *ids = yoke_buffer_host(rows.tube, YOKE_READ);
    if (!times || !ids) return YOKE_FAILED;
    for (int64_t k = 0; k < count; k++) YOKE_TRY(inspect_row(&seen, first + k, times[k], ids[k]));
  }
  return yoke_stage_fail(source->stage, YOKE_BAD_INPUT,
                         "%s: near row %" PRId64 " the hits are denser than %d in a microsecond, "
                         "or too dense for the option `disorder`; are the times in ns?",
                         track_source_place(source, crowded_row, false), crowded_row,
                         TRACK_MOST_BIN_HITS);
}
