#include "store/parallel.h"
#include "store/segments.h"
#include "store/store.h"
#include "timing/timers.h"

#include <inttypes.h>

static bool is_first_rank(const yoke_session *session) {
  return yoke_comm_rank(session->world) == 0;
}

void yoke_store_enter(yoke_session *session, yoke_archive *archive) {
  if (session->store && session->store->writer) yoke_writer_pause(session->store->writer);
  H5dont_atexit();
  yoke_archive_watch(archive);
}

void yoke_store_leave(yoke_session *session) {
  yoke_archive_watch(NULL);
  if (session->store && session->store->writer) yoke_writer_resume(session->store->writer);
}

void yoke_store_take_over(yoke_session *session) {
  if (session->store->writer) yoke_writer_drain(session->store->writer);
  yoke_store_enter(session, &session->store->results.archive);
}

yoke_status yoke_store_check(yoke_session *session, const yoke_destination *destination) {
  YOKE_TRY(yoke_parallel_check(&session->error, destination->writing));
  YOKE_TRY(yoke_comm_agree(
      session->world,
      is_first_rank(session) ? yoke_destination_check(&session->error, destination) : YOKE_OK));
  if (is_first_rank(session)) yoke_destination_foresee(destination, session->output);
  return yoke_comm_broadcast(session->world, 0, session->output, PATH_MAX);
}

yoke_status yoke_store_find_complete(yoke_session *session, const char *path, bool *is_complete) {
  *is_complete = is_first_rank(session) && yoke_output_examine(path) == YOKE_OUTPUT_COMPLETE;
  if (*is_complete) yoke_segments_remove(path, 0);
  return yoke_comm_broadcast(session->world, 0, is_complete, sizeof *is_complete);
}

static yoke_status start_writing(yoke_error *error, yoke_store *store,
                                 const yoke_destination *destination) {
  YOKE_TRY(yoke_results_open(error, destination, &store->results));
  store->writer = yoke_writer_start(&store->results);
  return store->writer ? YOKE_OK : yoke_results_close(error, &store->results, YOKE_OK);
}

static yoke_status choose_writing(yoke_session *session) {
  yoke_store *store = session->store;
  char *path = store->results.output.path, way[64];
  YOKE_TRY(yoke_comm_broadcast(session->world, 0, path, PATH_MAX));
  memcpy(session->output, path, PATH_MAX);
  YOKE_TRY(yoke_parallel_choose(session, session->world, store->writing, path,
                                &store->collective_bytes));
  const bool streams = store->collective_bytes == YOKE_NEVER_COLLECTIVE;
  if (streams || store->writing == YOKE_WRITING_COLLECTIVE)
    return yoke_store_note(session, "writing", streams ? "stream" : "collective");
  snprintf(way, sizeof way, "collective from %" PRId64 " MiB", store->collective_bytes >> 20);
  return yoke_store_note(session, "writing", way);
}

yoke_status yoke_store_open(yoke_session *session, const yoke_destination *destination) {
  const double start = yoke_timers_now(session->timers);
  yoke_store *store = yoke_allocate(&session->error, 1, sizeof *store);
  if (!store) return YOKE_FAILED;
  store->compresses = destination->compress;
  store->writing = destination->writing;
  yoke_status status =
      is_first_rank(session) ? start_writing(&session->error, store, destination) : YOKE_OK;
  yoke_timers_charge(session->timers, YOKE_COST_IO, start, 0);
  session->store = store;
  status = yoke_comm_agree(session->world, status);
  if (status == YOKE_OK) status = choose_writing(session);
  return status == YOKE_OK ? YOKE_OK : yoke_store_close(session, status);
}

const char *yoke_store_path(const yoke_store *store) { return store->results.output.path; }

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
  yoke_output_confirm(&store->results.output);
  const bool failed = store->writer && yoke_writer_has_failed(store->writer);
  return yoke_comm_agree(stage->comm,
                         failed ? yoke_results_outcome(&session->error, &store->results) : YOKE_OK);
}

yoke_status yoke_store_seal(yoke_session *session, yoke_seal *seal) {
  const double start = yoke_timers_now(session->timers);
  yoke_results *results = &session->store->results;
  yoke_store_take_over(session);
  if (session->store->writer) yoke_results_seal(results, seal);
  const yoke_status status = yoke_results_outcome(&session->error, results);
  yoke_store_leave(session);
  yoke_timers_charge(session->timers, YOKE_COST_IO, start, 0);
  YOKE_TRY(yoke_comm_agree(session->world, status));
  return yoke_comm_broadcast(session->world, 0, seal, sizeof *seal);
}

yoke_status yoke_store_close(yoke_session *session, yoke_status status) {
  yoke_store *store = session->store;
  if (!store) return status;
  if (store->writer) {
    yoke_writer_stop(store->writer);
    status = yoke_results_close(&session->error, &store->results, status);
  }
  while (store->datasets) {
    yoke_dataset *dataset = store->datasets;
    store->datasets = dataset->next;
    free(dataset);
  }
  free(store);
  session->store = NULL;
  return status;
}
