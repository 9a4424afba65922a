#include "queue.h"

#include <string.h>

// Half of the room is left free, so that each row is moved only a few times.
static yoke_status make_room(queue *self, int64_t count) {
  const int64_t held = self->end - self->first, needed = 2 * (held + count);
  if (held) memmove(self->rows, queue_row(self, self->first), (size_t)held * self->row_bytes);
  self->stored = self->first;
  if (needed <= self->room) return YOKE_OK;
  char *rows = realloc(self->rows, (size_t)needed * self->row_bytes);
  if (!rows)
    return yoke_stage_fail(self->stage, YOKE_FAILED, "%s: out of host memory for the truth",
                           yoke_stage_name(self->stage));
  self->rows = rows;
  self->room = needed;
  return YOKE_OK;
}

yoke_status queue_add(queue *self, const void *rows, int64_t count) {
  if (!count) return YOKE_OK;
  if (self->end + count - self->stored > self->room) YOKE_TRY(make_room(self, count));
  memcpy(queue_row(self, self->end), rows, (size_t)count * self->row_bytes);
  self->end += count;
  return YOKE_OK;
}

static yoke_status sink(void *context, const void *rows, int64_t count) {
  return queue_add(context, rows, count);
}

yoke_status queue_gather(yoke_stage *stage, queue *self, yoke_buffer *buffer) {
  self->stage = stage;
  self->row_bytes = yoke_buffer_row_bytes(buffer);
  int64_t count;
  YOKE_TRY(yoke_buffer_settle(buffer, &count));
  const void *rows = yoke_buffer_host_rows(buffer, YOKE_READ, 0, count);
  if (!rows) return YOKE_FAILED;
  return yoke_comm_funnel(yoke_stage_comm(stage), self->row_bytes, rows, count, sink, self);
}

yoke_status queue_refill(yoke_stage *stage, queue *self, yoke_buffer *buffer) {
  self->stored = self->first = self->end = 0;
  return queue_gather(stage, self, buffer);
}

static yoke_status keep_field(const queue *self, const queue_field *field, int64_t count,
                              yoke_checkpoint *checkpoint) {
  const size_t bytes = field->width * yoke_type_size(field->type);
  char *column = yoke_stage_allocate(self->stage, count, bytes);
  if (!column) return YOKE_FAILED;
  const bool restores = yoke_checkpoint_restores(checkpoint);
  const int64_t held = self->end - self->first;
  for (int64_t k = 0; k < held && !restores; k++)
    memcpy(column + k * bytes, (char *)queue_row(self, self->first + k) + field->offset, bytes);
  const yoke_status status =
      yoke_checkpoint_values(checkpoint, field->name, field->type, column, count * field->width);
  for (int64_t k = 0; k < held && restores; k++)
    memcpy((char *)queue_row(self, self->first + k) + field->offset, column + k * bytes, bytes);
  free(column);
  return status;
}

yoke_status queue_keep(queue *self, const queue_field *fields, yoke_checkpoint *checkpoint,
                       const char *name) {
  yoke_comm *comm = yoke_stage_comm(self->stage);
  int64_t span[] = {self->first, self->end};
  YOKE_TRY(yoke_comm_broadcast(comm, 0, span, sizeof span));
  YOKE_TRY(yoke_checkpoint_group(checkpoint, name, &checkpoint));
  YOKE_TRY(YOKE_KEEP(checkpoint, "span", YOKE_INT64, span));
  if (yoke_checkpoint_restores(checkpoint) && yoke_comm_rank(comm) == 0) {
    self->first = self->end = span[0];
    YOKE_TRY(make_room(self, span[1] - span[0]));
    self->end = span[1];
  }
  for (; fields->name; fields++) YOKE_TRY(keep_field(self, fields, span[1] - span[0], checkpoint));
  return YOKE_OK;
}
