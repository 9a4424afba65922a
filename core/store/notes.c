// Texts and attributes, from the callers' side of the queue.
#include "base/spec.h"
#include "base/utf8.h"
#include "store/store.h"

// HDF5 keeps an attribute within 64 KiB of its object's header, and a text there by reference.
enum { MOST_ATTRIBUTE_BYTES = 65000, TEXT_REFERENCE_BYTES = 16 };

static int number_of(int count) { return count == YOKE_AS_SCALAR ? 1 : count; }

static yoke_values values_of(yoke_type type, int count, const void *data, size_t bytes) {
  return (yoke_values){type, count == YOKE_AS_SCALAR ? 0 : count, data, bytes};
}

// Without a name, the texts become a dataset. The file declares UTF-8, so readers need that.
static yoke_status submit_texts(yoke_stage *stage, const char *path, const char *name,
                                const char *const *texts, int count) {
  char located[YOKE_OBJECT_PATH_BYTES];
  YOKE_TRY(yoke_store_locate(stage, path, located));
  if (!stage->session->store->writer) return YOKE_OK;
  const int held = number_of(count);
  size_t bytes = 0;
  for (int k = 0; k < held; k++) bytes += yoke_utf8_room(texts[k]);
  char *packed = yoke_stage_allocate(stage, bytes, 1), *end = packed;
  if (!packed) return YOKE_FAILED;
  for (int k = 0; k < held; k++) end = yoke_utf8_copy(end, texts[k]) + 1;
  yoke_store_submit(stage->session,
                    &(yoke_task){.kind = name ? YOKE_TASK_ATTRIBUTE : YOKE_TASK_DATASET,
                                 .path = located,
                                 .name = name,
                                 .values = values_of(YOKE_TEXTS, count, packed, end - packed)});
  free(packed);
  return YOKE_OK;
}

static yoke_status check_attribute(yoke_stage *stage, const char *name, int count,
                                   size_t value_bytes) {
  if (!name || !name[0] || count < YOKE_AS_SCALAR)
    return yoke_stage_fail(stage, YOKE_FAILED,
                           "an attribute needs a name and a count of 0 or more");
  if (strlen(name) + number_of(count) * value_bytes <= MOST_ATTRIBUTE_BYTES) return YOKE_OK;
  return yoke_stage_fail(stage, YOKE_FAILED,
                         "the attribute '%.64s' takes more than %d bytes; store it as a dataset",
                         name, MOST_ATTRIBUTE_BYTES);
}

yoke_status yoke_attribute_texts(yoke_stage *stage, const char *path, const char *name,
                                 const char *const *texts, int count) {
  YOKE_TRY(check_attribute(stage, name, count, TEXT_REFERENCE_BYTES));
  return submit_texts(stage, path, name, texts, count);
}

yoke_status yoke_store_text_array(yoke_stage *stage, const char *path, const char *const *texts,
                                  int count) {
  if (count < YOKE_AS_SCALAR)
    return yoke_stage_fail(stage, YOKE_FAILED, "'%s' needs a count of 0 or more", path);
  return submit_texts(stage, path, NULL, texts, count);
}

yoke_status yoke_attribute_numbers(yoke_stage *stage, const char *path, const char *name,
                                   yoke_type type, const void *values, int count) {
  char located[YOKE_OBJECT_PATH_BYTES];
  YOKE_TRY(yoke_store_locate(stage, path, located));
  if (!yoke_is_type(type))
    return yoke_stage_fail(stage, YOKE_FAILED, "an attribute of '%s' has no valid type", path);
  YOKE_TRY(check_attribute(stage, name, count, yoke_type_size(type)));
  const size_t bytes = number_of(count) * yoke_type_size(type);
  yoke_store_submit(stage->session, &(yoke_task){.kind = YOKE_TASK_ATTRIBUTE,
                                                 .path = located,
                                                 .name = name,
                                                 .values = values_of(type, count, values, bytes)});
  return YOKE_OK;
}

static bool names_a_stage(const yoke_session *session, const char *name) {
  for (const char *const *known = session->stage_names; known && *known; known++)
    if (strcmp(*known, name) == 0) return true;
  return false;
}

yoke_status yoke_store_link(yoke_stage *stage, const char *path, const char *target) {
  char located[YOKE_OBJECT_PATH_BYTES], located_target[YOKE_OBJECT_PATH_BYTES];
  const bool in_root = path && strrchr(path, '/') == path && path[1];
  if (!in_root) YOKE_TRY(yoke_store_locate(stage, path, located));
  YOKE_TRY(yoke_store_locate(stage, target, located_target));
  if (in_root && names_a_stage(stage->session, path + 1)) return YOKE_OK;
  yoke_store_submit(stage->session, &(yoke_task){.kind = YOKE_TASK_LINK,
                                                 .path = in_root ? path : located,
                                                 .name = located_target});
  return YOKE_OK;
}

yoke_status yoke_store_plot(yoke_stage *stage, const char *group, const char *signal,
                            const char *axis) {
  YOKE_TRY(yoke_attribute_text(stage, group, "NX_class", "NXdata"));
  YOKE_TRY(yoke_attribute_text(stage, group, "signal", signal));
  return axis ? yoke_attribute_text(stage, group, "axes", axis) : YOKE_OK;
}

static yoke_stage run_group(yoke_session *session) {
  return (yoke_stage){
      .services = session->services, .session = session, .name = "run", .comm = session->world};
}

yoke_status yoke_store_note(yoke_session *session, const char *name, const char *text) {
  yoke_stage run = run_group(session);
  return yoke_store_text_array(&run, name, &text, YOKE_AS_SCALAR);
}

static yoke_status write_to_stream(void *stream, const void *bytes, int64_t count) {
  fwrite(bytes, 1, (size_t)count, stream);
  return YOKE_OK;
}

yoke_status yoke_store_note_ranks(yoke_session *session, const char *name, const char *text) {
  yoke_stage run = run_group(session);
  char located[YOKE_OBJECT_PATH_BYTES], *packed = NULL;
  YOKE_TRY(yoke_store_locate(&run, name, located));
  size_t bytes = 0;
  FILE *stream = open_memstream(&packed, &bytes);
  if (!stream) return yoke_fail(&session->error, YOKE_FAILED, "out of host memory");
  yoke_status status =
      yoke_comm_funnel(run.comm, 1, text, (int64_t)strlen(text) + 1, write_to_stream, stream);
  if (ferror(stream) | fclose(stream))
    status = yoke_fail(&session->error, YOKE_FAILED, "out of host memory");
  const yoke_values texts = {YOKE_TEXTS, yoke_comm_size(run.comm), packed, bytes};
  if (status == YOKE_OK)
    yoke_store_submit(session,
                      &(yoke_task){.kind = YOKE_TASK_DATASET, .path = located, .values = texts});
  free(packed);
  return status;
}
