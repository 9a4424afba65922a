// From declared access to copies, waits and validity.
//
// Device work goes through these steps for each of its claims: make, prepare, and, once the work
// is queued, fulfil and note.
#ifndef YOKE_MEMORY_COHERENCE_H
#define YOKE_MEMORY_COHERENCE_H

#include "memory/buffer.h"

// An access to rows that the buffer has.
typedef struct yoke_claim {
  yoke_buffer *buffer;
  yoke_span span;
  yoke_access access;
} yoke_claim;

// Checks the access and the bounds, and resolves YOKE_ALL_ROWS.
yoke_status yoke_claim_make(yoke_buffer *buffer, yoke_access access, int64_t first, int64_t rows,
                            yoke_claim *claim);
// Uploads what is to be read, and puts the stream behind conflicting work of others.
yoke_status yoke_claim_prepare(const yoke_claim *claim, yoke_stream *stream);
// Makes written rows valid at home alone.
yoke_status yoke_claim_fulfil(const yoke_claim *claim);
// For rows that are written outside any stream, between prepare and fulfil: makes them unwritten.
yoke_status yoke_claim_suspend(const yoke_claim *claim);
// In place of all the above, for work without items: rows keep their contents, but those that it
// declares to write are no longer unwritten. So a rank without items fails no sooner than others.
yoke_status yoke_claim_waive(const yoke_claim *claim);

static inline void yoke_claim_note(const yoke_claim *claim, const yoke_stream *stream) {
  if (!yoke_span_is_empty(claim->span))
    yoke_history_note(&claim->buffer->contents.home.block->history, claim->access, stream);
}

// Of the first row at home; NULL for no rows.
static inline void *yoke_claim_address(const yoke_claim *claim) {
  if (yoke_span_is_empty(claim->span)) return NULL;
  const yoke_buffer *buffer = claim->buffer;
  return buffer->contents.home.block->address + (size_t)claim->span.first * buffer->row_bytes;
}

// Takes the valid rows to a new block of this size.
yoke_status yoke_buffer_move_home(yoke_buffer *buffer, size_t bytes);

#endif
