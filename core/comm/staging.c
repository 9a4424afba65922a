// The parcels that MPI carries: through pinned mailboxes, or straight from device to device.
#include "comm/courier.h"

// A copy across the bus. Parcels that lie side by side on the device join one.
typedef struct crossing {
  yoke_courier *courier;
  yoke_direction direction;
  char *pinned, *device;
  size_t bytes;
} crossing;

static yoke_status flush(crossing *c) {
  if (!c->bytes) return YOKE_OK;
  yoke_session *session = c->courier->comm->session;
  yoke_queue *queue = c->courier->queue;
  const bool uploads = c->direction == YOKE_UPLOAD;
  yoke_timers_begin_copy(session->timers, uploads ? YOKE_COST_UPLOAD : YOKE_COST_DOWNLOAD, queue,
                         c->bytes);
  const yoke_status status =
      session->backend->copy(session->device, queue, c->direction, uploads ? c->device : c->pinned,
                             uploads ? c->pinned : c->device, c->bytes);
  yoke_timers_end_copy(session->timers);
  c->pinned += c->bytes;
  c->bytes = 0;
  return status;
}

static yoke_status cross(yoke_courier *courier, yoke_direction direction, char *pinned) {
  crossing c = {courier, direction, pinned, NULL, 0};
  for (yoke_peer *peer = courier->peers; peer < courier->peers + courier->comm->size; peer++) {
    const yoke_route *parcel = &peer->parcel;
    const size_t bytes = direction == YOKE_UPLOAD ? parcel->received : parcel->sent;
    char *device = direction == YOKE_UPLOAD ? parcel->to : (char *)parcel->from;
    if (!bytes || yoke_courier_is_direct(courier, peer)) continue;
    if (c.bytes && c.device + c.bytes != device) YOKE_TRY(flush(&c));
    if (!c.bytes) c.device = device;
    c.bytes += bytes;
  }
  return flush(&c);
}

static void release(yoke_session *session, yoke_mailbox *box) {
  if (!box->address) return;
  session->backend->release(session->device, YOKE_MEMORY_PINNED, box->address);
  yoke_memory_account(session->memory, YOKE_MEMORY_PINNED, -(int64_t)box->bytes);
  *box = (yoke_mailbox){0};
}

static yoke_status reserve(yoke_courier *courier, yoke_mailbox *box, size_t bytes) {
  if (bytes <= box->bytes) return YOKE_OK;
  yoke_session *session = courier->comm->session;
  YOKE_TRY(yoke_courier_wait(courier));
  release(session, box);
  void *address = NULL;
  bytes = yoke_mailbox_size_for(bytes);
  YOKE_TRY(session->backend->allocate(session->device, YOKE_MEMORY_PINNED, bytes, &address));
  yoke_memory_account(session->memory, YOKE_MEMORY_PINNED, (int64_t)bytes);
  *box = (yoke_mailbox){address, bytes};
  return YOKE_OK;
}

yoke_status yoke_staging_dispatch(yoke_courier *courier) {
  if (!courier->stages) return YOKE_OK;
  size_t sent = 0, received = 0;
  for (yoke_peer *peer = courier->peers; peer < courier->peers + courier->comm->size; peer++) {
    if (yoke_courier_is_direct(courier, peer)) continue;
    sent += peer->parcel.sent;
    received += peer->parcel.received;
  }
  YOKE_TRY(reserve(courier, &courier->outgoing, sent));
  YOKE_TRY(reserve(courier, &courier->incoming, received));
  return cross(courier, YOKE_DOWNLOAD, courier->outgoing.address);
}

void yoke_staging_route(yoke_courier *courier) {
  size_t sent = 0, received = 0;
  for (int rank = 0; rank < courier->comm->size; rank++) {
    const yoke_peer *peer = &courier->peers[rank];
    if (yoke_courier_is_direct(courier, peer)) continue;
    yoke_route *route = &courier->comm->routes[rank];
    *route = peer->parcel;
    if (!courier->stages) continue;
    if (route->sent) route->from = courier->outgoing.address + sent;
    if (route->received) route->to = courier->incoming.address + received;
    sent += route->sent;
    received += route->received;
  }
}

yoke_status yoke_staging_collect(yoke_courier *courier) {
  return courier->stages ? cross(courier, YOKE_UPLOAD, courier->incoming.address) : YOKE_OK;
}

void yoke_staging_release(yoke_courier *courier) {
  release(courier->comm->session, &courier->outgoing);
  release(courier->comm->session, &courier->incoming);
}
