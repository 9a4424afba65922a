// Copies from device to device within a node.
//
// A sender has a mailbox on its device for each peer. It fills that and sends a notice; the peer
// copies the parcel out, and sends a receipt. A mailbox that grows is a new edition, on whose
// notice the peer closes the old one. So after the receipt, that may be freed.
#include "comm/courier.h"

enum { LEAST_MAILBOX_BYTES = 16 << 10 };

static yoke_status release(yoke_session *session, yoke_mailbox *box) {
  if (!box->address) return YOKE_OK;
  const yoke_status status = session->backend->share_destroy(session->device, box->address);
  yoke_memory_account(session->memory, YOKE_MEMORY_DEVICE, -(int64_t)box->bytes);
  *box = (yoke_mailbox){0};
  return status;
}

yoke_status yoke_direct_reserve(yoke_courier *courier, yoke_peer *peer, size_t bytes) {
  if (bytes <= peer->own.bytes) return YOKE_OK;
  yoke_session *session = courier->comm->session;
  bytes = bytes < LEAST_MAILBOX_BYTES ? LEAST_MAILBOX_BYTES : yoke_mailbox_size_for(bytes);
  void *address = NULL;
  YOKE_TRY(session->backend->share_create(session->device, &bytes, &address, &peer->told.share));
  yoke_memory_account(session->memory, YOKE_MEMORY_DEVICE, (int64_t)bytes);
  peer->told.edition++;
  peer->outgrown = peer->own;
  peer->own = (yoke_mailbox){address, bytes};
  return YOKE_OK;
}

static yoke_status copy(yoke_courier *courier, void *to, const void *from, size_t bytes) {
  const yoke_session *session = courier->comm->session;
  yoke_timers_begin_work(session->timers, "IPC copy", courier->queue);
  const yoke_status status =
      session->backend->copy(session->device, courier->queue, YOKE_WITHIN_DEVICE, to, from, bytes);
  yoke_timers_end_work(session->timers);
  return status;
}

yoke_status yoke_direct_dispatch(yoke_courier *courier) {
  for (yoke_peer *peer = courier->peers; peer < courier->peers + courier->comm->size; peer++) {
    if (!yoke_courier_is_direct(courier, peer) || !peer->parcel.sent) continue;
    YOKE_TRY(yoke_direct_reserve(courier, peer, peer->parcel.sent));
    YOKE_TRY(copy(courier, peer->own.address, peer->parcel.from, peer->parcel.sent));
    peer->told.bytes = peer->parcel.sent;
  }
  return YOKE_OK;
}

void yoke_direct_route(yoke_courier *courier) {
  for (int rank = 0; rank < courier->comm->size; rank++) {
    yoke_peer *peer = &courier->peers[rank];
    if (!yoke_courier_is_direct(courier, peer)) continue;
    courier->comm->routes[rank] =
        (yoke_route){.from = (const char *)&peer->told,
                     .to = (char *)&peer->heard,
                     .sent = peer->parcel.sent ? sizeof peer->told : 0,
                     .received = peer->parcel.received ? sizeof peer->heard : 0};
  }
}

static void close_opened(const yoke_session *session, yoke_peer *peer) {
  if (peer->opened) session->backend->share_close(session->device, peer->opened);
  peer->opened = NULL;
  peer->opened_edition = 0;
}

static yoke_status fetch(yoke_courier *courier, int rank) {
  yoke_session *session = courier->comm->session;
  yoke_peer *peer = &courier->peers[rank];
  if (peer->heard.bytes != peer->parcel.received)
    return yoke_comm_fail_to_receive(courier->comm, rank, peer->parcel.received, peer->heard.bytes);
  if (!peer->opened) {
    void *address = NULL;
    YOKE_TRY(session->backend->share_open(session->device, &peer->heard.share, &address));
    peer->opened = address;
    peer->opened_edition = peer->heard.edition;
  }
  return copy(courier, peer->parcel.to, peer->opened, peer->parcel.received);
}

static yoke_status fetch_all(yoke_courier *courier) {
  yoke_status status = YOKE_OK;
  for (int rank = 0; rank < courier->comm->size; rank++) {
    yoke_peer *peer = &courier->peers[rank];
    if (!peer->is_near || !peer->parcel.received) continue;
    if (peer->heard.edition != peer->opened_edition) close_opened(courier->comm->session, peer);
    if (status == YOKE_OK) status = fetch(courier, rank);
  }
  const yoke_status waited = yoke_courier_wait(courier);
  return waited == YOKE_OK ? status : waited;
}

static yoke_status pass_receipts(yoke_courier *courier) {
  static const char receipt = 1;
  for (int rank = 0; rank < courier->comm->size; rank++) {
    yoke_peer *peer = &courier->peers[rank];
    courier->comm->routes[rank] = (yoke_route){.from = &receipt,
                                               .to = &peer->receipt,
                                               .sent = peer->is_near && peer->parcel.received,
                                               .received = peer->is_near && peer->parcel.sent};
  }
  return yoke_comm_travel(courier->comm, 0);
}

yoke_status yoke_direct_collect(yoke_courier *courier) {
  if (!courier->copies_directly) return YOKE_OK;
  const yoke_status fetched = fetch_all(courier);
  YOKE_TRY(pass_receipts(courier));
  for (yoke_peer *peer = courier->peers; peer < courier->peers + courier->comm->size; peer++)
    YOKE_TRY(release(courier->comm->session, &peer->outgrown));
  return fetched;
}

yoke_status yoke_direct_release(yoke_courier *courier) {
  yoke_session *session = courier->comm->session;
  yoke_peer *const end = courier->peers + courier->comm->size;
  for (yoke_peer *peer = courier->peers; peer < end; peer++) close_opened(session, peer);
  // Memory must outlive every other process's view of it.
  yoke_status status = yoke_comm_check(courier->comm, MPI_Barrier(courier->node->mpi));
  for (yoke_peer *peer = courier->peers; peer < end; peer++) {
    if (release(session, &peer->own) != YOKE_OK) status = YOKE_FAILED;
    if (release(session, &peer->outgrown) != YOKE_OK) status = YOKE_FAILED;
  }
  return status;
}
