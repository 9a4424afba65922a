// Makes one machine look like a cluster, by standing between the core and the MPI library.
#ifndef YOKE_TESTS_COMM_CLUSTER_H
#define YOKE_TESTS_COMM_CLUSTER_H

#include "comm/transport.h"
#include "support/fixture.h"

// As this rank sees it.
typedef struct cluster {
  int ranks_per_node; // 0 leaves the nodes as they are
  bool mpi_claims;    // MPI says that it reaches the memory of `check`
  bool mpi_reaches;   // and does; otherwise the first such address ends the process
  bool mpi_garbles;   // long messages to that memory
  bool on_slice;
} cluster;

// Closes the session's transport, and opens the one of this name on `setting`.
yoke_status cluster_reopen(const yoke_stage *stage, cluster setting, const char *name,
                           yoke_transport_choice *choice);

#endif
