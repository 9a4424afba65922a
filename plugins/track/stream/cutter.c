#include "stream/cutter.h"

#include "stream/faults.h"
#include "stream/scratch.h"

enum { SAMPLE_ROWS = 4096, FEWEST_SHARED_HITS = 1 << 15, MOST_CHUNK_HITS = 1 << 26 };

// Beyond any hit's tick, and safe in sums.
static const int64_t FAR_TICK = INT64_C(1) << 61;

yoke_status track_cutter_create(track_source *source, track_margin margin, int64_t usual_hits,
                                track_cutter *cutter) {
  yoke_stage *stage = source->stage;
  const double disorder = yoke_option_real(stage, "disorder");
  const yoke_value *hits = yoke_stage_option(stage, "chunk_hits");
  *cutter = (track_cutter){.source = source,
                           .margin = margin,
                           .disorder = (int64_t)ceil(disorder * TRACK_TICKS_PER_NS),
                           .chunk_hits = hits ? yoke_value_integer(hits) : usual_hits,
                           .left_at = {0, -FAR_TICK}};
  if (4 * cutter->disorder + margin.before + margin.after > TRACK_MOST_TICKS / 2)
    return yoke_stage_fail(stage, YOKE_BAD_INPUT,
                           "%s: with these options a track depends on the hits of over 10 ms",
                           yoke_stage_name(stage));
  YOKE_TRY(track_rows_create(stage, &cutter->left));
  YOKE_TRY(track_rows_create(stage, &cutter->sample));
  cutter->sample.tube = NULL;
  return yoke_stream_create(stage, &cutter->sample_stream);
}

static yoke_status take_sample(track_cutter *cutter, int64_t row) {
  track_source *source = cutter->source;
  cutter->sample_first = track_greatest(row - SAMPLE_ROWS / 2, source->first);
  cutter->sample_end = track_least(row + SAMPLE_ROWS / 2, source->end);
  YOKE_TRY(track_source_copy(source, cutter->sample_first,
                             cutter->sample_end - cutter->sample_first, &cutter->sample, YOKE_HOST,
                             cutter->sample_stream));
  cutter->sample_times = yoke_buffer_host(cutter->sample.time, YOKE_READ);
  return cutter->sample_times ? YOKE_OK : YOKE_FAILED;
}

static yoke_status tick_at(track_cutter *cutter, int64_t row, int64_t *tick) {
  if (row < cutter->sample_first || row >= cutter->sample_end) YOKE_TRY(take_sample(cutter, row));
  const double time = cutter->sample_times[row - cutter->sample_first];
  if (!track_has_tick(time))
    return track_refuse_rows(cutter->source, cutter->disorder, row + 1, row);
  *tick = track_tick(time);
  return YOKE_OK;
}

// Finds a row after `below`, up to `above`, that reaches `bound` while the one before it does not.
// Those two are taken to lie below and above it unseen. The steps double from one of them, so that
// a search that ends near it needs one sample.
static yoke_status find_crossing(track_cutter *cutter, int64_t below, int64_t above, int64_t bound,
                                 bool from_above, int64_t *crossing) {
  for (int64_t step = 1; above - below > 1; step = 2 * step) {
    step = track_least(step, (above - below) / 2);
    const int64_t row = from_above ? above - step : below + step;
    int64_t tick = 0;
    YOKE_TRY(tick_at(cutter, row, &tick));
    *(tick < bound ? &below : &above) = row;
  }
  *crossing = above;
  return YOKE_OK;
}

// Where work goes on once all rows before `row` have served, with no core beyond `limit`.
static yoke_status mark_before(track_cutter *cutter, int64_t row, int64_t limit, track_mark *mark) {
  int64_t tick = 0;
  YOKE_TRY(tick_at(cutter, row, &tick));
  tick = track_least(tick - cutter->disorder - cutter->margin.after, limit);
  mark->tick = track_greatest(tick, cutter->next.tick);
  return find_crossing(cutter, cutter->next.row - 1, row,
                       mark->tick - cutter->margin.before - cutter->disorder, true, &mark->row);
}

static yoke_status take_on(track_cutter *cutter, int64_t fresh_rows) {
  track_source *source = cutter->source;
  YOKE_TRY(yoke_buffer_swap(source->carried.time, cutter->left.time));
  YOKE_TRY(yoke_buffer_swap(source->carried.tube, cutter->left.tube));
  cutter->next = cutter->left_at;
  source->first = cutter->left_at.row;
  source->fresh = cutter->seen;
  source->end = cutter->seen += fresh_rows;
  cutter->sample_first = cutter->sample_end = 0;
  const int sharers = source->is_replicated ? yoke_comm_size(yoke_stage_comm(source->stage)) : 1;
  const int64_t share = (source->end - source->first) / sharers + FEWEST_SHARED_HITS;
  cutter->batch_hits = track_least(cutter->chunk_hits, share);
  return YOKE_OK;
}

static yoke_status take_turn(track_cutter *cutter, int64_t fresh_rows) {
  track_source *source = cutter->source;
  YOKE_TRY(take_on(cutter, fresh_rows));
  if (source->end > source->first)
    YOKE_TRY(mark_before(cutter, source->end - 1, FAR_TICK, &cutter->left_at));
  cutter->limit = cutter->left_at.tick;
  if (cutter->resumed_at.row) cutter->next = cutter->resumed_at;
  const int64_t first = cutter->left_at.row, count = source->end - first;
  if (count > MOST_CHUNK_HITS)
    return track_refuse_rows(source, cutter->disorder, source->end, first);
  const yoke_side side = source->is_replicated ? track_source_side(source) : YOKE_HOST;
  return track_source_copy(source, first, count, &cutter->left, side, cutter->sample_stream);
}

static yoke_status share_column(yoke_comm *comm, int root, yoke_buffer *column) {
  void *values = yoke_buffer_host(column, yoke_comm_rank(comm) == root ? YOKE_READ : YOKE_WRITE);
  if (!values) return YOKE_FAILED;
  return yoke_comm_broadcast(comm, root, values,
                             yoke_buffer_rows(column) * yoke_buffer_row_bytes(column));
}

static yoke_status hand_on(track_cutter *cutter, yoke_comm *comm, int root) {
  YOKE_TRY(yoke_comm_broadcast(comm, root, &cutter->left_at, sizeof cutter->left_at));
  YOKE_TRY(yoke_comm_broadcast(comm, root, &cutter->seen, sizeof cutter->seen));
  if (yoke_comm_rank(comm) != root)
    YOKE_TRY(track_rows_reset(&cutter->left, cutter->seen - cutter->left_at.row));
  YOKE_TRY(share_column(comm, root, cutter->left.time));
  return share_column(comm, root, cutter->left.tube);
}

yoke_status track_cutter_begin_batch(track_cutter *cutter) {
  yoke_comm *comm = yoke_stage_comm(cutter->source->stage);
  int64_t rows = 0;
  YOKE_TRY(yoke_comm_agree(comm, track_source_count(cutter->source, &rows)));
  if (cutter->source->is_replicated) return yoke_comm_agree(comm, take_turn(cutter, rows));
  for (int rank = 0; rank < yoke_comm_size(comm); rank++) {
    const bool is_own = rank == yoke_comm_rank(comm);
    YOKE_TRY(yoke_comm_agree(comm, is_own ? take_turn(cutter, rows) : YOKE_OK));
    YOKE_TRY(hand_on(cutter, comm, rank));
  }
  return YOKE_OK;
}

yoke_status track_cutter_begin_rest(track_cutter *cutter) {
  cutter->source->is_replicated = true;
  cutter->limit = FAR_TICK;
  return take_on(cutter, 0);
}

// Up to `wished` rows, but no more than a chunk's ticks can hold.
static yoke_status find_end(track_cutter *cutter, int64_t origin, int64_t wished, int64_t *end) {
  const int64_t first = cutter->next.row, bound = origin + TRACK_MOST_TICKS - cutter->disorder;
  *end = track_least(first + wished, cutter->source->end);
  int64_t tick = 0;
  YOKE_TRY(tick_at(cutter, *end - 1, &tick));
  return tick < bound ? YOKE_OK : find_crossing(cutter, first, *end - 1, bound, false, end);
}

// A chunk grows until its margins take no more than half of it.
static yoke_status find_extent(track_cutter *cutter, int64_t origin, int64_t *end,
                               track_mark *after) {
  track_source *source = cutter->source;
  const int64_t first = cutter->next.row;
  for (int64_t wished = cutter->batch_hits; wished <= MOST_CHUNK_HITS; wished *= 2) {
    YOKE_TRY(find_end(cutter, origin, wished, end));
    *after = (track_mark){source->end, cutter->limit};
    if (*end == source->end) return YOKE_OK;
    YOKE_TRY(mark_before(cutter, *end, cutter->limit, after));
    const bool can_grow = *end - first == wished;
    if (after->row - first > (can_grow ? wished / 2 : 0)) return YOKE_OK;
    if (!can_grow) break;
  }
  return track_refuse_rows(source, cutter->disorder, source->end, first);
}

static int32_t within(int64_t tick, int64_t ticks) {
  return (int32_t)track_greatest(track_least(tick, ticks), 0);
}

yoke_status track_cutter_next(track_cutter *cutter, track_cut *cut) {
  const track_mark start = cutter->next;
  *cut = (track_cut){.first_row = start.row};
  if (start.row == cutter->source->end) return YOKE_OK;
  int64_t first_tick = 0, last_tick = 0, end = 0;
  track_mark after = start;
  YOKE_TRY(tick_at(cutter, start.row, &first_tick));
  cut->origin = first_tick - cutter->disorder;
  YOKE_TRY(find_extent(cutter, cut->origin, &end, &after));
  YOKE_TRY(tick_at(cutter, end - 1, &last_tick));
  const int64_t ticks = track_greatest(last_tick + cutter->disorder - cut->origin, 0) + 1;
  cut->chunk = (track_chunk){.hits = (int32_t)(end - start.row),
                             .ticks = (int32_t)ticks,
                             .core_begin = within(start.tick - cut->origin, ticks),
                             .core_end = within(after.tick - cut->origin, ticks)};
  cutter->next = after;
  return YOKE_OK;
}

// All ranks hold the same rows, though the buffer does not say so.
static yoke_status keep_column(yoke_checkpoint *checkpoint, const char *name, yoke_buffer *column) {
  const yoke_access access = yoke_checkpoint_restores(checkpoint) ? YOKE_WRITE : YOKE_READ;
  void *values = yoke_buffer_host(column, access);
  if (!values) return YOKE_FAILED;
  return yoke_checkpoint_values(checkpoint, name, yoke_buffer_describe(column)->type, values,
                                yoke_buffer_rows(column));
}

yoke_status track_cutter_keep(track_cutter *cutter, yoke_checkpoint *checkpoint) {
  const bool restores = yoke_checkpoint_restores(checkpoint);
  if (cutter->source->table) {
    // The table is taken on again from its start, and the cuts then go on from the mark.
    YOKE_TRY(YOKE_KEEP(checkpoint, "mark", YOKE_INT64, cutter->next));
    if (restores) cutter->resumed_at = cutter->next;
    return YOKE_OK;
  }
  YOKE_TRY(YOKE_KEEP(checkpoint, "mark", YOKE_INT64, cutter->left_at));
  YOKE_TRY(YOKE_KEEP(checkpoint, "hits", YOKE_INT64, cutter->seen));
  if (restores) YOKE_TRY(track_rows_reset(&cutter->left, cutter->seen - cutter->left_at.row));
  YOKE_TRY(keep_column(checkpoint, "left/time", cutter->left.time));
  return keep_column(checkpoint, "left/tube_id", cutter->left.tube);
}
