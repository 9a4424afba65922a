// Communication among the ranks of a stage. All but rank, size, share and native are collective.
#ifndef YOKE_COMM_H
#define YOKE_COMM_H

#include <yoke/base.h>

YOKE_API int yoke_comm_rank(const yoke_comm *comm);
YOKE_API int yoke_comm_size(const yoke_comm *comm);

// This rank's part of `total` rows in rank order, as a restart on other ranks shares them out.
static inline void yoke_comm_share(const yoke_comm *comm, int64_t total, int64_t *first,
                                   int64_t *rows) {
  const int64_t rank = yoke_comm_rank(comm), ranks = yoke_comm_size(comm), rest = total % ranks;
  *first = rank * (total / ranks) + (rank < rest ? rank : rest);
  *rows = total / ranks + (rank < rest);
}

// The communicator's Fortran handle, for MPI_Comm_f2c. It stays yoke's: duplicate it for
// messages of your own.
YOKE_API int yoke_comm_native(const yoke_comm *comm);

// Returns on every rank the status of the first rank that failed, and gives them its message.
// Call it after work that only some ranks do, so that a failure ends the job without an abort.
YOKE_API yoke_status yoke_comm_agree(yoke_comm *comm, yoke_status status);

// In place; every rank gets the same bits.
YOKE_API yoke_status yoke_comm_reduce(yoke_comm *comm, yoke_operation operation, yoke_type type,
                                      void *values, int64_t count);
YOKE_API yoke_status yoke_comm_broadcast(yoke_comm *comm, int root, void *data, size_t bytes);
// Every rank gets every rank's `bytes`, in rank order.
YOKE_API yoke_status yoke_comm_gather(yoke_comm *comm, const void *own, void *all, size_t bytes);

// In the exchanges, counts have an entry per rank, this one included, and rows are grouped by rank
// in rank order. This finds what each rank will receive from what each will send.
YOKE_API yoke_status yoke_comm_exchange_counts(yoke_comm *comm, const int64_t *sent,
                                               int64_t *received);
// Device to device. Rows arrive from row `first` of `inbox` on, which must have room for them.
// Only ranks that have rows for each other communicate.
YOKE_API yoke_status yoke_comm_exchange(yoke_comm *comm, yoke_buffer *outbox, const int64_t *sent,
                                        yoke_buffer *inbox, int64_t first, const int64_t *received);
// The same in two halves, so that work which is queued between them runs while the rows travel.
// They leave after the work that `stream` has at the begin, and its work after the end sees them.
// Meanwhile the counts are free, and so are other calls of the communicator and the other rows of
// `inbox`. But no second such exchange may begin, `outbox` must not be written, and neither buffer
// resized, swapped or destroyed. The end waits for the other ranks, but not for the work between.
YOKE_API yoke_status yoke_comm_exchange_begin(yoke_comm *comm, yoke_buffer *outbox,
                                              const int64_t *sent, yoke_buffer *inbox,
                                              int64_t first, const int64_t *received,
                                              yoke_stream *stream);
YOKE_API yoke_status yoke_comm_exchange_end(yoke_comm *comm);
// As yoke_comm_exchange, between arrays of the host.
YOKE_API yoke_status yoke_comm_exchange_host(yoke_comm *comm, size_t row_bytes, const void *outbox,
                                             const int64_t *sent, void *inbox,
                                             const int64_t *received);

// Hands every rank's rows to `sink` on rank 0, in rank order and in pieces of whole rows, so that
// no rank holds them all. A failure of the sink is returned on all ranks.
typedef yoke_status yoke_sink(void *context, const void *rows, int64_t count);
YOKE_API yoke_status yoke_comm_funnel(yoke_comm *comm, size_t row_bytes, const void *rows,
                                      int64_t count, yoke_sink *sink, void *context);

#endif
