// Drives the `check` back end through its table, below the buffer manager, where mistakes can be
// made. Each test gets a device of its own, with the kernels of specimens.h.
#ifndef YOKE_TESTS_BACKEND_RIG_H
#define YOKE_TESTS_BACKEND_RIG_H

#include "backend/backend.h"

#include <setjmp.h>

#include <cmocka.h>

enum { POISON = 0x7ffdead1 };

typedef struct rig {
  const yoke_backend *backend;
  int lanes;
  yoke_binary binary;
  yoke_error error;
  yoke_device *device;
  yoke_module *module;
  yoke_queue *queue;
  int team_size; // these two go into the next launches
  size_t shared_bytes;
} rig;

int rig_start_32_lanes(void **state);
int rig_start_64_lanes(void **state);
int rig_end_group(void **state);
int rig_open(void **state);
int rig_close(void **state);
// Replaces the device and all that it holds, as after a failure.
void rig_reopen(rig *r);

#define RIG_TEST(test) cmocka_unit_test_setup_teardown(test, rig_open, rig_close)
#define RUN_RIG_TESTS(tests)                                                                       \
  (cmocka_run_group_tests_name("32 lanes", tests, rig_start_32_lanes, rig_end_group) |             \
   cmocka_run_group_tests_name("64 lanes", tests, rig_start_64_lanes, rig_end_group))

// Calls an entry of the table, which must succeed.
#define CALL(r, entry, ...) rig_assert_ok(r, (r)->backend->entry((r)->device, __VA_ARGS__))
void rig_assert_ok(const rig *r, yoke_status status);
// Waiting for the rig's queue must fail, with a message that matches this shell pattern.
void rig_assert_caught(rig *r, const char *pattern);

int32_t *rig_allocate(rig *r, yoke_memory_kind kind, int64_t count);
// Device memory that holds 0, 1, 2 and so on.
int32_t *rig_counting(rig *r, int64_t count);
// Downloads through the rig's queue, and waits.
const int32_t *rig_fetch(rig *r, const int32_t *memory, int64_t count);

void rig_launch(rig *r, const char *kernel, const int64_t size[3], const yoke_parameter *parameters,
                int count);

#define VALUE(type, number)                                                                        \
  { .value = (const type[]){number}, .bytes = sizeof(type) }
#define RANGE(access, memory, count)                                                               \
  { NULL, memory, (count) * sizeof(int32_t), YOKE_##access, YOKE_BYTE, #memory }
#define LAUNCH(r, kernel, count, ...)                                                              \
  rig_launch(r, kernel, (const int64_t[]){count, 1, 1}, (const yoke_parameter[]){__VA_ARGS__},     \
             YOKE_COUNT(((const yoke_parameter[]){__VA_ARGS__})))

#endif
