// cmocka tests that run in a folder of their own, and read back what they store.
#ifndef YOKE_TESTS_STORE_SCRATCH_H
#define YOKE_TESTS_STORE_SCRATCH_H

#include "store/file.h"
#include "support/fixture.h"

int scratch_start_test(void **state);
int scratch_end_test(void **state);
#define SCRATCH_TEST(test)                                                                         \
  cmocka_unit_test_setup_teardown(test, scratch_start_test, scratch_end_test)

// Opens out.h5, and closes it on all ranks.
void scratch_open(yoke_stage *stage);
yoke_status scratch_close(yoke_stage *stage);

// The dataset must hold 0, 1, ... `count` - 1.
void scratch_assert_counts_up(const char *path, int64_t count);
// Row `row` of the dataset must contain `part`.
void scratch_assert_text(const char *file, const char *path, int row, const char *part);

#endif
