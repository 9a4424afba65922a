// Exchanges between devices: what all transports have in common.
#include "comm/courier.h"

yoke_status yoke_courier_wait(yoke_courier *courier) {
  yoke_session *session = courier->comm->session;
  const double start = yoke_timers_now(session->timers);
  const yoke_status status = session->backend->queue_wait(session->device, courier->queue);
  yoke_timers_charge(session->timers, YOKE_COST_DEVICE_WAIT, start, 0);
  return status;
}

static size_t parcel_of(size_t whole, size_t done) {
  if (whole <= done) return 0;
  return whole - done < YOKE_PARCEL_BYTES ? whole - done : YOKE_PARCEL_BYTES;
}

// Cuts the round that starts at byte `done` of each route. False if nothing is left.
static bool cut_parcels(yoke_courier *courier, size_t done) {
  bool any = false;
  for (yoke_peer *peer = courier->peers; peer < courier->peers + courier->comm->size; peer++) {
    yoke_route *parcel = &peer->parcel;
    *parcel = (yoke_route){.sent = parcel_of(peer->whole.sent, done),
                           .received = parcel_of(peer->whole.received, done)};
    if (parcel->sent) parcel->from = peer->whole.from + done;
    if (parcel->received) parcel->to = peer->whole.to + done;
    any |= parcel->sent || parcel->received;
  }
  return any;
}

static yoke_status dispatch(yoke_courier *courier) {
  YOKE_TRY(yoke_direct_dispatch(courier));
  return yoke_staging_dispatch(courier);
}

// MPI knows no streams. The first wait is for the work that packs the outbox or still reads the
// inbox, and for the uploads that read the pinned mailbox of the round before.
static yoke_status deliver(yoke_courier *courier) {
  yoke_comm *comm = courier->comm;
  YOKE_TRY(yoke_courier_wait(courier));
  uint64_t bytes = 0;
  for (int rank = 0; rank < comm->size; rank++) bytes += courier->peers[rank].parcel.sent;
  yoke_staging_route(courier);
  yoke_direct_route(courier);
  YOKE_TRY(yoke_comm_travel(comm, bytes));
  YOKE_TRY(yoke_direct_collect(courier));
  return yoke_staging_collect(courier);
}

static yoke_status deliver_all(yoke_courier *courier) {
  YOKE_TRY(deliver(courier));
  for (size_t done = YOKE_PARCEL_BYTES; cut_parcels(courier, done); done += YOKE_PARCEL_BYTES) {
    YOKE_TRY(dispatch(courier));
    YOKE_TRY(deliver(courier));
  }
  return YOKE_OK;
}

// Makes the later work of one queue wait for the work that another has now.
static yoke_status hand_over(const yoke_session *session, yoke_queue *from, yoke_event *event,
                             yoke_queue *to) {
  YOKE_TRY(session->backend->event_record(session->device, event, from));
  return session->backend->queue_follow(session->device, to, event);
}

static yoke_status send_off(yoke_courier *courier, const int64_t *sent, const int64_t *received,
                            yoke_stream *stream) {
  yoke_comm *comm = courier->comm;
  YOKE_TRY(yoke_claim_prepare(&courier->outbox, stream));
  YOKE_TRY(yoke_claim_prepare(&courier->inbox, stream));
  YOKE_TRY(yoke_claim_suspend(&courier->inbox));
  courier->outbox_address = yoke_claim_address(&courier->outbox);
  courier->inbox_address = yoke_claim_address(&courier->inbox);
  yoke_comm_plan_routes(comm, courier->outbox.buffer->row_bytes, courier->outbox_address, sent,
                        yoke_claim_address(&courier->inbox), received);
  for (int rank = 0; rank < comm->size; rank++) courier->peers[rank].whole = comm->routes[rank];
  cut_parcels(courier, 0);
  YOKE_TRY(hand_over(comm->session, stream->queue, courier->packed, courier->queue));
  YOKE_TRY(dispatch(courier));
  courier->stream = stream;
  return YOKE_OK;
}

static yoke_status check_exchange(yoke_comm *comm, const yoke_buffer *outbox,
                                  const yoke_buffer *inbox) {
  yoke_error *error = &comm->session->error;
  YOKE_TRY(yoke_memory_forbid_recording(comm->session->memory, "exchange rows"));
  if (comm->is_exchanging)
    return yoke_fail(error, YOKE_FAILED, "an exchange of '%s' begins before the last has ended",
                     outbox->spec.name);
  if (outbox->row_bytes == inbox->row_bytes) return YOKE_OK;
  return yoke_fail(error, YOKE_FAILED,
                   "cannot exchange the %zu-byte rows of '%s' into the %zu-byte rows of '%s'",
                   outbox->row_bytes, outbox->spec.name, inbox->row_bytes, inbox->spec.name);
}

static int64_t rows_of(yoke_box_layout box) { return box.below + box.own + box.above; }

static yoke_status copy_own(yoke_buffer *to, int64_t to_first, yoke_buffer *from,
                            int64_t from_first, int64_t rows, yoke_stream *stream) {
  if (!rows) return YOKE_OK;
  return stream ? yoke_buffer_transfer(to, YOKE_DEVICE, to_first, from, from_first, rows, stream)
                : yoke_buffer_copy(to, to_first, from, from_first, rows);
}

yoke_status yoke_comm_exchange_begin(yoke_comm *comm, yoke_buffer *outbox, const int64_t *sent,
                                     yoke_buffer *inbox, int64_t first, const int64_t *received,
                                     yoke_stream *stream) {
  YOKE_TRY(check_exchange(comm, outbox, inbox));
  yoke_box_layout out, in;
  YOKE_TRY(yoke_comm_lay_out(comm, sent, received, &out, &in));
  if (rows_of(out) + rows_of(in) > out.own + in.own) {
    yoke_courier *courier = comm->courier;
    YOKE_TRY(yoke_claim_make(outbox, YOKE_READ, 0, rows_of(out), &courier->outbox));
    YOKE_TRY(yoke_claim_make(inbox, YOKE_WRITE, first, rows_of(in), &courier->inbox));
    YOKE_TRY(send_off(courier, sent, received, yoke_memory_stream(comm->session->memory, stream)));
  }
  YOKE_TRY(copy_own(inbox, first + in.below, outbox, out.below, out.own, stream));
  comm->is_exchanging = true;
  return YOKE_OK;
}

static yoke_status check_unmoved(const yoke_claim *claim, const void *address) {
  if (claim->span.end <= yoke_buffer_all_rows(claim->buffer) &&
      yoke_claim_address(claim) == address)
    return YOKE_OK;
  return yoke_buffer_fail(claim->buffer, "was resized or swapped during an exchange");
}

yoke_status yoke_comm_exchange_end(yoke_comm *comm) {
  yoke_courier *courier = comm->courier;
  if (!comm->is_exchanging)
    return yoke_fail(&comm->session->error, YOKE_FAILED, "an exchange ends that has not begun");
  YOKE_TRY(yoke_memory_forbid_recording(comm->session->memory, "exchange rows"));
  comm->is_exchanging = false;
  yoke_stream *stream = courier ? courier->stream : NULL;
  if (!stream) return YOKE_OK;
  courier->stream = NULL;

  YOKE_TRY(check_unmoved(&courier->outbox, courier->outbox_address));
  YOKE_TRY(check_unmoved(&courier->inbox, courier->inbox_address));
  YOKE_TRY(deliver_all(courier));
  YOKE_TRY(hand_over(comm->session, courier->queue, courier->arrived, stream->queue));
  yoke_stream_draw_ticket(stream);
  yoke_claim_note(&courier->inbox, stream);
  return yoke_claim_fulfil(&courier->inbox);
}

yoke_status yoke_comm_exchange(yoke_comm *comm, yoke_buffer *outbox, const int64_t *sent,
                               yoke_buffer *inbox, int64_t first, const int64_t *received) {
  YOKE_TRY(yoke_comm_exchange_begin(comm, outbox, sent, inbox, first, received, NULL));
  return yoke_comm_exchange_end(comm);
}
