// Communicators, and the collectives that MPI has nearly as we need them.
#include "comm/comm.h"

#include <string.h>
#include <unistd.h>

yoke_status yoke_comm_check(yoke_comm *comm, int code) {
  if (code == MPI_SUCCESS) return YOKE_OK;
  char text[MPI_MAX_ERROR_STRING] = "";
  int length = 0;
  MPI_Error_string(code, text, &length);
  return yoke_fail(&comm->session->error, YOKE_FAILED, "MPI failed: %s", text);
}

yoke_status yoke_comm_waited(yoke_comm *comm, double start, uint64_t bytes, int code) {
  yoke_timers_charge(comm->session->timers, YOKE_COST_MPI_WAIT, start, bytes);
  return yoke_comm_check(comm, code);
}

yoke_status yoke_comm_adopt(yoke_comm *comm, yoke_session *session, MPI_Comm native) {
  comm->services = session->services;
  comm->session = session;
  comm->native = native;
  comm->mpi = MPI_COMM_NULL;
  MPI_Comm_rank(native, &comm->rank);
  MPI_Comm_size(native, &comm->size);
  YOKE_TRY(yoke_comm_check(comm, MPI_Comm_dup(native, &comm->mpi)));

  const size_t size = comm->size;
  comm->routes = yoke_allocate(&session->error, size, sizeof(yoke_route));
  comm->requests = yoke_allocate(&session->error, 2 * size, sizeof(MPI_Request));
  comm->outcomes = yoke_allocate(&session->error, 2 * size, sizeof(MPI_Status));
  comm->scratch = yoke_allocate(&session->error, YOKE_SCRATCH_BYTES, 1);
  return comm->routes && comm->requests && comm->outcomes && comm->scratch ? YOKE_OK : YOKE_FAILED;
}

void yoke_comm_release(yoke_comm *comm) {
  if (comm->mpi != MPI_COMM_NULL) MPI_Comm_free(&comm->mpi);
  if (comm->native != MPI_COMM_WORLD) MPI_Comm_free(&comm->native);
  free(comm->routes);
  free(comm->requests);
  free(comm->outcomes);
  free(comm->scratch);
}

yoke_status yoke_comm_split_by_node(yoke_comm *comm, yoke_comm **node) {
  MPI_Comm native;
  YOKE_TRY(yoke_comm_check(comm, MPI_Comm_split_type(comm->mpi, MPI_COMM_TYPE_SHARED, comm->rank,
                                                     MPI_INFO_NULL, &native)));
  *node = yoke_allocate(&comm->session->error, 1, sizeof **node);
  return *node ? yoke_comm_adopt(*node, comm->session, native) : YOKE_FAILED;
}

yoke_status yoke_comm_create_solo(yoke_session *session, yoke_comm **solo) {
  MPI_Comm native;
  YOKE_TRY(yoke_comm_check(session->world, MPI_Comm_dup(MPI_COMM_SELF, &native)));
  *solo = yoke_allocate(&session->error, 1, sizeof **solo);
  return *solo ? yoke_comm_adopt(*solo, session, native) : YOKE_FAILED;
}

void yoke_comm_destroy(yoke_comm *comm) {
  if (comm) yoke_comm_release(comm);
  free(comm);
}

int yoke_comm_rank(const yoke_comm *comm) { return comm->rank; }

int yoke_comm_size(const yoke_comm *comm) { return comm->size; }

int yoke_comm_native(const yoke_comm *comm) { return MPI_Comm_c2f(comm->native); }

void yoke_comm_sign_message(yoke_comm *comm) {
  char host[72] = "";
  gethostname(host, sizeof host - 1);
  yoke_error *error = &comm->session->error;
  yoke_error_set(error, "rank %d on %s: %s", comm->session->world->rank, host, error->message);
}

yoke_status yoke_comm_spread_failure(yoke_comm *comm, MPI_Comm mpi, int first, yoke_status status,
                                     bool anonymous) {
  yoke_error *error = &comm->session->error;
  struct {
    yoke_status status;
    yoke_error error;
  } failure = {status, *error};
  YOKE_TRY(yoke_comm_check(comm, MPI_Bcast(&failure, sizeof failure, MPI_BYTE, first, mpi)));

  int alike = status == failure.status && !strcmp(error->message, failure.error.message);
  YOKE_TRY(yoke_comm_check(comm, MPI_Allreduce(MPI_IN_PLACE, &alike, 1, MPI_INT, MPI_MIN, mpi)));
  if (alike) return failure.status;

  if (comm->rank == first && !anonymous) yoke_comm_sign_message(comm);
  YOKE_TRY(yoke_comm_check(comm, MPI_Bcast(error, sizeof *error, MPI_BYTE, first, mpi)));
  return failure.status;
}

yoke_status yoke_comm_agree(yoke_comm *comm, yoke_status status) {
  if (comm->size == 1) return status;
  int first = yoke_comm_vote(comm, status);
  const double start = yoke_comm_now(comm);
  const int code = MPI_Allreduce(MPI_IN_PLACE, &first, 1, MPI_INT, MPI_MIN, comm->mpi);
  YOKE_TRY(yoke_comm_waited(comm, start, 0, code));
  if (first == comm->size) return YOKE_OK;

  // Rank 0 reads the input for all, so a mistake that it finds there is not that rank's.
  const bool anonymous = first == 0 && status == YOKE_BAD_INPUT;
  return yoke_comm_spread_failure(comm, comm->mpi, first, status, anonymous);
}

yoke_status yoke_comm_broadcast(yoke_comm *comm, int root, void *data, size_t bytes) {
  if (root < 0 || root >= comm->size)
    return yoke_fail(&comm->session->error, YOKE_FAILED,
                     "cannot broadcast from rank %d: there are %d ranks", root, comm->size);
  if (comm->size == 1) return YOKE_OK;
  const double start = yoke_comm_now(comm);
  int code = MPI_SUCCESS;
  for (size_t done = 0; done < bytes && code == MPI_SUCCESS; done += YOKE_PIECE_BYTES)
    code = MPI_Bcast((char *)data + done, yoke_comm_piece(bytes - done), MPI_BYTE, root, comm->mpi);
  return yoke_comm_waited(comm, start, bytes, code);
}

yoke_status yoke_comm_gather(yoke_comm *comm, const void *own, void *all, size_t bytes) {
  if (!bytes) return YOKE_OK;
  memmove((char *)all + comm->rank * bytes, own, bytes);
  if (comm->size == 1) return YOKE_OK;

  if (bytes > (size_t)YOKE_PIECE_BYTES / comm->size) {
    for (int root = 0; root < comm->size; root++)
      YOKE_TRY(yoke_comm_broadcast(comm, root, (char *)all + root * bytes, bytes));
    return YOKE_OK;
  }
  const double start = yoke_comm_now(comm);
  const int code = MPI_Allgather(MPI_IN_PLACE, 0, MPI_BYTE, all, (int)bytes, MPI_BYTE, comm->mpi);
  return yoke_comm_waited(comm, start, bytes, code);
}

yoke_status yoke_comm_count_up(yoke_comm *comm, int64_t own, int64_t *before, int64_t *total) {
  int64_t *counts = yoke_allocate(&comm->session->error, comm->size, sizeof *counts);
  if (!counts) return YOKE_FAILED;
  const yoke_status status = yoke_comm_gather(comm, &own, counts, sizeof own);
  *before = *total = 0;
  for (int rank = 0; rank < comm->size; *total += counts[rank++])
    if (rank == comm->rank) *before = *total;
  free(counts);
  return status;
}

yoke_status yoke_comm_exchange_counts(yoke_comm *comm, const int64_t *sent, int64_t *received) {
  if (comm->size == 1) {
    received[0] = sent[0];
    return YOKE_OK;
  }
  const double start = yoke_comm_now(comm);
  const int code = MPI_Alltoall(sent, 1, MPI_INT64_T, received, 1, MPI_INT64_T, comm->mpi);
  return yoke_comm_waited(comm, start, comm->size * sizeof *sent, code);
}
