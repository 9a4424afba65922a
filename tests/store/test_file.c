// The file's name, and its fate on a file system that has no locks, fills up or breaks.
// The three system calls defined here take the place of the C library's, also for HDF5.
#include "store/reader.h"
#include "store/scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#define REPLACEMENT __attribute__((visibility("default")))

static struct {
  atomic_int lock_error;
  atomic_llong capacity; // of any file; 0: no limit
  atomic_bool cannot_reserve;
} disk;

static int fail_with(int error) {
  errno = error;
  return -1;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the library's are reserved.
REPLACEMENT int flock(int descriptor, int operation) {
  if (disk.lock_error) return fail_with(disk.lock_error);
  return (int)syscall(SYS_flock, descriptor, operation);
}

REPLACEMENT int fallocate(int descriptor, int mode, off_t offset, off_t bytes) {
  if (disk.cannot_reserve) return fail_with(EOPNOTSUPP);
  if (disk.capacity && offset + bytes > disk.capacity) return fail_with(ENOSPC);
  return (int)syscall(SYS_fallocate, descriptor, mode, offset, bytes);
}

REPLACEMENT ssize_t pwrite(int descriptor, const void *data, size_t bytes, off_t offset) {
  if (disk.capacity && offset + (off_t)bytes > disk.capacity) return fail_with(ENOSPC);
  return syscall(SYS_pwrite64, descriptor, data, bytes, offset);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

static yoke_status open_as(yoke_stage *stage, const char *input, const char *output, bool force) {
  return yoke_store_open(stage->session, &(yoke_destination){input, output, force, .seal = {0}});
}

static void write_marked(yoke_stage *stage, const char *mark, bool commit, yoke_status end) {
  ASSERT_OK(stage, open_as(stage, "in", "out.h5", true));
  ASSERT_OK(stage, yoke_store_note(stage->session, "mark", mark));
  if (commit) ASSERT_OK(stage, yoke_store_commit(stage));
  yoke_error_set(&stage->session->error, "the reason");
  assert_int_equal(yoke_store_close(stage->session, end), end);
}

static void default_names_take_the_next_free_number(void **state) {
  yoke_stage *stage = *state;
  const char *const cases[][2] = {{"a/job.yaml", "job.h5"}, {"job.yaml", "job.1.h5"},
                                  {"in.job", "job.2.h5"},   {"in.lj.big", "lj.big.h5"},
                                  {"a.b/melt", "melt.h5"},  {".job", ".job.h5"}};
  for (int k = 0; k < YOKE_COUNT(cases); k++) {
    ASSERT_OK(stage, open_as(stage, cases[k][0], NULL, true));
    assert_string_equal(yoke_store_path(stage->session->store), cases[k][1]);
    ASSERT_OK(stage, scratch_close(stage));
  }
}

static void a_named_file_is_replaced_only_by_force_and_by_results(void **state) {
  yoke_stage *stage = *state;
  write_marked(stage, "first", false, YOKE_OK);
  ASSERT_FAILS(stage, open_as(stage, "in", "out.h5", false), "--force");
  ASSERT_FAILS(stage, open_as(stage, "./out.h5", "out.h5", true), "is the input");
  ASSERT_FAILS(stage, open_as(stage, "in", ".", true), "not a regular file");
  ASSERT_FAILS(stage, open_as(stage, "in", "no/out.h5", true), "No such file");
  write_marked(stage, "refused", false, YOKE_BAD_INPUT);
  scratch_assert_text("out.h5", "/run/mark", 0, "first");
  write_marked(stage, "failed late", true, YOKE_FAILED);
  scratch_assert_text("out.h5", "/run/mark", 0, "failed late");
  scratch_assert_text("out.h5", "/run/status", 0, "failed");
  scratch_assert_text("out.h5", "/run/error", 0, "the reason");
  write_marked(stage, "last", false, YOKE_OK);
  scratch_assert_text("out.h5", "/run/mark", 0, "last");
}

static void a_file_in_use_is_not_replaced(void **state) {
  yoke_stage *stage = *state;
  scratch_open(stage);
  ASSERT_FAILS(
      stage,
      yoke_store_check(stage->session, &(yoke_destination){"in", "out.h5", true, .seal = {0}}),
      "being written");
}

static void only_unsupported_locks_are_done_without(void **state) {
  yoke_stage *stage = *state;
  const int unsupported[] = {ENOLCK, ENOSYS, 524};
  for (int k = 0; k < YOKE_COUNT(unsupported); k++) {
    disk.lock_error = unsupported[k];
    write_marked(stage, "unlocked", true, YOKE_OK);
    scratch_assert_text("out.h5", "/run/status", 0, "complete");
  }
  disk.lock_error = EWOULDBLOCK;
  ASSERT_FAILS(stage, open_as(stage, "in", "other.h5", false), "cannot write other.h5");
  disk.lock_error = 0;
  assert_int_equal(access("other.h5", F_OK), -1);
}

enum { FRAME_ROWS = 150000, CAPACITY = 6 << 20 };

// Two datasets with the same rows, until the store fails.
static void fill_disk(yoke_stage *stage, const char *complaint) {
  yoke_dataset *datasets[2];
  scratch_open(stage);
  for (int k = 0; k < 2; k++)
    ASSERT_OK(stage, yoke_dataset_create(stage,
                                         YOKE_SPEC(yoke_dataset_spec, .path = k ? "b" : "a",
                                                   .type = YOKE_INT32, .frame_rows = FRAME_ROWS),
                                         &datasets[k]));
  int32_t *rows = yoke_stage_allocate(stage, FRAME_ROWS, sizeof *rows);
  yoke_status status = YOKE_OK;
  // The queue is bounded, so the failure must surface before it has been filled a few times.
  for (int frame = 0; frame < 1000 && status == YOKE_OK; frame++) {
    for (int k = 0; k < FRAME_ROWS; k++) rows[k] = frame * FRAME_ROWS + k;
    for (int k = 0; k < 2; k++)
      ASSERT_OK(stage, yoke_dataset_append(datasets[k], rows, FRAME_ROWS));
    status = yoke_store_commit(stage);
  }
  free(rows);
  ASSERT_FAILS(stage, status, complaint);
  ASSERT_FAILS(stage, yoke_store_close(stage->session, status), complaint);
}

// A fifth frame of 1.2 MB would leave no room to close the file.
static void assert_whole_frames(const char *complaint) {
  scratch_assert_counts_up("/test/a", 4 * FRAME_ROWS);
  scratch_assert_counts_up("/test/b", 4 * FRAME_ROWS);
  scratch_assert_text("out.h5", "/run/status", 0, "failed");
  scratch_assert_text("out.h5", "/run/error", 0, complaint);
}

static void a_full_disk_leaves_whole_frames(void **state) {
  disk.capacity = CAPACITY;
  fill_disk(*state, "cannot write out.h5: No space left");
  disk.capacity = 0;
  assert_whole_frames("No space left");
}

static void so_does_a_limit_on_the_size_of_files(void **state) {
  struct rlimit before;
  getrlimit(RLIMIT_FSIZE, &before);
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){CAPACITY, before.rlim_max});
  fill_disk(*state, "File too large");
  setrlimit(RLIMIT_FSIZE, &before);
  assert_whole_frames("File too large");
}

// The program must also get through its exit afterwards.
static void a_write_that_fails_is_reported(void **state) {
  disk.capacity = CAPACITY;
  disk.cannot_reserve = true;
  fill_disk(*state, "cannot write out.h5: No space left");
}

int main(void) {
  unsetenv("HDF5_USE_FILE_LOCKING");
  const struct CMUnitTest tests[] = {
      SCRATCH_TEST(default_names_take_the_next_free_number),
      SCRATCH_TEST(a_named_file_is_replaced_only_by_force_and_by_results),
      SCRATCH_TEST(a_file_in_use_is_not_replaced),
      SCRATCH_TEST(only_unsupported_locks_are_done_without),
      SCRATCH_TEST(a_full_disk_leaves_whole_frames),
      SCRATCH_TEST(so_does_a_limit_on_the_size_of_files),
      SCRATCH_TEST(a_write_that_fails_is_reported)};
  return RUN_STAGE_TESTS(tests);
}
