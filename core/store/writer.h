// The thread that writes the file, on the first rank, and the bounded queue that feeds it.
#ifndef YOKE_STORE_WRITER_H
#define YOKE_STORE_WRITER_H

#include "store/results.h"

typedef struct yoke_writer yoke_writer;

// The results are the writer's until `stop`. NULL, with their archive failed, if there is no
// thread.
yoke_writer *yoke_writer_start(yoke_results *results);
// Copies the task, and waits only while the queue is full. After a failure, tasks are dropped.
void yoke_writer_submit(yoke_writer *writer, const yoke_task *task);
// Does not wait for queued tasks. If so, anyone may read the failure in the results.
bool yoke_writer_has_failed(yoke_writer *writer);
// Waits until all that is queued is done.
void yoke_writer_drain(yoke_writer *writer);
// Between these the thread leaves HDF5 and the results to the caller. Submit nothing meanwhile.
void yoke_writer_pause(yoke_writer *writer);
void yoke_writer_resume(yoke_writer *writer);
// Does all that is queued and frees the writer.
void yoke_writer_stop(yoke_writer *writer);

#endif
