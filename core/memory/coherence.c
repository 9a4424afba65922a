#include "memory/coherence.h"

#include "timing/timers.h"

#include <inttypes.h>
#include <string.h>

static bool needs_mirror(const yoke_buffer *buffer) {
  return buffer->home_kind == YOKE_MEMORY_DEVICE && !buffer->session->backend->shares_host_memory;
}

static size_t bytes_of(const yoke_buffer *buffer, int64_t rows) {
  return (size_t)rows * buffer->row_bytes;
}

// The rows `span` of `from` become those from `to_first` on.
static yoke_status copy_rows(const yoke_buffer *buffer, yoke_direction direction, yoke_block *to,
                             int64_t to_first, yoke_block *from, yoke_span span,
                             yoke_stream *stream) {
  yoke_session *session = buffer->session;
  const size_t bytes = bytes_of(buffer, span.end - span.first);
  YOKE_TRY(yoke_history_order(&from->history, YOKE_READ, stream));
  YOKE_TRY(yoke_history_order(&to->history, YOKE_WRITE, stream));

  const yoke_cost cost = direction == YOKE_UPLOAD ? YOKE_COST_UPLOAD : YOKE_COST_DOWNLOAD;
  const bool crosses_bus = direction != YOKE_WITHIN_DEVICE;
  if (crosses_bus) yoke_timers_begin_copy(session->timers, cost, stream->queue, bytes);
  const yoke_status status = session->backend->copy(
      session->device, stream->queue, direction, to->address + bytes_of(buffer, to_first),
      from->address + bytes_of(buffer, span.first), bytes);
  if (crosses_bus) yoke_timers_end_copy(session->timers);

  yoke_stream_draw_ticket(stream);
  yoke_history_note(&from->history, YOKE_READ, stream);
  yoke_history_note(&to->history, YOKE_WRITE, stream);
  return status;
}

// Puts `block` in the replica's place if filling it went well, and gives the other one back.
static yoke_status replace_block(yoke_replica *replica, yoke_block *block, yoke_status filled) {
  yoke_block *spare = filled == YOKE_OK ? replica->block : block;
  if (filled == YOKE_OK) replica->block = block;
  const yoke_status given = yoke_block_give_back(&spare);
  return filled == YOKE_OK ? given : filled;
}

yoke_status yoke_buffer_move_home(yoke_buffer *buffer, size_t bytes) {
  yoke_replica *home = &buffer->contents.home;
  yoke_block *block = NULL;
  YOKE_TRY(yoke_block_take(buffer->owner, buffer->home_kind, bytes, buffer->spec.name, &block));
  yoke_status status = YOKE_OK;
  if (home->valid.count) {
    const yoke_span span = yoke_spans_hull(&home->valid);
    status = copy_rows(buffer, YOKE_WITHIN_DEVICE, block, span.first, home->block, span,
                       yoke_memory_stream(buffer->owner->memory, NULL));
  }
  return replace_block(home, block, status);
}

static yoke_status copy_mirror(const yoke_buffer *buffer, yoke_block *to) {
  const yoke_replica *mirror = &buffer->contents.mirror;
  if (!mirror->block || !mirror->valid.count) return YOKE_OK;
  YOKE_TRY(yoke_history_wait(&mirror->block->history, YOKE_READ, buffer->owner->memory));
  YOKE_TRY(yoke_history_wait(&to->history, YOKE_WRITE, buffer->owner->memory));
  const yoke_span span = yoke_spans_hull(&mirror->valid);
  const size_t offset = bytes_of(buffer, span.first);
  memcpy(to->address + offset, mirror->block->address + offset,
         bytes_of(buffer, span.end - span.first));
  return YOKE_OK;
}

// Makes room for all rows, so that one access of the host never moves the rows of another.
static yoke_status fit_mirror(yoke_buffer *buffer) {
  yoke_replica *mirror = &buffer->contents.mirror;
  if (mirror->block && mirror->block->bytes >= bytes_of(buffer, yoke_buffer_all_rows(buffer)))
    return YOKE_OK;
  const yoke_memory_kind kind =
      buffer->spec.storage == YOKE_UPLOADED ? YOKE_MEMORY_WRITE_COMBINED : YOKE_MEMORY_PINNED;
  yoke_block *block = NULL;
  YOKE_TRY(yoke_block_take(buffer->owner, kind, buffer->contents.home.block->bytes,
                           buffer->spec.name, &block));
  return replace_block(mirror, block, copy_mirror(buffer, block));
}

static yoke_replica *counterpart(yoke_buffer *buffer, const yoke_replica *replica) {
  return replica == &buffer->contents.home ? &buffer->contents.mirror : &buffer->contents.home;
}

// Copies the rows of `span` that `to` lacks.
static yoke_status fetch(yoke_buffer *buffer, yoke_replica *to, yoke_span span,
                         yoke_stream *stream) {
  for (;;) {
    const yoke_span gap = yoke_spans_gap(&to->valid, span);
    if (yoke_span_is_empty(gap)) return YOKE_OK;
    yoke_replica *from = counterpart(buffer, to);
    const yoke_span unwritten = yoke_spans_gap(&from->valid, gap);
    if (!yoke_span_is_empty(unwritten))
      return yoke_buffer_fail(buffer,
                              "is read in rows %" PRId64 " to %" PRId64 ", which nobody has "
                              "written (it has %" PRId64 " rows and %" PRId64 " halo rows)",
                              unwritten.first, unwritten.end - 1, buffer->contents.rows,
                              buffer->contents.halo_rows);
    const yoke_direction direction = to == &buffer->contents.home ? YOKE_UPLOAD : YOKE_DOWNLOAD;
    YOKE_TRY(copy_rows(buffer, direction, to->block, gap.first, from->block, gap, stream));
    YOKE_TRY(yoke_spans_add(&to->valid, gap, &buffer->session->error));
  }
}

static yoke_status make_sole_holder(yoke_buffer *buffer, yoke_replica *replica, yoke_span span) {
  yoke_error *error = &buffer->session->error;
  yoke_spans *stale = &counterpart(buffer, replica)->valid;
  if (stale->count) YOKE_TRY(yoke_spans_remove(stale, span, error));
  if (yoke_span_is_empty(yoke_spans_gap(&replica->valid, span))) return YOKE_OK;
  return yoke_spans_add(&replica->valid, span, error);
}

yoke_status yoke_claim_make(yoke_buffer *buffer, yoke_access access, int64_t first, int64_t rows,
                            yoke_claim *claim) {
  const int64_t all = yoke_buffer_all_rows(buffer);
  if (access < YOKE_READ || access > YOKE_READ_WRITE)
    return yoke_buffer_fail(buffer, "is used without an access from yoke_access");
  if (first < 0 || first > all)
    return yoke_buffer_fail(buffer, "has %" PRId64 " rows, so no range starts at %" PRId64, all,
                            first);
  if (rows == YOKE_ALL_ROWS) rows = all - first;
  if (rows < 0 || rows > all - first)
    return yoke_buffer_fail(buffer, "has %" PRId64 " rows, so not %" PRId64 " from row %" PRId64,
                            all, rows, first);
  *claim = (yoke_claim){buffer, {first, first + rows}, access};
  return YOKE_OK;
}

yoke_status yoke_claim_prepare(const yoke_claim *claim, yoke_stream *stream) {
  if (yoke_span_is_empty(claim->span)) return YOKE_OK;
  yoke_replica *home = &claim->buffer->contents.home;
  if (claim->access & YOKE_READ) YOKE_TRY(fetch(claim->buffer, home, claim->span, stream));
  if (stream->session->memory->stream_slots == 1) return YOKE_OK;
  return yoke_history_order(&home->block->history, claim->access, stream);
}

yoke_status yoke_claim_fulfil(const yoke_claim *claim) {
  if (!(claim->access & YOKE_WRITE)) return YOKE_OK;
  return make_sole_holder(claim->buffer, &claim->buffer->contents.home, claim->span);
}

yoke_status yoke_claim_suspend(const yoke_claim *claim) {
  yoke_contents *contents = &claim->buffer->contents;
  yoke_error *error = &claim->buffer->session->error;
  YOKE_TRY(yoke_spans_remove(&contents->home.valid, claim->span, error));
  return yoke_spans_remove(&contents->mirror.valid, claim->span, error);
}

yoke_status yoke_claim_waive(const yoke_claim *claim) {
  if (claim->access != YOKE_WRITE) return YOKE_OK;
  yoke_contents *contents = &claim->buffer->contents;
  for (yoke_span rest = claim->span;;) {
    const yoke_span gap = yoke_spans_gap(&contents->mirror.valid, rest);
    if (yoke_span_is_empty(gap)) return YOKE_OK;
    YOKE_TRY(yoke_spans_add(&contents->home.valid, gap, &claim->buffer->session->error));
    rest.first = gap.end;
  }
}

static yoke_replica *host_replica(yoke_buffer *buffer) {
  return needs_mirror(buffer) ? &buffer->contents.mirror : &buffer->contents.home;
}

// Queues what the host's access needs.
static yoke_status prepare_host(const yoke_claim *claim, yoke_stream *stream) {
  yoke_buffer *buffer = claim->buffer;
  const bool reads = claim->access & YOKE_READ;
  if (reads && buffer->spec.storage == YOKE_UPLOADED)
    return yoke_buffer_fail(buffer, "is YOKE_UPLOADED, so the host may only write it");
  if (yoke_span_is_empty(claim->span)) return YOKE_OK;
  if (needs_mirror(buffer)) YOKE_TRY(fit_mirror(buffer));
  return reads ? fetch(buffer, host_replica(buffer), claim->span, stream) : YOKE_OK;
}

static yoke_status access_on_host(const yoke_claim *claim) {
  yoke_memory *memory = claim->buffer->owner->memory;
  YOKE_TRY(yoke_memory_forbid_recording(memory, "use a buffer on the host"));
  YOKE_TRY(prepare_host(claim, yoke_memory_stream(memory, NULL)));
  if (yoke_span_is_empty(claim->span)) return YOKE_OK;
  yoke_replica *replica = host_replica(claim->buffer);
  YOKE_TRY(yoke_history_wait(&replica->block->history, claim->access, memory));
  return claim->access & YOKE_WRITE ? make_sole_holder(claim->buffer, replica, claim->span)
                                    : YOKE_OK;
}

void *yoke_buffer_host_rows(yoke_buffer *buffer, yoke_access access, int64_t first, int64_t rows) {
  yoke_claim claim;
  if (yoke_claim_make(buffer, access, first, rows, &claim) != YOKE_OK) return NULL;
  if (access_on_host(&claim) != YOKE_OK) return NULL;
  if (yoke_span_is_empty(claim.span)) return buffer; // any aligned address will do
  return host_replica(buffer)->block->address + bytes_of(buffer, first);
}

yoke_status yoke_buffer_prefetch(yoke_buffer *buffer, yoke_side side, int64_t first, int64_t rows,
                                 yoke_stream *stream) {
  yoke_memory *memory = buffer->owner->memory;
  YOKE_TRY(yoke_memory_forbid_recording(memory, "prefetch"));
  stream = yoke_memory_stream(memory, stream);
  yoke_claim claim;
  YOKE_TRY(yoke_claim_make(buffer, YOKE_READ, first, rows, &claim));
  if (side == YOKE_HOST)
    YOKE_TRY(prepare_host(&claim, stream));
  else if (side == YOKE_DEVICE)
    YOKE_TRY(fetch(buffer, &buffer->contents.home, claim.span, stream));
  else
    return yoke_buffer_fail(buffer, "is prefetched to neither YOKE_HOST nor YOKE_DEVICE");
  // Also for mapped rows, which need no copy: their reader need not wait for later work.
  return yoke_stream_mark(stream);
}

bool yoke_buffer_is_valid(const yoke_buffer *buffer, yoke_side side, int64_t first, int64_t rows) {
  const yoke_contents *contents = &buffer->contents;
  const bool in_mirror = side == YOKE_HOST && needs_mirror(buffer);
  const yoke_span span = {first,
                          rows == YOKE_ALL_ROWS ? yoke_buffer_all_rows(buffer) : first + rows};
  return yoke_span_is_empty(
      yoke_spans_gap(in_mirror ? &contents->mirror.valid : &contents->home.valid, span));
}

// Rows that are valid in part on either side, and rows that are bound for a mirror, go by way of
// their home.
static yoke_status transfer(const yoke_claim *target, yoke_side side, const yoke_claim *source,
                            yoke_stream *stream) {
  yoke_buffer *to = target->buffer, *from = source->buffer;
  const yoke_span span = source->span;
  const bool downloads = side == YOKE_HOST && needs_mirror(to);
  const bool uploads = !downloads &&
                       !yoke_span_is_empty(yoke_spans_gap(&from->contents.home.valid, span)) &&
                       yoke_span_is_empty(yoke_spans_gap(&from->contents.mirror.valid, span));
  yoke_replica *origin = uploads ? &from->contents.mirror : &from->contents.home;
  yoke_replica *goal = downloads ? &to->contents.mirror : &to->contents.home;
  if (downloads) YOKE_TRY(fit_mirror(to));
  YOKE_TRY(fetch(from, origin, span, stream));
  const yoke_direction direction =
      uploads ? YOKE_UPLOAD : (downloads ? YOKE_DOWNLOAD : YOKE_WITHIN_DEVICE);
  YOKE_TRY(copy_rows(to, direction, goal->block, target->span.first, origin->block, span, stream));
  YOKE_TRY(make_sole_holder(to, goal, target->span));
  return yoke_stream_mark(stream);
}

yoke_status yoke_buffer_transfer(yoke_buffer *to, yoke_side side, int64_t to_first,
                                 yoke_buffer *from, int64_t from_first, int64_t rows,
                                 yoke_stream *stream) {
  yoke_memory *memory = to->owner->memory;
  YOKE_TRY(yoke_memory_forbid_recording(memory, "transfer rows"));
  if (side != YOKE_HOST && side != YOKE_DEVICE)
    return yoke_buffer_fail(to, "takes rows on neither YOKE_HOST nor YOKE_DEVICE");
  if (to == from || to->row_bytes != from->row_bytes)
    return yoke_buffer_fail(to, "takes rows only of another buffer with the same size of row");
  yoke_claim source, target;
  YOKE_TRY(yoke_claim_make(from, YOKE_READ, from_first, rows, &source));
  YOKE_TRY(yoke_claim_make(to, YOKE_WRITE, to_first, source.span.end - source.span.first, &target));
  if (yoke_span_is_empty(source.span)) return YOKE_OK;
  return transfer(&target, side, &source, yoke_memory_stream(memory, stream));
}

// Sets no mark, since the caller's work is yet to be queued.
static yoke_status access_natively(const yoke_claim *claim, yoke_stream *stream) {
  YOKE_TRY(yoke_memory_forbid_recording(stream->session->memory, "take a native pointer"));
  YOKE_TRY(yoke_claim_prepare(claim, stream));
  yoke_stream_draw_ticket(stream);
  yoke_claim_note(claim, stream);
  return yoke_claim_fulfil(claim);
}

void *yoke_buffer_native(yoke_buffer *buffer, yoke_access access, yoke_stream *stream) {
  yoke_claim claim;
  if (yoke_claim_make(buffer, access, 0, YOKE_ALL_ROWS, &claim) != YOKE_OK) return NULL;
  if (access_natively(&claim, yoke_memory_stream(buffer->owner->memory, stream)) != YOKE_OK)
    return NULL;
  return yoke_span_is_empty(claim.span) ? buffer : yoke_claim_address(&claim);
}
