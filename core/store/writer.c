#include "store/writer.h"

#include <errno.h>
#include <pthread.h>
#include <time.h>

// The thread takes the whole queue at once: when it holds BATCH_BYTES, or else a while after its
// first task. So a caller with many small frames wakes nobody, and they share one flush.
enum { QUEUE_BYTES = 128 << 20, BATCH_BYTES = 1 << 20, LINGER_NANOSECONDS = 100000000 };

struct yoke_writer {
  pthread_t thread;
  pthread_mutex_t lock;
  pthread_cond_t changed;
  pthread_mutex_t library; // held by whichever thread calls HDF5 or uses the results

  // Under the lock. Once `failed` is set, the archive's reason does not change.
  yoke_task *first, *last, *last_commit;
  size_t queued_bytes;
  bool is_busy, is_awaited, stopping, out_of_memory, failed;

  // The thread's own.
  yoke_results *results;
  size_t unflushed_bytes;
  bool owes_view;
};

// Where HDF5 is not thread-safe, all threads share one error handler, so it is set at every turn.
static void take_turn(yoke_writer *writer) {
  pthread_mutex_lock(&writer->library);
  yoke_archive_watch(&writer->results->archive);
}

static void end_turn(yoke_writer *writer) { pthread_mutex_unlock(&writer->library); }

static void perform(yoke_writer *writer, const yoke_task *task, bool is_last_commit) {
  writer->unflushed_bytes += task->values.bytes;
  if (task->kind == YOKE_TASK_COMMIT) {
    if (!is_last_commit && writer->unflushed_bytes < BATCH_BYTES) return;
    writer->unflushed_bytes = 0;
  }
  take_turn(writer);
  yoke_results_perform(writer->results, task);
  end_turn(writer);
}

// Returns whether writing has failed.
static bool perform_batch(yoke_writer *writer, yoke_task *first, const yoke_task *last_commit,
                          bool lacks_tasks) {
  yoke_results *results = writer->results;
  take_turn(writer);
  if (lacks_tasks) yoke_archive_fail(&results->archive, ENOMEM);
  end_turn(writer);
  while (first) {
    yoke_task *task = first;
    first = task->next;
    perform(writer, task, task == last_commit);
    free(task);
  }
  take_turn(writer);
  yoke_results_refresh(results);
  const bool failed = results->archive.failed;
  writer->owes_view = results->view_is_stale && !failed;
  end_turn(writer);
  return failed;
}

static void await_batch(yoke_writer *writer) {
  while (!writer->first && !writer->stopping && !writer->owes_view)
    pthread_cond_wait(&writer->changed, &writer->lock);
  struct timespec deadline;
  clock_gettime(CLOCK_MONOTONIC, &deadline);
  deadline.tv_nsec += LINGER_NANOSECONDS;
  deadline.tv_sec += deadline.tv_nsec / 1000000000;
  deadline.tv_nsec %= 1000000000;
  while (!writer->stopping && !(writer->is_awaited && writer->first) &&
         writer->queued_bytes < BATCH_BYTES)
    if (pthread_cond_timedwait(&writer->changed, &writer->lock, &deadline)) break;
}

static void *work(void *context) {
  yoke_writer *writer = context;
  pthread_mutex_lock(&writer->lock);
  for (bool stopping = false; !stopping;) {
    await_batch(writer);
    yoke_task *first = writer->first, *last_commit = writer->last_commit;
    const bool lacks_tasks = writer->out_of_memory;
    writer->first = writer->last = writer->last_commit = NULL;
    writer->queued_bytes = 0;
    writer->is_busy = true;
    stopping = writer->stopping;
    pthread_cond_broadcast(&writer->changed);
    pthread_mutex_unlock(&writer->lock);
    const bool failed = perform_batch(writer, first, last_commit, lacks_tasks);
    pthread_mutex_lock(&writer->lock);
    writer->failed = failed;
    writer->is_busy = false;
    pthread_cond_broadcast(&writer->changed);
  }
  pthread_mutex_unlock(&writer->lock);
  return NULL;
}

yoke_writer *yoke_writer_start(yoke_results *results) {
  yoke_writer *writer = malloc(sizeof *writer);
  int problem = ENOMEM;
  if (writer) {
    *writer = (yoke_writer){.lock = PTHREAD_MUTEX_INITIALIZER,
                            .library = PTHREAD_MUTEX_INITIALIZER,
                            .results = results};
    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(&writer->changed, &monotonic);
    problem = pthread_create(&writer->thread, NULL, work, writer);
  }
  if (!problem) return writer;
  yoke_archive_fail(&results->archive, problem);
  free(writer);
  return NULL;
}

void yoke_writer_submit(yoke_writer *writer, const yoke_task *task) {
  yoke_task *item = yoke_task_copy(task);
  pthread_mutex_lock(&writer->lock);
  while (writer->queued_bytes >= QUEUE_BYTES) pthread_cond_wait(&writer->changed, &writer->lock);
  if (item) {
    *(writer->last ? &writer->last->next : &writer->first) = item;
    writer->last = item;
    if (task->kind == YOKE_TASK_COMMIT) writer->last_commit = item;
    writer->queued_bytes += sizeof *item + task->values.bytes;
  } else {
    writer->out_of_memory = true;
  }
  if (writer->first == item || writer->queued_bytes >= BATCH_BYTES)
    pthread_cond_broadcast(&writer->changed);
  pthread_mutex_unlock(&writer->lock);
}

bool yoke_writer_has_failed(yoke_writer *writer) {
  pthread_mutex_lock(&writer->lock);
  const bool failed = writer->failed;
  pthread_mutex_unlock(&writer->lock);
  return failed;
}

void yoke_writer_drain(yoke_writer *writer) {
  pthread_mutex_lock(&writer->lock);
  writer->is_awaited = true;
  pthread_cond_broadcast(&writer->changed);
  while (writer->first || writer->is_busy) pthread_cond_wait(&writer->changed, &writer->lock);
  writer->is_awaited = false;
  const bool lacks_tasks = writer->out_of_memory;
  pthread_mutex_unlock(&writer->lock);
  take_turn(writer);
  if (lacks_tasks) yoke_archive_fail(&writer->results->archive, ENOMEM);
  end_turn(writer);
}

void yoke_writer_pause(yoke_writer *writer) { pthread_mutex_lock(&writer->library); }
void yoke_writer_resume(yoke_writer *writer) { pthread_mutex_unlock(&writer->library); }

void yoke_writer_stop(yoke_writer *writer) {
  pthread_mutex_lock(&writer->lock);
  writer->stopping = true;
  pthread_cond_broadcast(&writer->changed);
  pthread_mutex_unlock(&writer->lock);
  pthread_join(writer->thread, NULL);
  free(writer);
}
