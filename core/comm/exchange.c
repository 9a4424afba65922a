// Rows that travel between pairs of ranks: exchanges, and the funnel to rank 0.
#include "comm/comm.h"

#include <string.h>

enum { FUNNEL_BYTES = 4 << 20 };

static yoke_status lay_out(yoke_comm *comm, const int64_t *counts, yoke_box_layout *box) {
  *box = (yoke_box_layout){.own = counts[comm->rank]};
  for (int rank = 0; rank < comm->size; rank++) {
    if (counts[rank] < 0)
      return yoke_fail(&comm->session->error, YOKE_FAILED, "cannot exchange %lld rows with rank %d",
                       (long long)counts[rank], rank);
    if (rank < comm->rank) box->below += counts[rank];
    if (rank > comm->rank) box->above += counts[rank];
  }
  return YOKE_OK;
}

yoke_status yoke_comm_lay_out(yoke_comm *comm, const int64_t *sent, const int64_t *received,
                              yoke_box_layout *out, yoke_box_layout *in) {
  YOKE_TRY(lay_out(comm, sent, out));
  YOKE_TRY(lay_out(comm, received, in));
  if (out->own == in->own) return YOKE_OK;
  return yoke_fail(&comm->session->error, YOKE_FAILED,
                   "an exchange sends %lld rows to its own rank, but expects %lld",
                   (long long)out->own, (long long)in->own);
}

void yoke_comm_plan_routes(yoke_comm *comm, size_t row_bytes, const char *outbox,
                           const int64_t *sent, char *inbox, const int64_t *received) {
  for (int rank = 0; rank < comm->size; rank++) {
    const yoke_route route = {outbox, inbox, sent[rank] * row_bytes, received[rank] * row_bytes};
    comm->routes[rank] = rank == comm->rank ? (yoke_route){0} : route;
    if (route.sent) outbox += route.sent;
    if (route.received) inbox += route.received;
  }
}

// Posts each route's piece that starts at byte `done`: the receives first, in rank order.
static int post_pieces(yoke_comm *comm, size_t done, int *posted) {
  int code = MPI_SUCCESS;
  for (int rank = 0; rank < comm->size && code == MPI_SUCCESS; rank++) {
    const yoke_route *route = &comm->routes[rank];
    if (route->received > done)
      code = MPI_Irecv(route->to + done, yoke_comm_piece(route->received - done), MPI_BYTE, rank,
                       YOKE_TAG_EXCHANGE, comm->mpi, &comm->requests[(*posted)++]);
  }
  // Each rank starts with its successor, so that they do not all send to rank 0 first.
  for (int offset = 1; offset < comm->size && code == MPI_SUCCESS; offset++) {
    const int rank = (comm->rank + offset) % comm->size;
    const yoke_route *route = &comm->routes[rank];
    if (route->sent > done)
      code = MPI_Isend(route->from + done, yoke_comm_piece(route->sent - done), MPI_BYTE, rank,
                       YOKE_TAG_EXCHANGE, comm->mpi, &comm->requests[(*posted)++]);
  }
  return code;
}

yoke_status yoke_comm_fail_to_receive(yoke_comm *comm, int rank, size_t expected, size_t arrived) {
  return yoke_fail(&comm->session->error, YOKE_FAILED,
                   "an exchange expected %zu bytes from rank %d, but got %zu", expected, rank,
                   arrived);
}

// MPI reports a message that is too long, but not one that is too short.
static yoke_status check_arrivals(yoke_comm *comm, size_t done) {
  const MPI_Status *outcome = comm->outcomes;
  for (int rank = 0; rank < comm->size; rank++) {
    const size_t expected = comm->routes[rank].received;
    if (expected <= done) continue;
    int arrived = 0;
    MPI_Get_count(outcome++, MPI_BYTE, &arrived);
    if (arrived != yoke_comm_piece(expected - done))
      return yoke_comm_fail_to_receive(comm, rank, expected, done + arrived);
  }
  return YOKE_OK;
}

// One by one, because MPI_Waitall of Open MPI 4.1 can hang on a request that has failed.
static int wait_for_pieces(yoke_comm *comm, int posted) {
  int code = MPI_SUCCESS;
  for (int i = 0; i < posted && code == MPI_SUCCESS; i++)
    code = MPI_Wait(&comm->requests[i], &comm->outcomes[i]);
  return code;
}

yoke_status yoke_comm_travel(yoke_comm *comm, uint64_t bytes) {
  for (size_t done = 0;; done += YOKE_PIECE_BYTES) {
    const double start = yoke_comm_now(comm);
    int posted = 0;
    YOKE_TRY(yoke_comm_check(comm, post_pieces(comm, done, &posted)));
    if (!posted) return YOKE_OK;
    const int code = wait_for_pieces(comm, posted);
    YOKE_TRY(yoke_comm_waited(comm, start, done ? 0 : bytes, code));
    YOKE_TRY(check_arrivals(comm, done));
  }
}

yoke_status yoke_comm_exchange_host(yoke_comm *comm, size_t row_bytes, const void *outbox,
                                    const int64_t *sent, void *inbox, const int64_t *received) {
  yoke_box_layout out, in;
  YOKE_TRY(yoke_comm_lay_out(comm, sent, received, &out, &in));
  if (out.own)
    memmove((char *)inbox + in.below * row_bytes, (const char *)outbox + out.below * row_bytes,
            out.own * row_bytes);
  if (comm->size == 1) return YOKE_OK;
  yoke_comm_plan_routes(comm, row_bytes, outbox, sent, inbox, received);
  return yoke_comm_travel(comm, (out.below + out.above) * row_bytes);
}

typedef struct funnel {
  yoke_comm *comm;
  size_t row_bytes;
  int64_t piece_rows; // a shorter piece, if need be an empty one, is a rank's last
  yoke_sink *sink;
  void *context;
  yoke_status sunk; // after a failure the remaining pieces are dropped
} funnel;

static void sink_piece(funnel *f, const void *rows, int64_t count) {
  if (count && f->sunk == YOKE_OK) f->sunk = f->sink(f->context, rows, count);
}

// Synchronous sends keep pieces from piling up on rank 0 before it asks for them.
static yoke_status pour_own(funnel *f, const char *rows, int64_t count) {
  yoke_comm *comm = f->comm;
  for (int64_t done = 0; done <= count; done += f->piece_rows) {
    const int64_t length = count - done < f->piece_rows ? count - done : f->piece_rows;
    const char *piece = length ? rows + done * f->row_bytes : NULL;
    if (comm->rank == 0) {
      sink_piece(f, piece, length);
      continue;
    }
    const int bytes = (int)(length * f->row_bytes);
    const double start = yoke_comm_now(comm);
    const int code = MPI_Ssend(piece, bytes, MPI_BYTE, 0, YOKE_TAG_FUNNEL, comm->mpi);
    YOKE_TRY(yoke_comm_waited(comm, start, bytes, code));
  }
  return YOKE_OK;
}

static yoke_status drain_others(funnel *f, void *piece) {
  yoke_comm *comm = f->comm;
  const int full = (int)(f->piece_rows * f->row_bytes);
  for (int rank = 1; rank < comm->size;) {
    MPI_Status outcome;
    const double start = yoke_comm_now(comm);
    const int code = MPI_Recv(piece, full, MPI_BYTE, rank, YOKE_TAG_FUNNEL, comm->mpi, &outcome);
    YOKE_TRY(yoke_comm_waited(comm, start, 0, code));
    int bytes = 0;
    MPI_Get_count(&outcome, MPI_BYTE, &bytes);
    sink_piece(f, piece, (int64_t)(bytes / f->row_bytes));
    if (bytes < full) rank++;
  }
  return YOKE_OK;
}

yoke_status yoke_comm_funnel(yoke_comm *comm, size_t row_bytes, const void *rows, int64_t count,
                             yoke_sink *sink, void *context) {
  yoke_error *error = &comm->session->error;
  if (!row_bytes || row_bytes > YOKE_PIECE_BYTES || count < 0)
    return yoke_fail(error, YOKE_FAILED, "cannot funnel %lld rows of %zu bytes", (long long)count,
                     row_bytes);
  const int64_t piece_rows = row_bytes < FUNNEL_BYTES ? (int64_t)(FUNNEL_BYTES / row_bytes) : 1;
  funnel f = {comm, row_bytes, piece_rows, sink, context, YOKE_OK};
  YOKE_TRY(pour_own(&f, rows, count));
  if (comm->rank == 0 && comm->size > 1) {
    void *piece = malloc(piece_rows * row_bytes);
    if (!piece) return yoke_fail(error, YOKE_FAILED, "out of host memory for other ranks' rows");
    const yoke_status drained = drain_others(&f, piece);
    free(piece);
    YOKE_TRY(drained);
  }
  return yoke_comm_agree(comm, f.sunk);
}
