// Finds out whether a transport works, before a job relies on it.
#include "comm/courier.h"

#include <dlfcn.h>
#include <string.h>

// MPI has other protocols for long messages than for short ones.
enum { FEW_ROWS = 128, MANY_ROWS = 32768 };

// Asked by name, since what the headers said at build time need not hold for the library in use.
static int (*find_query(const char *backend))(void) {
  char name[64];
  snprintf(name, sizeof name, "MPIX_Query_%s_support", backend);
  void *query = dlsym(RTLD_DEFAULT, name);
  if (!query && strcmp(backend, "hip") == 0) query = dlsym(RTLD_DEFAULT, "MPIX_Query_rocm_support");
  return (int (*)(void))query;
}

static yoke_status ask_mpi(yoke_session *session) {
  if (session->backend->shares_host_memory) return YOKE_OK;
  const char *backend = session->backend->name;
  int (*query)(void) = find_query(backend);
  if (query && query() == 1) return YOKE_OK;
  return yoke_fail(&session->error, YOKE_FAILED, "the MPI library %s %s memory",
                   query ? "says that it cannot reach" : "does not say that it can reach", backend);
}

yoke_status yoke_trial_ask_mpi(yoke_courier *courier) {
  return yoke_comm_agree(courier->comm, ask_mpi(courier->comm->session));
}

typedef struct trial {
  yoke_courier *courier;
  yoke_stage stage;
  int64_t *counts; // both ways
  yoke_buffer *outbox, *inbox;
} trial;

static uint64_t value_of(int from, int to, int64_t row, int64_t rows) {
  return ((uint64_t)from << 42) + ((uint64_t)to << 20) + (uint64_t)(rows + row);
}

static yoke_status pack(trial *t) {
  const yoke_comm *comm = t->courier->comm;
  yoke_buffer_spec spec = {sizeof spec, "trial", YOKE_UINT64, .rows = 0};
  for (int rank = 0; rank < comm->size; rank++) spec.rows += t->counts[rank];
  YOKE_TRY(yoke_buffer_create(&t->stage, &spec, &t->outbox));
  YOKE_TRY(yoke_buffer_create(&t->stage, &spec, &t->inbox));
  uint64_t *value = yoke_buffer_host(t->outbox, YOKE_WRITE);
  if (!value) return YOKE_FAILED;
  for (int rank = 0; rank < comm->size; rank++) {
    const int64_t rows = t->counts[rank];
    for (int64_t row = 0; row < rows; row++) *value++ = value_of(comm->rank, rank, row, rows);
    // A rank that cannot make a mailbox must say so before its peers wait for its notices.
    yoke_peer *peer = &t->courier->peers[rank];
    if (yoke_courier_is_direct(t->courier, peer))
      YOKE_TRY(yoke_direct_reserve(t->courier, peer, rows * sizeof *value));
  }
  return yoke_buffer_zero(t->inbox);
}

static yoke_status exchange_and_compare(trial *t) {
  yoke_comm *comm = t->courier->comm;
  YOKE_TRY(yoke_comm_exchange(comm, t->outbox, t->counts, t->inbox, 0, t->counts));
  const uint64_t *value = yoke_buffer_host(t->inbox, YOKE_READ);
  if (!value) return YOKE_FAILED;
  for (int rank = 0; rank < comm->size; rank++)
    for (int64_t row = 0; row < t->counts[rank]; row++)
      if (*value++ != value_of(rank, comm->rank, row, t->counts[rank]))
        return yoke_fail(&comm->session->error, YOKE_FAILED,
                         "the data from rank %d arrived changed", rank);
  return YOKE_OK;
}

typedef bool partner_rule(const yoke_courier *courier, int rank);

static yoke_status try_with(yoke_courier *courier, partner_rule *is_partner, int64_t rows) {
  yoke_comm *comm = courier->comm;
  yoke_session *session = comm->session;
  trial t = {.courier = courier,
             .stage = {.services = session->services, .session = session, .name = "transport"},
             .counts = yoke_allocate(&session->error, comm->size, sizeof *t.counts)};
  for (int rank = 0; t.counts && rank < comm->size; rank++)
    if (rank != comm->rank && is_partner(courier, rank)) t.counts[rank] = rows;
  yoke_status status = yoke_comm_agree(comm, t.counts ? pack(&t) : YOKE_FAILED);
  if (status == YOKE_OK && t.counts) status = yoke_comm_agree(comm, exchange_and_compare(&t));
  yoke_memory_release_stage(&t.stage);
  free(t.counts);
  return status;
}

static bool is_near(const yoke_courier *courier, int rank) { return courier->peers[rank].is_near; }

// The neighbours on a ring of all ranks, and those across it: mostly on this node, and on others.
static bool is_beside_or_across(const yoke_courier *courier, int rank) {
  const int size = courier->comm->size, apart = abs(rank - courier->comm->rank);
  return apart == 1 || apart == size - 1 || apart == size / 2 || apart == size - size / 2;
}

yoke_status yoke_trial_near(yoke_courier *courier) { return try_with(courier, is_near, FEW_ROWS); }

yoke_status yoke_trial_far(yoke_courier *courier) {
  YOKE_TRY(try_with(courier, is_beside_or_across, FEW_ROWS));
  return try_with(courier, is_beside_or_across, MANY_ROWS);
}
