#include "memory/recording.h"
#include "timing/timers.h"

static yoke_status blame(const yoke_work *work, yoke_session *session, yoke_status status) {
  return yoke_fail(&session->error, status, "%s: %s", work->name, session->error.message);
}

static bool clash(const yoke_claim *a, const yoke_claim *b) {
  if (a->buffer != b->buffer || !((a->access | b->access) & YOKE_WRITE)) return false;
  const int64_t first = a->span.first > b->span.first ? a->span.first : b->span.first;
  return first < a->span.end && first < b->span.end;
}

static yoke_status bind_rows(yoke_binding *binding, const yoke_argument *argument,
                             yoke_parameter *parameter) {
  yoke_buffer *buffer = argument->buffer;
  yoke_claim *claim = &binding->claims[binding->claim_count++];
  YOKE_TRY(yoke_claim_make(buffer, argument->access, argument->first, argument->rows, claim));
  for (const yoke_claim *earlier = binding->claims; earlier < claim; earlier++)
    if (clash(earlier, claim))
      return yoke_buffer_fail(buffer, "is passed twice with rows in common, and written");
  *parameter =
      (yoke_parameter){.address = yoke_claim_address(claim),
                       .bytes = (size_t)(claim->span.end - claim->span.first) * buffer->row_bytes,
                       .access = claim->access,
                       .type = buffer->spec.type,
                       .name = buffer->spec.name};
  return YOKE_OK;
}

yoke_status yoke_work_bind(const yoke_work *work, yoke_session *session, yoke_binding *binding) {
  binding->work = work;
  binding->claim_count = 0;
  for (int k = 0; k < work->count; k++) {
    const yoke_argument *argument = &work->arguments[k];
    if (argument->buffer) {
      const yoke_status status = bind_rows(binding, argument, &binding->parameters[k]);
      if (status != YOKE_OK) return blame(work, session, status);
    } else if (argument->value) {
      binding->parameters[k] = (yoke_parameter){.value = argument->value,
                                                .bytes = argument->value_bytes,
                                                .access = YOKE_READ,
                                                .type = argument->value_type};
    } else {
      return yoke_fail(&session->error, YOKE_FAILED,
                       "%s: argument %d is neither a buffer nor a value", work->name, k + 1);
    }
  }
  return YOKE_OK;
}

yoke_status yoke_binding_prepare(const yoke_binding *binding, yoke_stream *stream) {
  if (binding->work->empty) return YOKE_OK;
  const yoke_ticket before = stream->latest;
  for (int k = 0; k < binding->claim_count; k++) {
    const yoke_status status = yoke_claim_prepare(&binding->claims[k], stream);
    if (status != YOKE_OK) return blame(binding->work, stream->session, status);
  }
  // After uploads, so that the host can refill their mirrors while the work runs.
  return stream->latest == before ? YOKE_OK : yoke_stream_mark(stream);
}

yoke_status yoke_binding_enqueue(const yoke_binding *binding, yoke_stream *stream) {
  const yoke_work *work = binding->work;
  if (work->empty) return YOKE_OK;
  yoke_launch launch = work->launch;
  launch.parameters = binding->parameters;
  launch.parameter_count = work->count;
  return work->enqueue(stream->session->device, stream->session->backend, stream->queue, &launch);
}

yoke_status yoke_binding_fulfil(const yoke_binding *binding) {
  for (const yoke_claim *claim = binding->claims; claim < binding->claims + binding->claim_count;
       claim++)
    if (claim->access & YOKE_WRITE)
      YOKE_TRY(binding->work->empty ? yoke_claim_waive(claim) : yoke_claim_fulfil(claim));
  return YOKE_OK;
}

void yoke_binding_note(const yoke_binding *binding, const yoke_stream *stream) {
  if (binding->work->empty) return;
  for (int k = 0; k < binding->claim_count; k++) yoke_claim_note(&binding->claims[k], stream);
}

yoke_status yoke_binding_conclude(const yoke_binding *binding, yoke_stream *stream) {
  if (!binding->work->empty) yoke_stream_draw_ticket(stream);
  yoke_binding_note(binding, stream);
  YOKE_TRY(yoke_binding_fulfil(binding));
  // Another stream that needs this work should not have to wait for what is queued behind it.
  return stream->session->memory->stream_slots > 1 ? yoke_stream_mark(stream) : YOKE_OK;
}

yoke_status yoke_work_submit(const yoke_work *work, yoke_stream *stream) {
  yoke_memory *memory = stream->session->memory;
  yoke_binding binding;
  YOKE_TRY(yoke_work_bind(work, stream->session, &binding));
  if (stream->slot) YOKE_TRY(yoke_memory_forbid_recording(memory, "use a second stream"));
  if (memory->open_recording) return yoke_recording_add(memory->open_recording, work);

  YOKE_TRY(yoke_binding_prepare(&binding, stream));
  if (!work->empty) yoke_timers_begin_work(stream->session->timers, work->name, stream->queue);
  const yoke_status status = yoke_binding_enqueue(&binding, stream);
  yoke_timers_end_work(stream->session->timers);
  return status == YOKE_OK ? yoke_binding_conclude(&binding, stream) : status;
}
