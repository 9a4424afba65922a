#include "store/store.h"
#include "timing/timers.h"

#include <errno.h>
#include <unistd.h>

static bool is_first_rank(const yoke_session *session) {
  return yoke_comm_rank(session->world) == 0;
}

static yoke_status fail_to_write(yoke_session *session, const yoke_store *store,
                                 const char *reason) {
  return yoke_fail(&session->error, YOKE_FAILED, "cannot write %s: %s", store->output.path, reason);
}

static void write_text(yoke_archive *archive, const char *path, const char *text) {
  const yoke_values values = yoke_one_text(text);
  yoke_entry_dataset(archive, path, &values);
}

yoke_status yoke_store_check(yoke_session *session, const yoke_destination *destination) {
  return yoke_comm_agree(session->world, is_first_rank(session)
                                             ? yoke_destination_check(&session->error, destination)
                                             : YOKE_OK);
}

static yoke_status create_file(yoke_session *session, yoke_store *store,
                               const yoke_destination *destination) {
  yoke_archive *archive = &store->archive;
  YOKE_TRY(yoke_output_take(&session->error, destination, &store->output, &archive->descriptor));
  if (yoke_archive_reserve(archive, 0))
    yoke_archive_open(archive, store->output.path, YOKE_ARCHIVE_CREATE);
  if (yoke_archive_reserve(archive, 0)) {
    const int32_t version = YOKE_FORMAT_VERSION;
    yoke_entry_attribute(archive, "/", "format_version",
                         &(yoke_values){YOKE_INT32, 0, &version, sizeof version});
    write_text(archive, "/run/status", "running");
    H5Fflush(archive->file, H5F_SCOPE_LOCAL);
  }
  if (!archive->failed) store->writer = yoke_writer_start(archive);
  if (store->writer) return YOKE_OK;
  yoke_archive_close(archive);
  close(archive->descriptor);
  yoke_output_withdraw(&store->output);
  return fail_to_write(session, store, archive->reason);
}

yoke_status yoke_store_open(yoke_session *session, const yoke_destination *destination) {
  const double start = yoke_timers_now(session->timers);
  yoke_store *store = yoke_allocate(&session->error, 1, sizeof *store);
  if (!store) return YOKE_FAILED;
  yoke_status status = is_first_rank(session) ? create_file(session, store, destination) : YOKE_OK;
  yoke_timers_charge(session->timers, YOKE_COST_IO, start, 0);
  if (status == YOKE_OK)
    session->store = store;
  else
    free(store);
  status = yoke_comm_agree(session->world, status);
  if (status != YOKE_OK) return yoke_store_close(session, status);
  return yoke_comm_broadcast(session->world, 0, session->store->output.path, PATH_MAX);
}

const char *yoke_store_path(const yoke_store *store) { return store->output.path; }

void yoke_store_submit(yoke_session *session, const yoke_task *task) {
  if (!session->store->writer) return;
  const double start = yoke_timers_now(session->timers);
  yoke_writer_submit(session->store->writer, task);
  yoke_timers_charge(session->timers, YOKE_COST_IO, start, task->values.bytes);
}

yoke_status yoke_store_locate(yoke_stage *stage, const char *path,
                              char located[YOKE_OBJECT_PATH_BYTES]) {
  if (stage->is_solo)
    return yoke_stage_fail(stage, YOKE_FAILED, "%s: a solo stage cannot store", stage->name);
  if (!stage->session->store)
    return yoke_stage_fail(stage, YOKE_FAILED, "the output is open only in `run` and `finish`");
  const bool is_own = path && !strcmp(path, ".");
  if (path && path[0] && path[0] != '/' &&
      snprintf(located, YOKE_OBJECT_PATH_BYTES, "/%s%s%s", stage->name, is_own ? "" : "/",
               is_own ? "" : path) < YOKE_OBJECT_PATH_BYTES)
    return YOKE_OK;
  return yoke_stage_fail(stage, YOKE_FAILED,
                         "'%s' is no path in the stage's group: one is relative, not empty, and "
                         "shorter than %d bytes",
                         path ? path : "", YOKE_OBJECT_PATH_BYTES);
}

yoke_status yoke_store_commit(yoke_stage *stage) {
  char group[YOKE_OBJECT_PATH_BYTES];
  YOKE_TRY(yoke_store_locate(stage, ".", group));
  yoke_session *session = stage->session;
  yoke_store *store = session->store;
  yoke_store_submit(session, &(yoke_task){.kind = YOKE_TASK_COMMIT});
  yoke_output_confirm(&store->output);
  const char *failure = store->writer ? yoke_writer_failure(store->writer) : NULL;
  return yoke_comm_agree(stage->comm, failure ? fail_to_write(session, store, failure) : YOKE_OK);
}

// The status goes in after all else is closed and on disk, so it cannot claim too much.
static void record_outcome(yoke_store *store, const char *failure) {
  yoke_archive *archive = &store->archive;
  yoke_archive_open(archive, store->output.path, YOKE_ARCHIVE_UPDATE);
  if (!archive->failed) {
    write_text(archive, "/run/status", failure ? "failed" : "complete");
    if (failure) write_text(archive, "/run/error", failure);
  }
  yoke_archive_close(archive);
}

static yoke_status close_file(yoke_session *session, yoke_store *store, yoke_status status) {
  yoke_archive *archive = &store->archive;
  yoke_writer_stop(store->writer);
  yoke_archive_watch(archive);
  yoke_archive_close(archive);
  if (fsync(archive->descriptor)) yoke_archive_fail(archive, errno);
  if (status == YOKE_OK && archive->failed) status = fail_to_write(session, store, archive->reason);

  record_outcome(store, status == YOKE_OK ? NULL : session->error.message);
  yoke_archive_release(archive);
  if (status == YOKE_OK && archive->failed) status = fail_to_write(session, store, archive->reason);

  if (status != YOKE_OK && store->output.displaced[0])
    yoke_output_withdraw(&store->output);
  else
    yoke_output_confirm(&store->output);
  return status;
}

yoke_status yoke_store_close(yoke_session *session, yoke_status status) {
  yoke_store *store = session->store;
  if (!store) return status;
  if (store->writer) status = close_file(session, store, status);
  while (store->datasets) {
    yoke_dataset *dataset = store->datasets;
    store->datasets = dataset->next;
    free(dataset);
  }
  free(store);
  session->store = NULL;
  return status;
}
