#include "store/export.h"

#include "store/digest.h"
#include "store/parallel.h"
#include "store/store.h"
#include "timing/timers.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

struct yoke_export {
  yoke_session *session;
  yoke_comm *comm;
  const char *path;
  bool writes;      // on the first rank
  bool keeps_parts; // how many rows each rank had
  bool gets_digest;
  int64_t collective_bytes;
  yoke_archive archive;
  yoke_series series; // the entry in hand
};

static double enter(yoke_export *file) {
  const double start = yoke_timers_now(file->session->timers);
  yoke_store_enter(file->session, &file->archive);
  return start;
}

static yoke_status leave(yoke_export *file, double start, yoke_status status) {
  yoke_session *session = file->session;
  yoke_store_leave(session);
  yoke_timers_charge(session->timers, YOKE_COST_IO, start, 0);
  if (status == YOKE_OK && file->archive.failed)
    status = yoke_fail(&session->error, YOKE_FAILED, "cannot write %s: %s", file->path,
                       file->archive.reason);
  return yoke_comm_agree(file->comm, status);
}

static yoke_status take_rows(void *context, const void *rows, int64_t count) {
  yoke_export *file = context;
  yoke_series_append(&file->archive, &file->series, rows, count);
  return YOKE_OK;
}

// A checkpoint has hundreds of small entries that the first rank alone holds. They need no message.
static yoke_status write_rows(yoke_export *file, const yoke_file_entry *entry) {
  if (!entry->partitioned && !file->writes) return YOKE_OK;
  const int64_t own = entry->count;
  int64_t rows = own;
  if (entry->partitioned) YOKE_TRY(yoke_comm_reduce(file->comm, YOKE_SUM, YOKE_INT64, &rows, 1));
  const int64_t row_bytes =
      (int64_t)yoke_type_size(entry->type) * (entry->width ? entry->width : 1);
  const bool is_collective = entry->partitioned && rows * row_bytes >= file->collective_bytes;
  if (is_collective) file->gets_digest = false; // one rank would have to read what all wrote
  yoke_series *series = &file->series;
  *series = (yoke_series){.shape = {.type = entry->type,
                                    .row_shape = {entry->width},
                                    .row_bytes = row_bytes,
                                    .block_rows = rows ? rows : 1,
                                    .flags = YOKE_SERIES_WHOLE | YOKE_SERIES_CHECKED |
                                             (is_collective ? YOKE_SERIES_COLLECTIVE : 0)},
                          .path = entry->path};
  yoke_archive *archive = file->writes ? &file->archive : NULL;
  if (archive && yoke_archive_reserve(archive, 0)) {
    const yoke_values unit = yoke_one_text(entry->unit ? entry->unit : "1");
    yoke_series_open(archive, series);
    yoke_entry_attribute(archive, entry->path, "units", &unit);
  }
  yoke_status status = YOKE_OK;
  if (is_collective)
    status = yoke_parallel_append(file->session, file->comm, archive, series, entry->rows, own);
  else if (entry->partitioned)
    status = yoke_comm_funnel(file->comm, row_bytes, entry->rows, own, take_rows, file);
  else if (own > 0)
    status = take_rows(file, entry->rows, own);
  if (archive) yoke_series_drain(archive, series);
  yoke_series_close(series);
  return status;
}

static yoke_status write_parts(yoke_export *file, const yoke_file_entry *entry) {
  yoke_path path;
  snprintf(path.text, sizeof path.text, YOKE_PARTS_GROUP "/%s", entry->path);
  return write_rows(file, &(yoke_file_entry){.path = path.text,
                                             .type = YOKE_INT64,
                                             .rows = &entry->count,
                                             .count = 1,
                                             .partitioned = true});
}

yoke_status yoke_export_add(yoke_export *file, const yoke_file_entry *entry) {
  const double start = enter(file);
  yoke_status status = YOKE_OK;
  if (entry->text) {
    const yoke_values text = yoke_one_text(entry->text);
    if (file->writes && yoke_archive_reserve(&file->archive, text.bytes))
      yoke_entry_dataset(&file->archive, entry->path, &text);
  } else {
    status = write_rows(file, entry);
    if (status == YOKE_OK && entry->partitioned && file->keeps_parts)
      status = write_parts(file, entry);
  }
  return leave(file, start, status);
}

yoke_status yoke_export_close(yoke_export *file, yoke_status status) {
  status = yoke_comm_agree(file->comm, status);
  const double start = enter(file);
  if (status != YOKE_OK) yoke_archive_fail(&file->archive, ECANCELED);
  if (file->writes && file->gets_digest) yoke_digest_write(&file->archive);
  if (file->writes) yoke_archive_publish(&file->archive, file->path);
  status = leave(file, start, status);
  free(file);
  return status;
}

static yoke_path draft_of(const char *path, const char *mark) {
  yoke_path draft;
  snprintf(draft.text, sizeof draft.text, "%s%s.part", path, mark);
  return draft;
}

static yoke_status open_marked(yoke_session *session, yoke_comm *comm, const char *path,
                               const char *mark, bool is_checkpoint, yoke_export **made) {
  yoke_export *file = yoke_allocate(&session->error, 1, sizeof *file);
  if (!file) return YOKE_FAILED;
  *file = (yoke_export){.session = session,
                        .comm = comm,
                        .path = path,
                        .writes = yoke_comm_rank(comm) == 0,
                        .keeps_parts = is_checkpoint,
                        .gets_digest = is_checkpoint,
                        .archive.descriptor = -1,
                        .archive.user_bytes = is_checkpoint ? YOKE_DIGEST_BLOCK_BYTES : 0};
  const yoke_path draft = draft_of(path, mark);
  const double start = enter(file);
  struct stat facts;
  if (file->writes && stat(path, &facts) == 0 && !S_ISREG(facts.st_mode))
    yoke_archive_fail(&file->archive, EEXIST); // a rename would replace a device or a pipe
  else if (file->writes)
    yoke_archive_create(&file->archive, draft.text);
  yoke_status status = leave(file, start, YOKE_OK);
  const yoke_writing writing = session->store ? session->store->writing : YOKE_WRITING_AUTO;
  if (status == YOKE_OK)
    status = yoke_parallel_choose(session, comm, writing, draft.text, &file->collective_bytes);
  if (status == YOKE_OK)
    *made = file;
  else
    yoke_export_close(file, status);
  return status;
}

yoke_status yoke_export_open(yoke_session *session, yoke_comm *comm, const char *path,
                             yoke_export **file) {
  return open_marked(session, comm, path, "", true, file);
}

yoke_status yoke_export_verify(yoke_session *session, const char *path) {
  return yoke_digest_verify(&session->error, path);
}

void yoke_export_remove(const char *path) {
  unlink(draft_of(path, "").text);
  unlink(path);
}

// Several jobs may write a file of one name.
yoke_status yoke_store_file(yoke_stage *stage, const char *path, const yoke_file_entry *entries,
                            int count) {
  char mark[32];
  snprintf(mark, sizeof mark, ".%ld", (long)getpid());
  yoke_export *file = NULL;
  YOKE_TRY(open_marked(stage->session, stage->comm, path, mark, false, &file));
  yoke_status status = YOKE_OK;
  for (int k = 0; k < count && status == YOKE_OK; k++) status = yoke_export_add(file, &entries[k]);
  return yoke_export_close(file, status);
}
