// One thing to put into the output.
#ifndef YOKE_STORE_TASK_H
#define YOKE_STORE_TASK_H

#include "store/entries.h"
#include "store/series.h"

// Segments keep these numbers.
typedef enum yoke_task_kind {
  YOKE_TASK_ATTRIBUTE, // path, name, values
  YOKE_TASK_DATASET,   // path, values
  YOKE_TASK_LINK,      // path, and the target as name
  YOKE_TASK_SERIES,    // path, a yoke_series_shape as values, and where to leave the series
  YOKE_TASK_ROWS,      // series, values
  YOKE_TASK_COMMIT
} yoke_task_kind;

typedef struct yoke_task {
  yoke_task_kind kind;
  const char *path, *name;
  yoke_values values;
  yoke_series **series;   // a place that only the writer may touch
  struct yoke_task *next; // in the queue
} yoke_task;

// The task with all its texts and values, in one block to free. NULL where memory runs out.
yoke_task *yoke_task_copy(const yoke_task *task);

#endif
