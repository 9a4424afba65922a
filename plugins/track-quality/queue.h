// Numbered rows on the host, which are added at the end and dropped from the front.
#ifndef QUALITY_QUEUE_H
#define QUALITY_QUEUE_H

#include <yoke/yoke.h>

typedef struct queue {
  yoke_stage *stage;
  size_t row_bytes;
  char *rows; // starts with row `stored`, and has room for `room`
  int64_t stored, room;
  int64_t first, end; // the rows that are held; raise `first` to drop some
} queue;

static inline void *queue_row(const queue *self, int64_t row) {
  return self->rows + (size_t)(row - self->stored) * self->row_bytes;
}

yoke_status queue_add(queue *self, const void *rows, int64_t count);
// Collective. Adds all ranks' rows of the buffer to the first rank's queue.
yoke_status queue_gather(yoke_stage *stage, queue *self, yoke_buffer *buffer);
// The same, into a queue that starts anew from row 0.
yoke_status queue_refill(yoke_stage *stage, queue *self, yoke_buffer *buffer);

// Numbers of one type within a row. A list of them ends with a NULL name.
typedef struct queue_field {
  const char *name;
  yoke_type type;
  int width;
  size_t offset;
} queue_field;

// Collective. Saves or restores the first rank's queue, as the group `name`.
yoke_status queue_keep(queue *self, const queue_field *fields, yoke_checkpoint *checkpoint,
                       const char *name);

#endif
