// A communicator, as the files of this folder share it.
#ifndef YOKE_COMM_COMM_H
#define YOKE_COMM_COMM_H

#include "comm/world.h"
#include "timing/timers.h"

#include <mpi.h>

enum { YOKE_TAG_REDUCE = 1, YOKE_TAG_EXCHANGE, YOKE_TAG_FUNNEL, YOKE_TAG_CLAIM };

// MPI counts in `int`, so longer messages travel in pieces.
enum { YOKE_PIECE_BYTES = 1 << 30, YOKE_SCRATCH_BYTES = 1 << 18 };

// The bytes that go to one rank and come from it in an exchange.
typedef struct yoke_route {
  const char *from;
  char *to;
  size_t sent, received;
} yoke_route;

// A box's rows: those of lower ranks, this rank's own, and those of higher ranks.
typedef struct yoke_box_layout {
  int64_t below, own, above;
} yoke_box_layout;

typedef struct yoke_courier yoke_courier;

struct yoke_comm {
  const yoke_services *services;
  yoke_session *session;
  MPI_Comm mpi;    // yoke's own traffic
  MPI_Comm native; // the same ranks, for plugins' traffic
  int rank, size;
  yoke_courier *courier; // of a world of several ranks, while its transport is open
  bool is_exchanging;    // between an exchange's begin and its end

  // Work space, so that no call in a steady loop allocates.
  yoke_route *routes;    // one per rank
  MPI_Request *requests; // two per rank
  MPI_Status *outcomes;  // two per rank
  void *scratch;         // YOKE_SCRATCH_BYTES
};

// session->world points at the first member of this.
typedef struct yoke_world {
  yoke_comm comm;
  MPI_Comm meeting;    // for yoke_world_settle alone, so that it never matches a stuck collective
  yoke_status failure; // the first that was settled
  yoke_error error;    // its message
} yoke_world;

// Fills a zeroed `comm` for the ranks of `native`. Release it also after a failure.
yoke_status yoke_comm_adopt(yoke_comm *comm, yoke_session *session, MPI_Comm native);
void yoke_comm_release(yoke_comm *comm);

// Turns what an MPI function returned into a status and a message.
yoke_status yoke_comm_check(yoke_comm *comm, int code);

// The same, and charges the time since `start` as a wait.
yoke_status yoke_comm_waited(yoke_comm *comm, double start, uint64_t bytes, int code);

static inline double yoke_comm_now(const yoke_comm *comm) {
  return yoke_timers_now(comm->session->timers);
}

static inline int yoke_comm_piece(size_t bytes) {
  return bytes < YOKE_PIECE_BYTES ? (int)bytes : YOKE_PIECE_BYTES;
}

// This rank's vote in the MPI_MIN that finds the first rank that failed: `size` if it did not.
static inline int yoke_comm_vote(const yoke_comm *comm, yoke_status status) {
  return status == YOKE_OK ? comm->size : comm->rank;
}

// Checks the counts of an exchange.
yoke_status yoke_comm_lay_out(yoke_comm *comm, const int64_t *sent, const int64_t *received,
                              yoke_box_layout *out, yoke_box_layout *in);
// Sets the routes to all other ranks.
void yoke_comm_plan_routes(yoke_comm *comm, size_t row_bytes, const char *outbox,
                           const int64_t *sent, char *inbox, const int64_t *received);
// Passes the messages of the routes, and charges the wait with `bytes`.
yoke_status yoke_comm_travel(yoke_comm *comm, uint64_t bytes);
yoke_status yoke_comm_fail_to_receive(yoke_comm *comm, int rank, size_t expected, size_t arrived);

// Starts the session's message with this rank's number and host.
void yoke_comm_sign_message(yoke_comm *comm);

// Collective over `mpi`. Gives every rank the status and message of rank `first`, signed unless
// all failed alike or `anonymous` is set there.
yoke_status yoke_comm_spread_failure(yoke_comm *comm, MPI_Comm mpi, int first, yoke_status status,
                                     bool anonymous);

void yoke_world_print_failure(const yoke_error *error);

#endif
