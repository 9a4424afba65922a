#include "stream/output.h"

#include <string.h>

// The rows of the columns on the host, but for the offsets, which follow from the counts.
typedef struct host_columns {
  const void *rows[TRACK_HIT_OFFSET];
  int64_t count[TRACK_HIT_OFFSET];
} host_columns;

yoke_status track_output_create(yoke_stage *stage, track_output *output) {
  const bool has_lists = yoke_option_flag(stage, "hit_lists");
  *output = (track_output){.stage = stage,
                           .is_stored = yoke_option_flag(stage, "store"),
                           .wanted = has_lists ? TRACK_HIT_OFFSET : TRACK_HIT_INDEX};
  output->rank_hits =
      yoke_stage_allocate(stage, yoke_comm_size(yoke_stage_comm(stage)), sizeof(int64_t));
  return output->rank_hits ? track_columns_create(stage, true, &output->published) : YOKE_FAILED;
}

void track_output_destroy(track_output *output) {
  for (int k = 0; k < YOKE_COUNT(output->held); k++) free(output->held[k].bytes);
  free(output->offsets.bytes);
  free(output->rank_hits);
}

static yoke_status open_once(track_output *output, bool continues) {
  if (output->is_open) return YOKE_OK;
  output->is_open = true;
  YOKE_TRY(track_keeper_open(output->stage, &output->published, &output->keeper));
  if (!output->is_stored) return YOKE_OK;
  for (int k = 0; k < output->wanted; k++) {
    const yoke_buffer_spec *column = yoke_buffer_describe(output->published.of[k]);
    YOKE_TRY(yoke_dataset_create(output->stage,
                                 YOKE_SPEC(yoke_dataset_spec, .path = column->name,
                                           .type = column->type, .unit = column->unit),
                                 &output->datasets[k]));
  }
  if (output->wanted <= TRACK_HIT_INDEX) return YOKE_OK;
  yoke_dataset **offsets = &output->datasets[TRACK_HIT_OFFSET];
  YOKE_TRY(yoke_dataset_create(
      output->stage,
      YOKE_SPEC(yoke_dataset_spec, .path = track_ports[TRACK_HIT_OFFSET].name, .type = YOKE_INT64),
      offsets));
  const bool is_first = yoke_comm_rank(yoke_stage_comm(output->stage)) == 0;
  return yoke_dataset_append(*offsets, &(int64_t){0}, is_first && !continues);
}

yoke_status track_output_open(track_output *output) { return open_once(output, false); }

yoke_status track_output_fetch(const track_output *output, const track_columns *columns,
                               yoke_stream *stream) {
  for (int k = 0; k < output->wanted; k++)
    YOKE_TRY(yoke_buffer_prefetch(columns->of[k], YOKE_HOST, 0, YOKE_ALL_ROWS, stream));
  return YOKE_OK;
}

// Where that many more bytes go; NULL on failure.
static void *extend(yoke_stage *stage, track_heap *heap, size_t bytes) {
  if (heap->size + bytes >= heap->capacity) {
    const size_t capacity = 2 * (heap->size + bytes) + 1;
    char *grown = realloc(heap->bytes, capacity);
    if (!grown) return yoke_stage_fail(stage, NULL, "out of host memory for tracks");
    *heap = (track_heap){grown, heap->size, capacity};
  }
  heap->size += bytes;
  return heap->bytes + heap->size - bytes;
}

static yoke_status store_offsets(track_output *output, const host_columns *host) {
  yoke_comm *comm = yoke_stage_comm(output->stage);
  YOKE_TRY(yoke_comm_gather(comm, &host->count[TRACK_HIT_INDEX], output->rank_hits,
                            sizeof *output->rank_hits));
  int64_t end = 0;
  for (int rank = 0; rank < yoke_comm_size(comm); rank++) {
    if (rank == yoke_comm_rank(comm)) end = output->stored_hits;
    output->stored_hits += output->rank_hits[rank];
  }
  const int32_t *lengths = host->rows[TRACK_HIT_COUNT];
  const int64_t tracks = host->count[TRACK_HIT_COUNT];
  output->offsets.size = 0;
  int64_t *ends = extend(output->stage, &output->offsets, tracks * sizeof *ends);
  if (!ends) return YOKE_FAILED;
  for (int64_t k = 0; k < tracks; k++) ends[k] = end += lengths[k];
  return yoke_dataset_append(output->datasets[TRACK_HIT_OFFSET], ends, tracks);
}

static yoke_status store(track_output *output, const host_columns *host) {
  for (int k = 0; k < output->wanted; k++)
    YOKE_TRY(yoke_dataset_append(output->datasets[k], host->rows[k], host->count[k]));
  if (output->wanted > TRACK_HIT_INDEX) YOKE_TRY(store_offsets(output, host));
  return yoke_store_commit(output->stage);
}

static size_t row_bytes(const track_output *output, int column) {
  return yoke_buffer_row_bytes(output->published.of[column]);
}

static yoke_status hold_back(track_output *output, const host_columns *host) {
  for (int k = 0; k < output->wanted; k++) {
    const size_t bytes = host->count[k] * row_bytes(output, k);
    void *room = extend(output->stage, &output->held[k], bytes);
    if (!room) return YOKE_FAILED;
    memcpy(room, host->rows[k], bytes);
  }
  return YOKE_OK;
}

yoke_status track_output_release(track_output *output) {
  host_columns host = {0};
  for (int k = 0; k < output->wanted; k++) {
    host.rows[k] = output->held[k].bytes;
    host.count[k] = (int64_t)(output->held[k].size / row_bytes(output, k));
    output->held[k].size = 0;
  }
  return output->is_stored ? store(output, &host) : YOKE_OK;
}

yoke_status track_output_deliver(track_output *output, const track_columns *columns, bool hold) {
  host_columns host = {0};
  for (int k = 0; k < output->wanted; k++) {
    host.rows[k] = yoke_buffer_host(columns->of[k], YOKE_READ);
    host.count[k] = yoke_buffer_rows(columns->of[k]);
    if (!host.rows[k]) return YOKE_FAILED;
  }
  output->own_tracks += host.count[TRACK_HIT_COUNT];
  if (output->is_stored) YOKE_TRY(hold ? hold_back(output, &host) : store(output, &host));
  YOKE_TRY(track_keeper_add(&output->keeper, columns));
  YOKE_TRY(track_columns_swap(&output->published, columns));
  YOKE_TRY(yoke_stage_run_children(output->stage, ++output->deliveries));
  return track_columns_swap(&output->published, columns);
}

yoke_status track_output_keep(track_output *output, yoke_checkpoint *checkpoint) {
  YOKE_TRY(open_once(output, true));
  YOKE_TRY(YOKE_KEEP(checkpoint, "deliveries", YOKE_INT64, output->deliveries));
  YOKE_TRY(YOKE_KEEP(checkpoint, "stored_hits", YOKE_INT64, output->stored_hits));
  YOKE_TRY(yoke_checkpoint_sums(checkpoint, "tracks", YOKE_INT64, &output->own_tracks, 1));
  return track_keeper_keep(output->stage, &output->keeper, checkpoint);
}
