// The `check` back end: a strict stand-in for a GPU. See docs/check.md.
#include "backend/check/device.h"
#include "backend/check/launch.h"
#include "backend/check/module.h"
#include "backend/check/queue.h"
#include "backend/check/share.h"
#include "backend/check/transfer.h"
#include "backend/host/host.h"

#include <errno.h>

// A variable that has one of two values, by default the first.
static yoke_status read_choice(yoke_error *error, const char *name, const char *first,
                               const char *second, bool *is_second) {
  const char *text = getenv(name);
  *is_second = text && strcmp(text, second) == 0;
  if (!text || !*text || *is_second || strcmp(text, first) == 0) return YOKE_OK;
  return yoke_fail(error, YOKE_BAD_INPUT, "%s is '%s'; set it to %s or %s", name, text, first,
                   second);
}

static yoke_status read_settings(yoke_device *device) {
  yoke_error *error = device->error;
  bool is_wide;
  YOKE_TRY(read_choice(error, "YOKE_CHECK_LANES", "32", "64", &is_wide));
  device->lanes = is_wide ? 64 : 32;
  YOKE_TRY(read_choice(error, "YOKE_CHECK_FUSE", "0", "1", &device->fuses));

  const char *text = getenv("YOKE_CHECK_SEED");
  if (!text) text = "";
  errno = 0;
  device->seed = strtoull(text, NULL, 10);
  if (errno || text[strspn(text, "0123456789")])
    return yoke_fail(error, YOKE_BAD_INPUT,
                     "YOKE_CHECK_SEED is '%s'; set it to a whole number from 0 to 2^64 - 1", text);
  return YOKE_OK;
}

static void close_device(yoke_device *device) {
  check_queues_free(device);
  while (device->blocks) check_block_destroy(&device->blocks, device->blocks->front);
  check_crew_destroy(device->crew);
  check_unmap_guarded(device->shared, CHECK_MAX_SHARED_BYTES);
  free(device);
}

static yoke_status equip(yoke_device *device) {
  YOKE_TRY(read_settings(device));
  device->crew = check_crew_create(device->error, device->lanes, &device->seed);
  device->shared = check_map_guarded(device->error, CHECK_MAX_SHARED_BYTES);
  return device->crew && device->shared ? YOKE_OK : YOKE_FAILED;
}

static yoke_status open_device(yoke_error *error, const yoke_card *card, int threads,
                               yoke_device **device) {
  (void)card, (void)threads;
  yoke_device *made = yoke_allocate(error, 1, sizeof *made);
  if (!made) return YOKE_FAILED;
  made->error = error;
  const yoke_status status = equip(made);
  if (status == YOKE_OK)
    *device = made;
  else
    close_device(made);
  return status;
}

static yoke_status allocate(yoke_device *device, yoke_memory_kind kind, size_t bytes,
                            void **memory) {
  return check_block_create(device->error, &device->blocks, kind, bytes, memory);
}

static void release(yoke_device *device, yoke_memory_kind kind, void *memory) {
  (void)kind;
  check_block_destroy(&device->blocks, memory);
}

static void *queue_native(yoke_device *device, yoke_queue *queue) {
  (void)device, (void)queue;
  return NULL;
}

// Without `restrict`, the compiler moves no access to a buffer across a barrier. Stack probes
// keep a large local array from leaping over a fiber's guard page.
#define OPTIONS(...)                                                                               \
  {                                                                                                \
    "-fno-math-errno", "-fstack-clash-protection", "-Drestrict=", "-DYOKE_BACKEND_CHECK",          \
        __VA_ARGS__, NULL                                                                          \
  }
// GCC fuses products and sums only from -O2 on.
#define FUSED "-O2", "-march=native", "-ffp-contract=fast"

static const struct {
  const char *name, *options[9];
} targets[] = {{"lanes32", OPTIONS("-DYOKE_LANES=32", "-O1")},
               {"lanes64", OPTIONS("-DYOKE_LANES=64", "-O1")},
               {"lanes32-fused", OPTIONS("-DYOKE_LANES=32", FUSED)},
               {"lanes64-fused", OPTIONS("-DYOKE_LANES=64", FUSED)}};

static const char *target(yoke_device *device) {
  return targets[(device->lanes == 64) + 2 * device->fuses].name;
}

static yoke_status find_options(yoke_error *error, const char *name, const char *const **options) {
  for (int i = 0; i < YOKE_COUNT(targets); i++) {
    *options = targets[i].options;
    if (strcmp(name, targets[i].name) == 0) return YOKE_OK;
  }
  return yoke_fail(error, YOKE_BAD_INPUT, "check compiles for lanes32 or lanes64, not '%s'", name);
}

static yoke_status identify(yoke_error *error, const char *name, char identity[YOKE_TARGET_BYTES]) {
  const char *const *options;
  YOKE_TRY(find_options(error, name, &options));
  return yoke_host_identify(error, options, YOKE_HOST_TARGET, identity);
}

static yoke_status compile(yoke_error *error, const char *name, const yoke_source *sources,
                           yoke_binary *binary) {
  const char *const *options;
  YOKE_TRY(find_options(error, name, &options));
  return yoke_host_compile(error, options, sources, binary);
}

__attribute__((visibility("default"))) const yoke_backend yoke_backend_entry = {
    .abi = YOKE_BACKEND_ABI,
    .name = "check",
    .open = open_device,
    .close = close_device,
    .allocate = allocate,
    .release = release,
    .queue_create = check_queue_create,
    .queue_destroy = check_queue_destroy,
    .queue_wait = check_queue_wait,
    .queue_follow = check_queue_follow,
    .queue_native = queue_native,
    .event_create = check_event_create,
    .event_destroy = check_event_destroy,
    .event_record = check_event_record,
    .event_wait = check_event_wait,
    .event_seconds = check_event_seconds,
    .copy = check_copy,
    .zero = check_zero,
    .target = target,
    .identify = identify,
    .compile = compile,
    .module_load = check_module_load,
    .module_unload = check_module_unload,
    .module_kernel = check_module_kernel,
    .module_table = check_module_table,
    .launch = check_launch,
    .gemm = check_gemm,
    .plan_create = check_plan_create,
    .plan_destroy = yoke_host_plan_destroy,
    .transform = check_transform,
    .share_create = check_share_create,
    .share_destroy = check_share_destroy,
    .share_open = check_share_open,
    .share_close = check_share_close,
};
