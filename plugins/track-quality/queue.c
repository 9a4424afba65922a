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
