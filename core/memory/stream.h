// Streams, and the tickets that order their work.
//
// Each piece of queued work draws a ticket from one counter per rank, and the memory that it
// touches remembers the ticket. That costs no call to the back end. Events come in only as marks,
// which let a waiter go on before the rest of a stream is done.
#ifndef YOKE_MEMORY_STREAM_H
#define YOKE_MEMORY_STREAM_H

#include "backend/backend.h"

enum { YOKE_MAX_STREAMS = 16, YOKE_MARKS = 16 };

typedef uint64_t yoke_ticket;

typedef struct yoke_mark {
  yoke_ticket ticket; // the stream's latest when the event was recorded
  yoke_event *event;
} yoke_mark;

struct yoke_stream {
  const yoke_services *services;
  yoke_session *session;
  const yoke_stage *stage; // NULL for the main stream
  yoke_queue *queue;       // NULL in a free slot
  int slot;
  yoke_ticket latest;
  yoke_ticket done;                       // as far as the host knows
  yoke_ticket followed[YOKE_MAX_STREAMS]; // of each other stream, what this one comes after
  yoke_mark marks[YOKE_MARKS];            // a ring
  int oldest_mark;
};

// The latest work of each stream on a block of memory.
typedef struct yoke_history {
  struct {
    yoke_ticket used, written;
  } in[YOKE_MAX_STREAMS];
} yoke_history;

yoke_status yoke_stream_open(yoke_memory *memory, const yoke_stage *stage, yoke_stream **stream);
// The caller has drained it.
void yoke_stream_close(yoke_stream *stream);

// Notes that a piece of work has been queued.
void yoke_stream_draw_ticket(yoke_stream *stream);
yoke_status yoke_stream_mark(yoke_stream *stream);
yoke_status yoke_stream_drain(yoke_stream *stream);

// Makes the stream's next work come after all that conflicts with this access.
yoke_status yoke_history_order(const yoke_history *history, yoke_access access,
                               yoke_stream *stream);
// The same for the host: waits.
yoke_status yoke_history_wait(const yoke_history *history, yoke_access access, yoke_memory *memory);

// Enters the stream's latest work.
static inline void yoke_history_note(yoke_history *history, yoke_access access,
                                     const yoke_stream *stream) {
  history->in[stream->slot].used = stream->latest;
  if (access & YOKE_WRITE) history->in[stream->slot].written = stream->latest;
}

#endif
