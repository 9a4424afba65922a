#include "memory/state.h"
#include "timing/timers.h"

yoke_status yoke_stream_open(yoke_memory *memory, const yoke_stage *stage, yoke_stream **stream) {
  yoke_session *session = memory->session;
  int slot = 0;
  while (slot < YOKE_MAX_STREAMS && memory->streams[slot].queue) slot++;
  if (slot == YOKE_MAX_STREAMS)
    return yoke_fail(&session->error, YOKE_FAILED, "a rank has at most %d streams",
                     YOKE_MAX_STREAMS);
  yoke_queue *queue = NULL;
  YOKE_TRY(session->backend->queue_create(session->device, &queue));
  // Histories may still hold tickets of the slot's previous stream, and those are all done.
  memory->streams[slot] = (yoke_stream){.services = session->services,
                                        .session = session,
                                        .stage = stage,
                                        .queue = queue,
                                        .slot = slot,
                                        .latest = memory->last_ticket,
                                        .done = memory->last_ticket};
  if (slot >= memory->stream_slots) memory->stream_slots = slot + 1;
  *stream = &memory->streams[slot];
  return YOKE_OK;
}

void yoke_stream_close(yoke_stream *stream) {
  yoke_session *session = stream->session;
  yoke_memory *memory = session->memory;
  for (int k = 0; k < YOKE_MARKS; k++)
    if (stream->marks[k].event)
      session->backend->event_destroy(session->device, stream->marks[k].event);
  session->backend->queue_destroy(session->device, stream->queue);
  *stream = (yoke_stream){.done = memory->last_ticket};
  while (memory->stream_slots && !memory->streams[memory->stream_slots - 1].queue)
    memory->stream_slots--;
}

void yoke_stream_draw_ticket(yoke_stream *stream) {
  stream->latest = ++stream->session->memory->last_ticket;
  if (stream->session->backend->shares_host_memory) stream->done = stream->latest;
}

// The earliest mark behind the work with this ticket, or NULL.
static const yoke_mark *mark_after(const yoke_stream *stream, yoke_ticket ticket) {
  for (int k = 0; k < YOKE_MARKS; k++) {
    const yoke_mark *mark = &stream->marks[(stream->oldest_mark + k) % YOKE_MARKS];
    if (mark->ticket >= ticket) return mark;
  }
  return NULL;
}

yoke_status yoke_stream_mark(yoke_stream *stream) {
  if (stream->latest <= stream->done || mark_after(stream, stream->latest)) return YOKE_OK;
  yoke_session *session = stream->session;
  yoke_mark *mark = &stream->marks[stream->oldest_mark];
  if (!mark->event) YOKE_TRY(session->backend->event_create(session->device, false, &mark->event));
  YOKE_TRY(session->backend->event_record(session->device, mark->event, stream->queue));
  mark->ticket = stream->latest;
  stream->oldest_mark = (stream->oldest_mark + 1) % YOKE_MARKS;
  return YOKE_OK;
}

// Waits for a mark, or, for NULL, for the whole stream.
static yoke_status wait_for(yoke_stream *stream, const yoke_mark *mark) {
  yoke_session *session = stream->session;
  const double start = yoke_timers_now(session->timers);
  const yoke_status status = mark ? session->backend->event_wait(session->device, mark->event)
                                  : session->backend->queue_wait(session->device, stream->queue);
  yoke_timers_charge(session->timers, YOKE_COST_DEVICE_WAIT, start, 0);
  if (status == YOKE_OK) stream->done = mark ? mark->ticket : stream->latest;
  return status;
}

yoke_status yoke_stream_drain(yoke_stream *stream) { return wait_for(stream, NULL); }

static yoke_ticket conflict_in(const yoke_history *history, int slot, yoke_access access) {
  return access & YOKE_WRITE ? history->in[slot].used : history->in[slot].written;
}

yoke_status yoke_history_order(const yoke_history *history, yoke_access access,
                               yoke_stream *stream) {
  yoke_session *session = stream->session;
  for (int slot = 0; slot < session->memory->stream_slots; slot++) {
    if (slot == stream->slot) continue;
    yoke_stream *other = &session->memory->streams[slot];
    const yoke_ticket ticket = conflict_in(history, slot, access);
    if (ticket <= other->done || ticket <= stream->followed[slot]) continue;
    if (!mark_after(other, ticket)) YOKE_TRY(yoke_stream_mark(other));
    const yoke_mark *mark = mark_after(other, ticket);
    YOKE_TRY(session->backend->queue_follow(session->device, stream->queue, mark->event));
    stream->followed[slot] = mark->ticket;
  }
  return YOKE_OK;
}

yoke_status yoke_history_wait(const yoke_history *history, yoke_access access,
                              yoke_memory *memory) {
  for (int slot = 0; slot < memory->stream_slots; slot++) {
    yoke_stream *stream = &memory->streams[slot];
    const yoke_ticket ticket = conflict_in(history, slot, access);
    if (ticket > stream->done) YOKE_TRY(wait_for(stream, mark_after(stream, ticket)));
  }
  return YOKE_OK;
}

yoke_status yoke_stream_create(yoke_stage *stage, yoke_stream **stream) {
  return yoke_stream_open(stage->session->memory, stage, stream);
}

void yoke_stream_destroy(yoke_stream *stream) {
  if (!stream) return;
  // Clearing up after a failure must not replace that failure's message.
  const yoke_error kept = stream->session->error;
  (void)yoke_stream_drain(stream);
  stream->session->error = kept;
  yoke_stream_close(stream);
}

yoke_status yoke_stream_wait(yoke_stage *stage, yoke_stream *stream) {
  yoke_memory *memory = stage->session->memory;
  YOKE_TRY(yoke_memory_forbid_recording(memory, "wait for a stream"));
  return yoke_stream_drain(yoke_memory_stream(memory, stream));
}

void *yoke_stream_native(yoke_stage *stage, yoke_stream *stream) {
  yoke_session *session = stage->session;
  return session->backend->queue_native(session->device,
                                        yoke_memory_stream(session->memory, stream)->queue);
}
