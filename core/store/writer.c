#include "store/writer.h"

#include <errno.h>
#include <pthread.h>
#include <time.h>

// The thread takes the whole queue at once: when it holds BATCH_BYTES, or else a while after its
// first task. So a caller with many small frames wakes nobody, and they share one flush.
enum { QUEUE_BYTES = 128 << 20, BATCH_BYTES = 1 << 20, LINGER_NANOSECONDS = 100000000 };

typedef struct queued {
  yoke_task task;
  struct queued *next;
  char copies[];
} queued;

struct yoke_writer {
  pthread_t thread;
  pthread_mutex_t lock;
  pthread_cond_t changed;
  pthread_mutex_t library; // held by whichever thread calls HDF5

  // Under the lock.
  queued *first, *last, *last_commit;
  size_t queued_bytes;
  bool stopping, out_of_memory, failed;

  // The thread's own. Once `failed` is set, the archive's reason does not change.
  yoke_archive *archive;
  yoke_series *all_series;
  size_t unflushed_bytes;
};

static void flush(yoke_writer *writer) {
  yoke_archive *archive = writer->archive;
  for (yoke_series *series = writer->all_series; series; series = series->next)
    yoke_series_drain(archive, series);
  if (archive->failed || H5Fflush(archive->file, H5F_SCOPE_LOCAL) < 0) return;
  for (yoke_series *series = writer->all_series; series; series = series->next)
    series->flushed_rows = series->rows;
  writer->unflushed_bytes = 0;
}

static void add_object(yoke_writer *writer, const yoke_task *task) {
  yoke_archive *archive = writer->archive;
  if (!yoke_archive_reserve(archive, task->values.bytes)) return;
  if (task->kind == YOKE_TASK_ATTRIBUTE)
    yoke_entry_attribute(archive, task->path, task->name, &task->values);
  if (task->kind == YOKE_TASK_DATASET) yoke_entry_dataset(archive, task->path, &task->values);
  if (task->kind == YOKE_TASK_LINK) yoke_entry_link(archive, task->path, task->name);
  if (task->kind == YOKE_TASK_SERIES) {
    yoke_series_create(archive, task->series, task->path);
    task->series->next = writer->all_series;
    writer->all_series = task->series;
  }
  const size_t length = strlen(archive->reason);
  if (archive->failed)
    snprintf(archive->reason + length, sizeof archive->reason - length, " (%s)", task->path);
}

static void perform(yoke_writer *writer, const yoke_task *task, bool is_last_commit) {
  writer->unflushed_bytes += task->values.bytes;
  if (task->kind == YOKE_TASK_ROWS)
    yoke_series_append(writer->archive, task->series, task->values.data, task->values.count);
  else if (task->kind != YOKE_TASK_COMMIT)
    add_object(writer, task);
  else if (is_last_commit || writer->unflushed_bytes >= BATCH_BYTES)
    flush(writer);
}

// Where HDF5 is not thread-safe, all threads share one error handler, so it is set at every turn.
static void take_turn(yoke_writer *writer) {
  pthread_mutex_lock(&writer->library);
  yoke_archive_watch(writer->archive);
}

static void end_turn(yoke_writer *writer) { pthread_mutex_unlock(&writer->library); }

static void perform_batch(yoke_writer *writer, queued *first, const queued *last_commit) {
  while (first) {
    queued *item = first;
    first = item->next;
    take_turn(writer);
    if (!writer->archive->failed) perform(writer, &item->task, item == last_commit);
    end_turn(writer);
    free(item);
  }
}

static void await_batch(yoke_writer *writer) {
  while (!writer->first && !writer->stopping) pthread_cond_wait(&writer->changed, &writer->lock);
  struct timespec deadline;
  clock_gettime(CLOCK_MONOTONIC, &deadline);
  deadline.tv_nsec += LINGER_NANOSECONDS;
  deadline.tv_sec += deadline.tv_nsec / 1000000000;
  deadline.tv_nsec %= 1000000000;
  while (!writer->stopping && writer->queued_bytes < BATCH_BYTES)
    if (pthread_cond_clockwait(&writer->changed, &writer->lock, CLOCK_MONOTONIC, &deadline)) break;
}

static void *work(void *context) {
  yoke_writer *writer = context;
  for (bool stopping = false; !stopping;) {
    pthread_mutex_lock(&writer->lock);
    writer->failed = writer->archive->failed;
    await_batch(writer);
    queued *first = writer->first, *last_commit = writer->last_commit;
    writer->first = writer->last = writer->last_commit = NULL;
    writer->queued_bytes = 0;
    stopping = writer->stopping;
    if (writer->out_of_memory) yoke_archive_fail(writer->archive, ENOMEM);
    pthread_cond_broadcast(&writer->changed);
    pthread_mutex_unlock(&writer->lock);
    perform_batch(writer, first, last_commit);
  }
  take_turn(writer);
  flush(writer);
  for (yoke_series *series = writer->all_series; series && writer->archive->failed;
       series = series->next)
    yoke_series_revert(series);
  end_turn(writer);
  return NULL;
}

yoke_writer *yoke_writer_start(yoke_archive *archive) {
  yoke_writer *writer = malloc(sizeof *writer);
  int problem = ENOMEM;
  if (writer) {
    *writer = (yoke_writer){.lock = PTHREAD_MUTEX_INITIALIZER,
                            .changed = PTHREAD_COND_INITIALIZER,
                            .library = PTHREAD_MUTEX_INITIALIZER,
                            .archive = archive};
    problem = pthread_create(&writer->thread, NULL, work, writer);
  }
  if (!problem) return writer;
  yoke_archive_fail(archive, problem);
  free(writer);
  return NULL;
}

static const void *keep(char **to, const void *from, size_t bytes) {
  if (!bytes) return NULL;
  *to += bytes;
  return memcpy(*to - bytes, from, bytes);
}

static queued *copy_task(const yoke_task *task) {
  const size_t path_bytes = task->path ? strlen(task->path) + 1 : 0;
  const size_t name_bytes = task->name ? strlen(task->name) + 1 : 0;
  queued *item = malloc(sizeof *item + task->values.bytes + path_bytes + name_bytes);
  if (!item) return NULL;
  *item = (queued){.task = *task};
  char *free_space = item->copies;
  item->task.values.data = keep(&free_space, task->values.data, task->values.bytes);
  item->task.path = keep(&free_space, task->path, path_bytes);
  item->task.name = keep(&free_space, task->name, name_bytes);
  return item;
}

void yoke_writer_submit(yoke_writer *writer, const yoke_task *task) {
  queued *item = copy_task(task);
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

const char *yoke_writer_failure(yoke_writer *writer) {
  pthread_mutex_lock(&writer->lock);
  const bool failed = writer->failed;
  pthread_mutex_unlock(&writer->lock);
  return failed ? writer->archive->reason : NULL;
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
