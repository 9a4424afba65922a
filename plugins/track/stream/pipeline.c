// The host only ever waits for what it queued a round earlier, with more work queued behind that.
#include "stream/pipeline.h"

#include <string.h>

enum { LOAD, ORDER, FIND, PACK, DELIVER };
_Static_assert(DELIVER + 1 == TRACK_STEPS, "a flight for each step");

// A chunk without a core is only checked.
static bool has_core(const track_flight *flight) {
  return flight->cut.chunk.core_begin < flight->cut.chunk.core_end;
}

// Where all ranks see the same rows, they make the same cuts and take one each.
static yoke_status load(track_pipeline *self, track_flight *flight) {
  const yoke_comm *comm = yoke_stage_comm(self->stage);
  const bool takes_turns = self->source.is_replicated;
  for (int rank = 0; rank < yoke_comm_size(comm); rank++) {
    track_cut others;
    const bool is_own = rank == yoke_comm_rank(comm);
    if (is_own || takes_turns)
      YOKE_TRY(track_cutter_next(&self->cutter, is_own ? &flight->cut : &others));
  }
  if (!flight->cut.chunk.hits) return YOKE_OK;
  return track_source_copy(&self->source, flight->cut.first_row, flight->cut.chunk.hits,
                           &flight->slot->rows, YOKE_DEVICE, self->uploads);
}

// In the main stream, a small download would hold up the kernels while a large one has the bus.
static yoke_status send_back(const track_pipeline *self, yoke_buffer *counters) {
  return yoke_buffer_prefetch(counters, YOKE_HOST, 0, YOKE_ALL_ROWS, self->downloads);
}

static yoke_status order(track_pipeline *self, const track_flight *flight) {
  if (!flight->cut.chunk.hits) return YOKE_OK;
  const track_slot *slot = flight->slot;
  YOKE_TRY(track_sorter_order(&self->sorter, &flight->cut, &slot->rows, &slot->hits));
  return send_back(self, slot->hits.faults);
}

static yoke_status search(track_pipeline *self, const track_flight *flight) {
  if (!has_core(flight)) return YOKE_OK;
  YOKE_TRY(track_search_find(&self->search, &flight->cut, &flight->slot->work));
  return send_back(self, flight->slot->work.tallies);
}

static yoke_status find(track_pipeline *self, const track_flight *flight) {
  if (!flight->cut.chunk.hits) return YOKE_OK;
  YOKE_TRY(track_sorter_accept(&self->sorter, &flight->cut, &flight->slot->hits));
  return search(self, flight);
}

// The next chunk was queued with as little room as this one.
static yoke_status search_again(track_pipeline *self, const track_flight *flight) {
  for (bool again = true; again;) {
    YOKE_TRY(search(self, flight));
    YOKE_TRY(track_search_review(&self->search, &flight->slot->work, &again));
  }
  return search(self, &self->flights[FIND]);
}

// In regions of their own, so that neither a second search nor the pinning of host memory for the
// first downloads counts as packing.
static yoke_status pack(track_pipeline *self, const track_flight *flight) {
  if (!flight->is_live) return YOKE_OK;
  const track_slot *slot = flight->slot;
  if (!has_core(flight)) return track_columns_clear(&slot->columns);
  bool again = false;
  YOKE_TIMED(self->stage, "review", track_search_review(&self->search, &slot->work, &again));
  if (again) YOKE_TIMED(self->stage, "again", search_again(self, flight));
  YOKE_TIMED(
      self->stage, "pack",
      track_search_pack(&self->search, &flight->cut, &slot->hits, &slot->work, &slot->columns));
  YOKE_TIMED(self->stage, "fetch",
             track_output_fetch(&self->output, &slot->columns, self->downloads));
  return YOKE_OK;
}

static yoke_status take_own_steps(track_pipeline *self, bool loads) {
  track_flight *flights = self->flights;
  if (loads) YOKE_TIMED(self->stage, "load", load(self, &flights[LOAD]));
  YOKE_TIMED(self->stage, "order", order(self, &flights[ORDER]));
  YOKE_TIMED(self->stage, "find", find(self, &flights[FIND]));
  return pack(self, &flights[PACK]);
}

static yoke_status take_round(track_pipeline *self, bool loads) {
  yoke_comm *comm = yoke_stage_comm(self->stage);
  track_flight *flights = self->flights;
  memmove(flights + 1, flights, (TRACK_STEPS - 1) * sizeof *flights);
  flights[LOAD] = (track_flight){.slot = &self->slots[self->rounds++ % TRACK_SLOTS]};
  YOKE_TRY(yoke_comm_agree(comm, take_own_steps(self, loads)));
  int32_t most_hits = flights[LOAD].cut.chunk.hits;
  YOKE_TRY(yoke_comm_reduce(comm, YOKE_MAXIMUM, YOKE_INT32, &most_hits, 1));
  flights[LOAD].is_live = most_hits > 0;
  if (flights[DELIVER].is_live)
    YOKE_TIMED(self->stage, "deliver",
               track_output_deliver(&self->output, &flights[DELIVER].slot->columns,
                                    !self->source.is_replicated));
  return YOKE_OK;
}

static bool has_work(const track_pipeline *self) {
  for (int step = LOAD; step < DELIVER; step++)
    if (self->flights[step].is_live) return true;
  return false;
}

// The chunks in flight land first, so that the cutter's mark tells all that is done.
static yoke_status offer_checkpoint(track_pipeline *self) {
  bool due = false;
  YOKE_TRY(yoke_checkpoint_due(self->stage, &due));
  if (!due) return YOKE_OK;
  while (has_work(self)) YOKE_TRY(take_round(self, false));
  return yoke_checkpoint_take(self->stage);
}

static bool has_rows_left(const track_pipeline *self) {
  return self->cutter.next.row < self->source.end;
}

yoke_status track_pipeline_run(track_pipeline *self, bool takes_checkpoints) {
  const track_source *source = &self->source;
  const bool shows_progress = !yoke_stage_is_child(self->stage) && source->end > source->fresh;
  YOKE_TRY(track_output_open(&self->output));
  self->rounds = 0; // short batches then need the first slot alone
  do {
    YOKE_TRY(take_round(self, true));
    if (takes_checkpoints && has_rows_left(self)) YOKE_TRY(offer_checkpoint(self));
    if (shows_progress)
      yoke_stage_progress(self->stage, self->cutter.next.row - source->first,
                          source->end - source->first, "hits");
  } while (has_work(self) || (takes_checkpoints && has_rows_left(self)));
  if (!source->is_replicated)
    YOKE_TIMED(self->stage, "deliver", track_output_release(&self->output));
  return YOKE_OK;
}
