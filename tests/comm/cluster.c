#include "comm/cluster.h"

#include <mpi.h>
#include <sys/mman.h>
#include <unistd.h>

#define EXPORTED __attribute__((visibility("default")))

enum { LONG_MESSAGE_BYTES = 100000 };

static cluster current;

yoke_status cluster_reopen(const yoke_stage *stage, cluster setting, const char *name,
                           yoke_transport_choice *choice) {
  YOKE_TRY(yoke_transport_close(stage->session, YOKE_OK));
  current = setting;
  return yoke_transport_open(stage->session, &(yoke_transport_request){name, setting.on_slice},
                             choice);
}

EXPORTED int MPIX_Query_check_support(void);
int MPIX_Query_check_support(void) { return current.mpi_claims; }

int MPI_Comm_split_type(MPI_Comm comm, int type, int key, MPI_Info info, MPI_Comm *node) {
  return current.ranks_per_node ? PMPI_Comm_split(comm, key / current.ranks_per_node, key, node)
                                : PMPI_Comm_split_type(comm, type, key, info, node);
}

// `check` bars its memory with page protection alone.
static void reach(const void *address, int bytes) {
  const size_t offset = (uintptr_t)address % (size_t)sysconf(_SC_PAGESIZE);
  if (current.mpi_reaches && bytes > 1) // a receipt is a constant
    mprotect((char *)address - offset, offset + bytes, PROT_READ | PROT_WRITE);
}

int MPI_Isend(const void *from, int count, MPI_Datatype type, int rank, int tag, MPI_Comm comm,
              MPI_Request *request) {
  reach(from, count);
  if (current.mpi_garbles && count > LONG_MESSAGE_BYTES) ((char *)from)[count - 1] ^= 1;
  return PMPI_Isend(from, count, type, rank, tag, comm, request);
}

int MPI_Irecv(void *to, int count, MPI_Datatype type, int rank, int tag, MPI_Comm comm,
              MPI_Request *request) {
  reach(to, count);
  return PMPI_Irecv(to, count, type, rank, tag, comm, request);
}
