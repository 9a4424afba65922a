// A session and a stage on $YOKE_TEST_DEVICE (by default `cpu`), for cmocka tests of the core.
//
//   static void test_something(void **state) {
//     yoke_stage *stage = *state;
//     ASSERT_OK(stage, yoke_buffer_create(stage, ...));
//   }
//
//   int main(void) {
//     const struct CMUnitTest tests[] = {STAGE_TEST(test_something)};
//     return RUN_STAGE_TESTS(tests);
//   }
//
// Link `yoke_test_support`. Under mpirun, the stage spans all ranks.
#ifndef YOKE_TESTS_SUPPORT_FIXTURE_H
#define YOKE_TESTS_SUPPORT_FIXTURE_H

#include "backend/backend.h"

#include <setjmp.h>

#include <cmocka.h>

// Opens everything but the store, once in a process. Exits with 77 where the device is absent.
yoke_session *fixture_open_session(void);
// Returns the program's exit status.
int fixture_close_session(yoke_session *session, int failures);

// A stage outside any job.
yoke_stage *fixture_open_stage(yoke_session *session, const char *name);
void fixture_close_stage(yoke_stage *stage);

// cmocka's set-ups and tear-downs: the group has the session, and each test a stage named "test".
int fixture_start_group(void **state);
int fixture_end_group(void **state);
int fixture_start_test(void **state);
int fixture_end_test(void **state);

#define STAGE_TEST(test) cmocka_unit_test_setup_teardown(test, fixture_start_test, fixture_end_test)
#define RUN_STAGE_TESTS(tests) cmocka_run_group_tests(tests, fixture_start_group, fixture_end_group)

// Whether the back end under test has this name.
bool fixture_runs_on(const yoke_stage *stage, const char *backend);

// Builds "test.h" from this text, which includes <yoke/kernel.h> itself.
yoke_program *fixture_build(yoke_stage *stage, const char *text);

void fixture_assert_ok(const yoke_stage *stage, yoke_status status, const char *file, int line);
void fixture_assert_fails(const yoke_stage *stage, yoke_status status, const char *part,
                          const char *file, int line);

// Shows the message if the call fails.
#define ASSERT_OK(stage, call) fixture_assert_ok(stage, call, __FILE__, __LINE__)
// The call must fail with a message that contains `part`.
#define ASSERT_FAILS(stage, call, part) fixture_assert_fails(stage, call, part, __FILE__, __LINE__)

#endif
