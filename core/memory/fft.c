// Fourier transforms, by the back end's library. A plan belongs to a stage as its buffers do.
#include "base/spec.h"
#include "memory/work.h"

#include <inttypes.h>

static const double MOST_POINTS = 0x1p48;

struct yoke_fft {
  const yoke_services *services;
  yoke_owner *owner;
  yoke_transform transform;
  yoke_plan *plan;
  yoke_buffer *workspace; // every use writes it, so uses in different streams take turns
  yoke_fft *next;
};

typedef struct request {
  yoke_plan *plan;
  bool backward;
} request;

static yoke_status describe(yoke_error *error, const yoke_fft_spec *spec, yoke_transform *shape) {
  *shape = (yoke_transform){.type = spec->type,
                            .real = spec->real,
                            .dimensions = spec->dimensions ? spec->dimensions : 1,
                            .batch = spec->batch ? spec->batch : 1};
  if (shape->type != YOKE_FLOAT && shape->type != YOKE_DOUBLE)
    return yoke_fail(error, YOKE_FAILED, "a Fourier transform takes YOKE_FLOAT or YOKE_DOUBLE");
  if (shape->dimensions < 1 || shape->dimensions > 3 || shape->batch < 1)
    return yoke_fail(error, YOKE_FAILED,
                     "a Fourier transform has 1 to 3 dimensions and a positive batch");
  double points = (double)shape->batch;
  for (int axis = 0; axis < shape->dimensions; axis++) {
    if (spec->size[axis] < 2)
      return yoke_fail(error, YOKE_FAILED, "a Fourier transform needs 2 points along each axis");
    points *= (double)(shape->size[axis] = spec->size[axis]);
  }
  if (points <= MOST_POINTS) return YOKE_OK;
  return yoke_fail(error, YOKE_FAILED, "a Fourier transform of %g points is too large", points);
}

static yoke_status equip(yoke_stage *stage, yoke_fft *fft) {
  yoke_session *session = stage->session;
  size_t bytes = 0;
  YOKE_TRY(session->backend->plan_create(session->device, &fft->transform, &fft->plan, &bytes));
  return yoke_buffer_create(stage,
                            YOKE_SPEC(yoke_buffer_spec, .name = "FFT workspace", .type = YOKE_BYTE,
                                      .rows = bytes ? (int64_t)bytes : 1),
                            &fft->workspace);
}

yoke_status yoke_fft_create(yoke_stage *stage, const yoke_fft_spec *spec, yoke_fft **fft) {
  yoke_session *session = stage->session;
  YOKE_TRY(yoke_memory_forbid_recording(session->memory, "plan a Fourier transform"));
  yoke_fft_spec known;
  YOKE_SPEC_COPY(&known, spec);
  yoke_transform transform;
  YOKE_TRY(describe(&session->error, &known, &transform));
  yoke_owner *owner = yoke_memory_owner(stage);
  yoke_fft *made = owner ? yoke_allocate(&session->error, 1, sizeof *made) : NULL;
  if (!made) return YOKE_FAILED;
  *made = (yoke_fft){session->services, owner, transform, .next = owner->ffts};
  owner->ffts = made;
  const yoke_status status = equip(stage, made);
  if (status == YOKE_OK)
    *fft = made;
  else
    yoke_fft_destroy(made);
  return status;
}

void yoke_fft_destroy(yoke_fft *fft) {
  if (!fft) return;
  yoke_memory *memory = fft->owner->memory;
  yoke_session *session = memory->session;
  yoke_fft **link = &fft->owner->ffts;
  while (*link != fft) link = &(*link)->next;
  *link = fft->next;
  if (fft->workspace) {
    const yoke_error kept = session->error;
    (void)yoke_history_wait(&fft->workspace->contents.home.block->history, YOKE_WRITE, memory);
    session->error = kept;
    yoke_buffer_destroy(fft->workspace);
  }
  if (fft->plan) session->backend->plan_destroy(session->device, fft->plan);
  free(fft);
}

static yoke_status check_buffer(const yoke_fft *fft, const yoke_buffer *buffer, bool is_spectrum) {
  const yoke_transform *shape = &fft->transform;
  const int64_t needed = shape->batch * yoke_transform_points(shape, is_spectrum) *
                         (shape->real && !is_spectrum ? 1 : 2);
  if (buffer->spec.type != shape->type)
    return yoke_buffer_fail(buffer, "has another type than its Fourier transform");
  const int64_t held =
      yoke_buffer_rows(buffer) * (int64_t)(buffer->row_bytes / yoke_type_size(shape->type));
  if (held == needed) return YOKE_OK;
  return yoke_buffer_fail(
      buffer, "has %" PRId64 " elements, but its Fourier transform has %" PRId64, held, needed);
}

static yoke_status enqueue(yoke_device *device, const yoke_backend *backend, yoke_queue *queue,
                           const yoke_launch *launch) {
  const yoke_parameter *given = launch->parameters;
  const request *asked = given[0].value;
  const yoke_transform_call call = {asked->plan,      asked->backward,  given[1].address,
                                    given[2].address, given[3].address, given[1].bytes,
                                    given[2].bytes};
  return backend->transform(device, queue, &call);
}

static yoke_status submit(yoke_fft *fft, bool backward, yoke_buffer *from, yoke_buffer *to,
                          yoke_stream *stream) {
  yoke_memory *memory = fft->owner->memory;
  YOKE_TRY(yoke_memory_forbid_recording(memory, "make a Fourier transform"));
  YOKE_TRY(check_buffer(fft, from, backward));
  YOKE_TRY(check_buffer(fft, to, !backward));
  const request asked = {fft->plan, backward};
  const yoke_access access = backward && fft->transform.real ? YOKE_READ_WRITE : YOKE_READ;
  const yoke_argument arguments[] = {
      YOKE_VALUE(request, asked), YOKE_ROWS(from, access, 0, yoke_buffer_rows(from)),
      YOKE_ROWS(to, YOKE_WRITE, 0, yoke_buffer_rows(to)), YOKE_OUT(fft->workspace)};
  const yoke_work work = {.name = backward ? "yoke_fft_backward" : "yoke_fft_forward",
                          .enqueue = enqueue,
                          .arguments = arguments,
                          .count = YOKE_COUNT(arguments)};
  return yoke_work_submit(&work, yoke_memory_stream(memory, stream));
}

yoke_status yoke_fft_forward(yoke_fft *fft, yoke_buffer *values, yoke_buffer *spectrum,
                             yoke_stream *stream) {
  return submit(fft, false, values, spectrum, stream);
}

yoke_status yoke_fft_backward(yoke_fft *fft, yoke_buffer *spectrum, yoke_buffer *values,
                              yoke_stream *stream) {
  return submit(fft, true, spectrum, values, stream);
}
