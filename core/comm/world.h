// The life of the job's ranks: their start, their agreement on failure, and their end.
#ifndef YOKE_COMM_WORLD_H
#define YOKE_COMM_WORLD_H

#include "base/session.h"

// Starts MPI and sets session->world. Call yoke_world_end whatever this returns.
yoke_status yoke_world_start(yoke_session *session);

// Every rank calls this after each phase of the job, with the phase's status.
//
// If it returns, all ranks have met and hold the same status and message, so collective clean-up
// is safe. The first failure sticks: later calls return it again. A failed rank whose peers do not
// come within a second does not return: one rank prints its message and aborts the job.
yoke_status yoke_world_settle(yoke_session *session, yoke_status status);

// Settles, prints a failure's message from one rank, ends MPI and returns the exit status.
// It uses nothing of the session but `world` and `error`.
int yoke_world_end(yoke_session *session, yoke_status status);

// Collective. The ranks of `comm` that share this rank's node, in their order.
yoke_status yoke_comm_split_by_node(yoke_comm *comm, yoke_comm **node);
// Local. This rank on its own.
yoke_status yoke_comm_create_solo(yoke_session *session, yoke_comm **solo);
void yoke_comm_destroy(yoke_comm *comm);

// Collective. Sums `own` over the lower ranks, and over all.
yoke_status yoke_comm_count_up(yoke_comm *comm, int64_t own, int64_t *before, int64_t *total);

// The first line of the MPI library's description of itself.
void yoke_world_library(char *text, size_t size);

#endif
