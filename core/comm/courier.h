// What carries a communicator's rows between devices, as the files of this folder share it.
//
// An exchange goes in rounds, each with at most YOKE_PARCEL_BYTES for a rank. Dispatching a round
// only queues copies, in a queue of the courier's own. Delivering it waits for those, passes all
// messages, and queues the copies that bring the parcels to their rows.
#ifndef YOKE_COMM_COURIER_H
#define YOKE_COMM_COURIER_H

#include "comm/comm.h"
#include "memory/coherence.h"

enum { YOKE_PARCEL_BYTES = 16 << 20 };

typedef struct yoke_mailbox {
  char *address;
  size_t bytes;
} yoke_mailbox;

// Tells a rank of the node where its parcel lies.
typedef struct yoke_notice {
  yoke_share share;
  int64_t edition; // of the mailbox, from 1
  size_t bytes;
} yoke_notice;

typedef struct yoke_peer {
  yoke_route whole, parcel; // on the device: of the exchange, and of the round
  bool is_near;             // on this node

  // For direct copies.
  yoke_mailbox own, outgrown; // which the peer reads
  char *opened;               // the peer's mailbox for this rank
  int64_t opened_edition;
  yoke_notice told, heard;
  char receipt;
} yoke_peer;

struct yoke_courier {
  yoke_comm *comm, *node;
  bool copies_directly; // with the peers that are near
  bool stages;          // with all others; otherwise MPI gets the device's addresses
  yoke_queue *queue;
  yoke_event *packed, *arrived;
  yoke_peer *peers;                // one per rank
  yoke_mailbox outgoing, incoming; // pinned

  // The exchange that has begun, if `stream` is set.
  yoke_stream *stream;
  yoke_claim outbox, inbox;
  const void *outbox_address, *inbox_address;
};

static inline bool yoke_courier_is_direct(const yoke_courier *courier, const yoke_peer *peer) {
  return courier->copies_directly && peer->is_near;
}

// With room to spare, so that a need that wavers allocates nothing.
static inline size_t yoke_mailbox_size_for(size_t bytes) { return bytes + bytes / 4; }

// courier.c
// Waits for all that the courier has queued.
yoke_status yoke_courier_wait(yoke_courier *courier);

// staging.c: the parcels that MPI carries.
yoke_status yoke_staging_dispatch(yoke_courier *courier);
// Sets their routes in the communicator.
void yoke_staging_route(yoke_courier *courier);
yoke_status yoke_staging_collect(yoke_courier *courier);
void yoke_staging_release(yoke_courier *courier);

// direct.c: the parcels that ranks of a node copy from each other's mailboxes.
yoke_status yoke_direct_reserve(yoke_courier *courier, yoke_peer *peer, size_t bytes);
yoke_status yoke_direct_dispatch(yoke_courier *courier);
// Sets the routes of their notices in the communicator.
void yoke_direct_route(yoke_courier *courier);
// Answers every notice, also after a failure, so that no peer waits in vain.
yoke_status yoke_direct_collect(yoke_courier *courier);
// Collective over the node.
yoke_status yoke_direct_release(yoke_courier *courier);

// trial.c. Each is collective, and ends alike on all ranks.
// Fails, and says why, unless every rank's MPI library claims to reach the device's memory.
yoke_status yoke_trial_ask_mpi(yoke_courier *courier);
// Exchanges known rows, as the courier is set: with all peers that are near, or with a few of all.
yoke_status yoke_trial_near(yoke_courier *courier);
yoke_status yoke_trial_far(yoke_courier *courier);

#endif
