// How a failure on any ranks becomes one message and one status.
//
// Ranks meet in a non-blocking reduction. If all come, they share the first failure and go on
// together. A failed rank that waits in vain sends every rank a claim to speak, unless it has seen
// one already; the lowest of the claims that cross prints its message and aborts the job. Neither
// step needs anything from ranks that are blocked or busy.
#include "comm/comm.h"

#include <unistd.h>

static const double meeting_seconds = 0.7;  // for the others to reach the same failure
static const double crossing_seconds = 0.2; // for claims to arrive
static const double silence_seconds = 20;   // for the rank that speaks to end the job
static const double clean_up_seconds = 60;  // for the others to clean up after a shared failure
enum { NAP_MICROSECONDS = 500 };

typedef struct meeting {
  yoke_world *world;
  MPI_Request request;
  int speaker; // the lowest rank whose claim is known, or the number of ranks
} meeting;

static void read_claims(meeting *m) {
  for (;;) {
    int found = 0;
    MPI_Status claim;
    MPI_Iprobe(MPI_ANY_SOURCE, YOKE_TAG_CLAIM, m->world->meeting, &found, &claim);
    if (!found) return;
    MPI_Recv(NULL, 0, MPI_BYTE, claim.MPI_SOURCE, YOKE_TAG_CLAIM, m->world->meeting,
             MPI_STATUS_IGNORE);
    if (claim.MPI_SOURCE < m->speaker) m->speaker = claim.MPI_SOURCE;
  }
}

static void send_claims(meeting *m) {
  const yoke_comm *comm = &m->world->comm;
  m->speaker = comm->rank;
  for (int rank = 0; rank < comm->size; rank++) {
    if (rank == comm->rank) continue;
    MPI_Isend(NULL, 0, MPI_BYTE, rank, YOKE_TAG_CLAIM, m->world->meeting, comm->requests);
    MPI_Request_free(comm->requests);
  }
}

static bool all_come_within(meeting *m, double seconds) {
  const double deadline = MPI_Wtime() + seconds;
  for (;;) {
    int met = 0;
    if (MPI_Test(&m->request, &met, MPI_STATUS_IGNORE) == MPI_SUCCESS && met) return true;
    read_claims(m);
    if (MPI_Wtime() > deadline) return false;
    usleep(NAP_MICROSECONDS);
  }
}

// Returns only if all ranks come. Should the last one come just after the speaker gave up, nobody
// else prints: spreading the failure needs the speaker too.
static void wait_or_abort(meeting *m, yoke_status status) {
  yoke_world *world = m->world;
  yoke_comm *comm = &world->comm;
  if (all_come_within(m, world->failure ? clean_up_seconds : meeting_seconds)) return;
  if (m->speaker == comm->size) send_claims(m);
  if (all_come_within(m, crossing_seconds)) return;
  if (m->speaker != comm->rank && all_come_within(m, silence_seconds)) return;

  if (!world->failure) yoke_comm_sign_message(comm);
  yoke_world_print_failure(&comm->session->error);
  MPI_Abort(MPI_COMM_WORLD, status);
}

// NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker): it does not know that MPI_Test ends a request.
static yoke_status meet(yoke_world *world, yoke_status status) {
  yoke_comm *comm = &world->comm;
  meeting m = {.world = world, .speaker = comm->size};
  int first = yoke_comm_vote(comm, status);
  int code = MPI_Iallreduce(MPI_IN_PLACE, &first, 1, MPI_INT, MPI_MIN, world->meeting, &m.request);
  if (code == MPI_SUCCESS && status != YOKE_OK) wait_or_abort(&m, status);
  if (code == MPI_SUCCESS) code = MPI_Wait(&m.request, MPI_STATUS_IGNORE);
  if (yoke_comm_check(comm, code) != YOKE_OK) {
    yoke_comm_sign_message(comm);
    yoke_world_print_failure(&comm->session->error);
    MPI_Abort(MPI_COMM_WORLD, YOKE_FAILED);
  }
  if (first == comm->size) return YOKE_OK;
  status = yoke_comm_spread_failure(comm, world->meeting, first, status, false);
  read_claims(&m);
  return status;
}
// NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker)

yoke_status yoke_world_settle(yoke_session *session, yoke_status status) {
  yoke_world *world = (yoke_world *)session->world;
  if (!world) return status;
  if (world->failure) {
    status = world->failure;
    session->error = world->error;
  }
  if (world->comm.size > 1) status = meet(world, status);
  world->failure = status;
  if (status != YOKE_OK) world->error = session->error;
  return status;
}
