// The thread that writes the file, on the first rank, and the bounded queue that feeds it.
#ifndef YOKE_STORE_WRITER_H
#define YOKE_STORE_WRITER_H

#include "store/entries.h"
#include "store/series.h"

typedef enum yoke_task_kind {
  YOKE_TASK_ATTRIBUTE, // path, name, values
  YOKE_TASK_DATASET,   // path, values
  YOKE_TASK_LINK,      // path, and the target as name
  YOKE_TASK_SERIES,    // path, series
  YOKE_TASK_ROWS,      // series, values
  YOKE_TASK_COMMIT
} yoke_task_kind;

typedef struct yoke_task {
  yoke_task_kind kind;
  const char *path, *name;
  yoke_values values;
  yoke_series *series; // not copied; only the writer may touch it until it is stopped
} yoke_task;

typedef struct yoke_writer yoke_writer;

// The archive is the writer's until `stop`. NULL, with the archive failed, if there is no thread.
yoke_writer *yoke_writer_start(yoke_archive *archive);
// Copies the task, and waits only while the queue is full. After a failure, tasks are dropped.
void yoke_writer_submit(yoke_writer *writer, const yoke_task *task);
// Why writing has failed, or NULL. Does not wait for queued tasks.
const char *yoke_writer_failure(yoke_writer *writer);
// Between these the thread makes no call to HDF5, so the caller may. Submit nothing meanwhile.
void yoke_writer_pause(yoke_writer *writer);
void yoke_writer_resume(yoke_writer *writer);
// Does all that is queued and frees the writer. After a failure, series end at their last flush.
void yoke_writer_stop(yoke_writer *writer);

#endif
