#include "store/results.h"

#include "base/clock.h"
#include "store/assemble.h"
#include "store/journal.h"
#include "store/segments.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <sys/file.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

// Between two views: a least time, and a multiple of the time that one takes.
static const double view_seconds = 1, view_patience = 20;

yoke_status yoke_results_outcome(yoke_error *error, const yoke_results *results) {
  if (!results->archive.failed) return YOKE_OK;
  return yoke_fail(error, YOKE_FAILED, "cannot write %s: %s", results->output.path,
                   results->archive.reason);
}

static void write_view(yoke_results *results) {
  const double start = yoke_clock_seconds();
  yoke_assemble_view(&results->archive, results->output.path, &results->outline, results->sealed);
  results->view_is_stale = false;
  results->view_due =
      yoke_clock_seconds() + fmax(view_seconds, view_patience * (yoke_clock_seconds() - start));
}

void yoke_results_refresh(yoke_results *results) {
  if (results->view_is_stale && !results->archive.failed &&
      yoke_clock_seconds() >= results->view_due)
    write_view(results);
}

void yoke_results_prepare(yoke_results *results) {
  yoke_archive *archive = &results->archive;
  if (archive->failed || archive->file > 0) return;
  archive->is_shared = true; // a view shows no rows of a segment that it cannot open
  yoke_archive_create(archive, yoke_segment_path(results->output.path, results->sealed + 1).text);
}

static void add_object(yoke_results *results, const yoke_task *task) {
  yoke_archive *archive = &results->archive;
  yoke_item *item = yoke_outline_add(archive, &results->outline, task);
  if (item && task->series) *task->series = &item->series;
  if (item && !results->sealed && yoke_archive_reserve(archive, task->values.bytes)) {
    if (task->kind == YOKE_TASK_SERIES)
      yoke_series_open(archive, &item->series);
    else
      yoke_item_write(archive, item);
  }
  if (archive->failed) yoke_archive_explain(archive, task->path);
}

// A flush writes HDF5's records in no useful order. So the rows are flushed first, and only then
// the numbers that vouch for them.
static void commit(yoke_results *results, bool is_last) {
  yoke_archive *archive = &results->archive;
  results->view_is_stale = results->sealed > 0;
  if (archive->file <= 0) return;
  for (yoke_item *item = results->outline.first; item; item = item->next)
    if (is_last || !yoke_series_needs_whole_chunks(&item->series.shape))
      yoke_series_drain(archive, &item->series);
  if (!yoke_archive_flush(archive)) return;
  bool has_news = false;
  for (yoke_item *item = results->outline.first; item; item = item->next)
    has_news |= yoke_series_commit(archive, &item->series);
  if (has_news) yoke_archive_flush(archive);
  yoke_archive_reserve(archive, 0); // a flush may cut the file, and with it the reserve
}

void yoke_results_perform(yoke_results *results, const yoke_task *task) {
  if (task->kind == YOKE_TASK_ROWS) yoke_results_prepare(results);
  if (results->archive.failed) return;
  if (task->kind == YOKE_TASK_ROWS)
    yoke_series_append(&results->archive, *task->series, task->values.data, task->values.count);
  else if (task->kind == YOKE_TASK_COMMIT)
    commit(results, false);
  else
    add_object(results, task);
}

static yoke_task text_task(const char *path, const char *text) {
  return (yoke_task){.kind = YOKE_TASK_DATASET, .path = path, .values = yoke_one_text(text)};
}

// The lock tells other jobs that the output is being written, as HDF5's does for a single file.
static void hold_folder(yoke_results *results) {
  results->folder = open(yoke_segments_folder(results->output.path).text, O_RDONLY | O_CLOEXEC);
  if (results->folder < 0 || (flock(results->folder, LOCK_EX | LOCK_NB) && errno == EWOULDBLOCK))
    yoke_archive_fail(&results->archive, errno);
}

// With a second name where the file system allows, so that the first is never missing.
static void become_first_segment(yoke_results *results) {
  const char *output = results->output.path;
  const yoke_path first = yoke_segment_path(output, 1);
  yoke_output_confirm(&results->output);
  if (mkdir(yoke_segments_folder(output).text, 0777) && errno != EEXIST)
    yoke_archive_fail(&results->archive, errno);
  hold_folder(results);
  if (!results->archive.failed && link(output, first.text) && rename(output, first.text))
    yoke_archive_fail(&results->archive, errno);
}

void yoke_results_seal(yoke_results *results, yoke_seal *seal) {
  yoke_archive *archive = &results->archive;
  *seal = (yoke_seal){.segments = results->sealed + 1};
  if (getrandom(&seal->token, sizeof seal->token, 0) < 0) yoke_archive_fail(archive, errno);
  yoke_results_prepare(results);
  commit(results, true);
  if (!archive->failed) yoke_journal_write(archive, &results->outline, seal->token);
  if (archive->failed) return;
  yoke_archive_finish(archive);
  if (!archive->failed && !results->sealed) become_first_segment(results);
  if (archive->failed) return;

  results->sealed++;
  for (yoke_item *item = results->outline.first; item; item = item->next) {
    item->is_sealed = true;
    yoke_item_add_piece(archive, item, (yoke_piece){results->sealed, item->series.rows});
    yoke_series_close(&item->series);
  }
  yoke_archive_sync_folder(archive, yoke_segment_path(results->output.path, 1).text);
  if (!archive->failed) write_view(results);
}

static yoke_status start(yoke_error *error, const yoke_destination *destination,
                         yoke_results *results) {
  yoke_archive *archive = &results->archive;
  YOKE_TRY(yoke_output_take(error, destination, &results->output, &archive->descriptor));
  if (yoke_archive_reserve(archive, 0))
    yoke_archive_open(archive, results->output.path, YOKE_ARCHIVE_CREATE);
  const int32_t version = YOKE_FORMAT_VERSION;
  const yoke_task first[] = {{.kind = YOKE_TASK_ATTRIBUTE,
                              .path = "/",
                              .name = "format_version",
                              .values = {YOKE_INT32, 0, &version, sizeof version}},
                             text_task("/run/status", "running"),
                             {.kind = YOKE_TASK_COMMIT}};
  for (int k = 0; k < YOKE_COUNT(first); k++) yoke_results_perform(results, &first[k]);
  if (!archive->failed) return YOKE_OK;
  yoke_archive_finish(archive);
  yoke_output_withdraw(&results->output);
  return yoke_results_outcome(error, results);
}

static yoke_status read_segments(yoke_error *error, yoke_results *results, yoke_seal seal) {
  const char *output = results->output.path;
  uint64_t token = 0;
  for (int64_t number = 1; number <= seal.segments; number++) {
    yoke_archive segment = {0};
    yoke_archive_open(&segment, yoke_segment_path(output, number).text, YOKE_ARCHIVE_READ);
    if (!segment.failed) token = yoke_journal_read(&segment, number, &results->outline);
    yoke_archive_close(&segment);
    if (segment.failed)
      return yoke_fail(error, YOKE_BAD_INPUT, "cannot continue %s: cannot read %s: %s", output,
                       segment.path.text, segment.reason);
  }
  if (token == seal.token) return YOKE_OK;
  return yoke_fail(error, YOKE_BAD_INPUT,
                   "cannot continue %s: it was written by another run than the checkpoint", output);
}

// Later segments go only when the view has ceased to name them.
static yoke_status resume(yoke_error *error, const yoke_destination *destination,
                          yoke_results *results) {
  YOKE_TRY(yoke_destination_check(error, destination));
  snprintf(results->output.path, PATH_MAX, "%s", destination->output);
  hold_folder(results);
  YOKE_TRY(read_segments(error, results, destination->seal));
  results->sealed = destination->seal.segments;
  if (!results->archive.failed) write_view(results);
  YOKE_TRY(yoke_results_outcome(error, results));
  yoke_segments_remove(results->output.path, results->sealed);
  return YOKE_OK;
}

static void release(yoke_results *results) {
  yoke_archive_watch(NULL);
  yoke_outline_clear(&results->outline);
  if (results->folder >= 0) close(results->folder);
}

yoke_status yoke_results_open(yoke_error *error, const yoke_destination *destination,
                              yoke_results *results) {
  *results = (yoke_results){.archive.descriptor = -1, .folder = -1};
  const yoke_status status = destination->seal.segments ? resume(error, destination, results)
                                                        : start(error, destination, results);
  if (status != YOKE_OK) release(results);
  return status;
}

// The tasks that record it. Returns their number.
static int describe_end(const yoke_error *error, yoke_status status, yoke_task tasks[2]) {
  const char *word = status == YOKE_OK ? "complete" : status == YOKE_STOPPED ? "stopped" : "failed";
  tasks[0] = text_task("/run/status", word);
  if (status == YOKE_OK || status == YOKE_STOPPED) return 1;
  tasks[1] = text_task("/run/error", error->message);
  return 2;
}

// The status goes in after all else is closed and on disk, so it cannot claim too much. It takes
// the space that the archive still has in reserve.
static yoke_status end_single_file(yoke_error *error, yoke_results *results, yoke_status status) {
  yoke_archive *archive = &results->archive;
  yoke_task tasks[2];
  const int count = describe_end(error, status, tasks);
  yoke_archive_open(archive, results->output.path, YOKE_ARCHIVE_UPDATE);
  for (int k = 0; k < count && !archive->failed; k++)
    yoke_entry_dataset(archive, tasks[k].path, &tasks[k].values);
  yoke_archive_finish(archive);
  if (status == YOKE_OK) status = yoke_results_outcome(error, results);

  if (results->folder >= 0) yoke_segments_remove(results->output.path, 0); // of a failed first seal
  if (status != YOKE_OK && results->output.displaced[0])
    yoke_output_withdraw(&results->output);
  else
    yoke_output_confirm(&results->output);
  return status;
}

static void outline_end(const yoke_error *error, yoke_results *results, yoke_status status) {
  yoke_task tasks[2];
  const int count = describe_end(error, status, tasks);
  results->archive.failed = false;
  for (int k = 0; k < count; k++) add_object(results, &tasks[k]);
}

// A view that cannot be replaced goes on saying "running", and all that it shows is there.
static yoke_status end_segments(yoke_error *error, yoke_results *results, yoke_status status) {
  const char *output = results->output.path;
  yoke_archive *archive = &results->archive;
  yoke_archive_finish(archive);
  if (status == YOKE_OK) {
    outline_end(error, results, status);
    if (!archive->failed) yoke_assemble_whole(archive, output, &results->outline, results->sealed);
    if (!archive->failed) {
      yoke_segments_remove(output, 0);
      return YOKE_OK;
    }
    status = yoke_fail(error, YOKE_FAILED,
                       "cannot merge %s.segments into one file: %s; all results can be read "
                       "through %s; remove the cause, and restart",
                       output, archive->reason, output);
  }
  outline_end(error, results, status);
  if (!archive->failed) write_view(results);
  return status;
}

yoke_status yoke_results_close(yoke_error *error, yoke_results *results, yoke_status status) {
  yoke_archive *archive = &results->archive;
  yoke_archive_watch(archive);
  commit(results, true);
  for (yoke_item *item = results->outline.first; item && archive->failed; item = item->next)
    yoke_series_revert(archive, &item->series);
  yoke_archive_close(archive);
  if (archive->descriptor >= 0 && fsync(archive->descriptor)) yoke_archive_fail(archive, errno);
  if (status == YOKE_OK) status = yoke_results_outcome(error, results);
  status = results->sealed ? end_segments(error, results, status)
                           : end_single_file(error, results, status);
  release(results);
  return status;
}
