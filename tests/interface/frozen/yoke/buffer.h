// Buffers: typed rows that live on the device and the host.
//
// Every use declares its access. From that alone yoke knows which side holds valid rows, copies
// when it has to, and orders streams. Reading rows that nobody wrote is an error.
#ifndef YOKE_BUFFER_H
#define YOKE_BUFFER_H

#include <yoke/base.h>

// YOKE_WRITE gives up the old contents: what the writer leaves out is undefined afterwards.
typedef enum yoke_access { YOKE_READ = 1, YOKE_WRITE = 2, YOKE_READ_WRITE = 3 } yoke_access;

typedef enum yoke_side { YOKE_HOST = 1, YOKE_DEVICE } yoke_side;

typedef enum yoke_storage {
  YOKE_MIRRORED, // device memory, and pinned memory once the host asks for it
  YOKE_UPLOADED, // the same, but write-combined: the host only writes
  YOKE_MAPPED    // pinned memory alone, which kernels reach over the bus
} yoke_storage;

// As a number of rows: up to the end of the buffer, its halo included.
#define YOKE_ALL_ROWS INT64_C(-1)

typedef struct yoke_buffer_spec {
  size_t struct_size;
  const char *name; // other stages find it as STAGE/NAME if the descriptor's `writes` has it
  yoke_type type;
  int64_t row_shape[2]; // {0}: a row is one element; {3}: a vector; {3, 3}: a matrix
  const char *unit;
  bool replicated; // every rank holds the same rows; otherwise each holds its own part
  yoke_storage storage;
  int64_t rows;
} yoke_buffer_spec;

YOKE_API yoke_status yoke_buffer_create(yoke_stage *stage, const yoke_buffer_spec *spec,
                                        yoke_buffer **buffer);
// Frees a buffer before its stage ends.
YOKE_API void yoke_buffer_destroy(yoke_buffer *buffer);

// "STAGE/NAME", or just "NAME" for one of the parent's that the descriptor's `reads` has. It
// stays its writer's. Find it in `create`, so that the writer and checkpoints know of the reader.
YOKE_API yoke_status yoke_buffer_find(yoke_stage *stage, const char *name, yoke_buffer **buffer);

// What the buffer was created with; `rows` is that of the creation too.
YOKE_API const yoke_buffer_spec *yoke_buffer_describe(const yoke_buffer *buffer);
YOKE_API size_t yoke_buffer_row_bytes(const yoke_buffer *buffer);
YOKE_API int64_t yoke_buffer_rows(const yoke_buffer *buffer);
YOKE_API int64_t yoke_buffer_halo_rows(const yoke_buffer *buffer);

// Keeps the rows that remain and drops the halo. Storage grows with a few percent to spare and
// does not shrink, so a length that wavers allocates nothing.
YOKE_API yoke_status yoke_buffer_resize(yoke_buffer *buffer, int64_t rows);
// The same, but gives up the contents, so old and new storage are never held together.
YOKE_API yoke_status yoke_buffer_reset(yoke_buffer *buffer, int64_t rows);
// Makes room behind the rows for copies of other ranks' rows, which no consumer counts.
YOKE_API yoke_status yoke_buffer_resize_halo(yoke_buffer *buffer, int64_t halo_rows);

// For a producer that counts its rows on the device: the first element of `counter`, a YOKE_INT64
// buffer, says how many rows are in use. Consumers pass the counter to their kernels, or settle it.
YOKE_API yoke_status yoke_buffer_set_counter(yoke_buffer *buffer, yoke_buffer *counter);
// NULL where there is none.
YOKE_API yoke_buffer *yoke_buffer_counter(const yoke_buffer *buffer);
// The rows in use: waits for the counter if there is one, and fails if it has overflowed.
YOKE_API yoke_status yoke_buffer_settle(yoke_buffer *buffer, int64_t *rows);

// Row `first` on the host, after waiting for what the access needs; NULL on failure (YOKE_FAILED),
// never for an empty range. The pointer holds until the buffer is next resized, swapped or used on
// the device.
YOKE_API void *yoke_buffer_host_rows(yoke_buffer *buffer, yoke_access access, int64_t first,
                                     int64_t rows);

static inline void *yoke_buffer_host(yoke_buffer *buffer, yoke_access access) {
  return yoke_buffer_host_rows(buffer, access, 0, YOKE_ALL_ROWS);
}

// A queue of device work. Wherever a stream is asked for, NULL means the rank's main stream.
YOKE_API yoke_status yoke_stream_create(yoke_stage *stage, yoke_stream **stream);
// Waits for a stream and frees it before its stage ends. While a rank has several streams, each
// launch also records an event.
YOKE_API void yoke_stream_destroy(yoke_stream *stream);
// Waits for everything queued. Buffers need no such wait; stopwatches do.
YOKE_API yoke_status yoke_stream_wait(yoke_stage *stage, yoke_stream *stream);

// Starts the copy that a later read of these rows on `side` would need, and returns at once.
YOKE_API yoke_status yoke_buffer_prefetch(yoke_buffer *buffer, yoke_side side, int64_t first,
                                          int64_t rows, yoke_stream *stream);

// Whether these rows are valid on `side`, so that reading them there copies nothing.
YOKE_API bool yoke_buffer_is_valid(const yoke_buffer *buffer, yoke_side side, int64_t first,
                                   int64_t rows);
// Queues a copy of rows of another buffer, from the side where they are valid straight to `side` of
// `to`. `from` stays as it is, so pieces of it can pass through small buffers in several streams at
// once. Both buffers must have the same size of row.
YOKE_API yoke_status yoke_buffer_transfer(yoke_buffer *to, yoke_side side, int64_t to_first,
                                          yoke_buffer *from, int64_t from_first, int64_t rows,
                                          yoke_stream *stream);

// These work on the device, in the main stream. Both buffers must have the same size of row.
YOKE_API yoke_status yoke_buffer_zero(yoke_buffer *buffer);
YOKE_API yoke_status yoke_buffer_copy(yoke_buffer *to, int64_t to_first, yoke_buffer *from,
                                      int64_t from_first, int64_t rows);
// Trades contents and lengths without a copy; names and owners stay.
YOKE_API yoke_status yoke_buffer_swap(yoke_buffer *buffer, yoke_buffer *other);

// For plugins with CUDA code of their own: the back end's stream (a cudaStream_t), and a device
// pointer for work on that stream. Take all the pointers, and queue the work before any other call.
// The pointer is NULL on failure (YOKE_FAILED), never for a buffer without rows.
YOKE_API void *yoke_stream_native(yoke_stage *stage, yoke_stream *stream);
YOKE_API void *yoke_buffer_native(yoke_buffer *buffer, yoke_access access, yoke_stream *stream);

#endif
