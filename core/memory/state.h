// What the memory manager holds for a rank and for each of its stages.
#ifndef YOKE_MEMORY_STATE_H
#define YOKE_MEMORY_STATE_H

#include "memory/chains.h"
#include "memory/memory.h"
#include "memory/pool.h"

struct yoke_owner {
  yoke_memory *memory;
  yoke_stage *stage;
  yoke_usage usage;
  yoke_buffer *buffers;     // the latest first
  yoke_program *primitives; // with their scratch buffer, made on first use
  yoke_buffer *scratch;
  yoke_fft *ffts;
  yoke_owner *next;
};

struct yoke_memory {
  yoke_session *session;
  yoke_usage usage;
  yoke_pool pools[YOKE_MEMORY_KINDS];
  yoke_owner *owners;
  yoke_recording *recordings;
  yoke_recording *open_recording; // between its begin and its end
  yoke_ticket last_ticket;
  int stream_slots;                      // one past the last slot in use
  yoke_stream streams[YOKE_MAX_STREAMS]; // the main stream first
  yoke_sides sides;
};

// The stage's record, made on first use; NULL on failure.
yoke_owner *yoke_memory_owner(yoke_stage *stage);

static inline yoke_stream *yoke_memory_stream(yoke_memory *memory, yoke_stream *stream) {
  return stream ? stream : &memory->streams[0];
}

#endif
