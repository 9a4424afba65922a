#include "backend/rig.h"

#include <fnmatch.h>
#include <limits.h>

extern const yoke_source rig_specimens[], yoke_dialect[];

void rig_assert_ok(const rig *r, yoke_status status) {
  if (status != YOKE_OK) fail_msg("%s", r->error.message);
}

void rig_assert_caught(rig *r, const char *pattern) {
  assert_int_equal(r->backend->queue_wait(r->device, r->queue), YOKE_FAILED);
  if (fnmatch(pattern, r->error.message, 0) != 0)
    fail_msg("expected \"%s\", not \"%s\"", pattern, r->error.message);
}

static int start_group(void **state, int lanes) {
  rig *r = *state = test_calloc(1, sizeof *r);
  r->lanes = lanes;
  setenv("YOKE_CHECK_LANES", lanes == 32 ? "32" : "64", true);
  char directory[PATH_MAX];
  snprintf(directory, sizeof directory, "%s/lib/yoke/backends", getenv("YOKE_BUILD"));
  rig_assert_ok(r, yoke_backend_load(&r->error, directory, "check", &r->backend));

  yoke_source sources[32] = {rig_specimens[0]};
  for (int i = 0; yoke_dialect[i].name; i++) sources[i + 1] = yoke_dialect[i];
  rig_assert_ok(r, r->backend->open(&r->error, NULL, 1, &r->device));
  rig_assert_ok(r,
                r->backend->compile(&r->error, r->backend->target(r->device), sources, &r->binary));
  r->backend->close(r->device);
  return 0;
}

int rig_start_32_lanes(void **state) { return start_group(state, 32); }
int rig_start_64_lanes(void **state) { return start_group(state, 64); }

int rig_end_group(void **state) {
  rig *r = *state;
  free(r->binary.bytes);
  test_free(r);
  return 0;
}

int rig_open(void **state) {
  rig *r = *state;
  r->team_size = 0;
  r->shared_bytes = 0;
  rig_assert_ok(r, r->backend->open(&r->error, NULL, 1, &r->device));
  CALL(r, module_load, &r->binary, &r->module);
  CALL(r, queue_create, &r->queue);
  return 0;
}

int rig_close(void **state) {
  rig *r = *state;
  r->backend->module_unload(r->device, r->module);
  r->backend->close(r->device);
  return 0;
}

void rig_reopen(rig *r) {
  void *state = r;
  rig_close(&state);
  rig_open(&state);
}

int32_t *rig_allocate(rig *r, yoke_memory_kind kind, int64_t count) {
  void *memory;
  CALL(r, allocate, kind, count * sizeof(int32_t), &memory);
  return memory;
}

int32_t *rig_counting(rig *r, int64_t count) {
  int32_t *host = rig_allocate(r, YOKE_MEMORY_PINNED, count);
  int32_t *memory = rig_allocate(r, YOKE_MEMORY_DEVICE, count);
  for (int i = 0; i < count; i++) host[i] = i;
  CALL(r, copy, r->queue, YOKE_UPLOAD, memory, host, count * sizeof *host);
  CALL(r, queue_wait, r->queue);
  return memory;
}

const int32_t *rig_fetch(rig *r, const int32_t *memory, int64_t count) {
  int32_t *host = rig_allocate(r, YOKE_MEMORY_PINNED, count);
  CALL(r, copy, r->queue, YOKE_DOWNLOAD, host, memory, count * sizeof *host);
  CALL(r, queue_wait, r->queue);
  return host;
}

void rig_launch(rig *r, const char *kernel, const int64_t size[3], const yoke_parameter *parameters,
                int count) {
  yoke_launch launch = {
      NULL, {size[0], size[1], size[2]}, r->team_size, r->shared_bytes, parameters, count};
  CALL(r, module_kernel, r->module, kernel, &launch.kernel);
  CALL(r, launch, r->queue, &launch);
}
