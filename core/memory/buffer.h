// The inside of a buffer.
//
// Its rows have a home, which kernels reach. Where the host cannot reach the home, they also have a
// mirror, from the host's first access on. A row is valid in one of the two, in both with the same
// bytes, or, if nobody wrote it, in neither. Validity runs ahead of the device: it says what holds
// once the queued work is done, and each block's history says what to wait for.
#ifndef YOKE_MEMORY_BUFFER_H
#define YOKE_MEMORY_BUFFER_H

#include "memory/spans.h"
#include "memory/state.h"

typedef struct yoke_replica {
  yoke_block *block; // NULL while there is no need for one
  yoke_spans valid;
} yoke_replica;

// All that a swap trades.
typedef struct yoke_contents {
  int64_t rows, halo_rows;
  yoke_replica home;   // always has room for all rows
  yoke_replica mirror; // has room for its valid rows, and grows when the host next needs it
  yoke_buffer *counter;
} yoke_contents;

struct yoke_buffer {
  const yoke_services *services;
  yoke_session *session;
  yoke_contents contents;
  size_t row_bytes;
  yoke_owner *owner;
  yoke_memory_kind home_kind;
  yoke_buffer_spec spec;
  yoke_buffer *next;
  char texts[]; // the spec's name and unit
};

// Fails with "the buffer 'STAGE/NAME' " and then the given text.
YOKE_PRINTF(2, 3) void yoke_buffer_set_error(const yoke_buffer *buffer, const char *format, ...);
#define yoke_buffer_fail(buffer, ...) (yoke_buffer_set_error(buffer, __VA_ARGS__), YOKE_FAILED)

static inline int64_t yoke_buffer_all_rows(const yoke_buffer *buffer) {
  return buffer->contents.rows + buffer->contents.halo_rows;
}

#endif
