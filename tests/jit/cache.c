// The disk cache under faults, at its limit, and with several writers.
#include "jit/cache.h"
#include "counting.h"

#include <fcntl.h>
#include <glob.h>
#include <pthread.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { ENTRY_BYTES = 100000 };

// Returns their number, and the path of the first.
static size_t find_files(const char *pattern, char path[PATH_MAX]) {
  glob_t found;
  glob(counting_path(pattern, path), 0, NULL, &found);
  const size_t count = found.gl_pathc;
  if (count) snprintf(path, PATH_MAX, "%s", found.gl_pathv[0]);
  globfree(&found);
  return count;
}

static void write_at(const char *path, off_t offset, const char *text) {
  const int file = open(path, O_WRONLY | O_CREAT, S_IRWXU);
  assert_int_equal(pwrite(file, text, strlen(text), offset), strlen(text));
  close(file);
}

// Builds and runs a program as a new process would. Returns the number of compilations.
static int run_afresh(yoke_stage *stage) {
  yoke_program *program;
  ASSERT_OK(stage, counting_restart(stage, NULL, NULL));
  ASSERT_OK(stage, build_texts(stage, ANSWER_KERNEL, "#define ANSWER 9", &program));
  assert_int_equal(ask(stage, program), 9);
  return counting_take();
}

static void test_damaged_entries_are_replaced(void **state) {
  char path[PATH_MAX];
  struct stat facts;
  assert_int_equal(run_afresh(*state), 1);
  assert_int_equal(find_files("cache/*", path), 1);
  assert_int_equal(stat(path, &facts), 0);
  const off_t places[] = {0, 10, 26, 34, facts.st_size / 2, facts.st_size - 1};
  for (int i = 0; i < 2 * YOKE_COUNT(places); i++) {
    if (i % 2)
      assert_int_equal(truncate(path, places[i / 2]), 0);
    else
      write_at(path, places[i / 2], "bad");
    assert_int_equal(run_afresh(*state), 1);
    assert_int_equal(run_afresh(*state), 0);
  }
}

// Permissions would not stop root, so a file stands where a folder should be, and the reverse.
static void test_an_unwritable_cache_is_a_miss(void **state) {
  char path[PATH_MAX];
  assert_int_equal(run_afresh(*state), 1);
  assert_int_equal(find_files("cache/*", path), 1);
  assert_int_equal(unlink(path) | mkdir(path, S_IRWXU), 0);
  assert_int_equal(run_afresh(*state) + run_afresh(*state), 2);
  assert_int_equal(find_files("cache/*", path), 1);
  write_at(counting_path("file", path), 0, "in the way");
  setenv("YOKE_CACHE", counting_path("file/cache", path), true);
  assert_int_equal(run_afresh(*state) + run_afresh(*state), 2);
}

static void test_the_environment_chooses_the_folder(void **state) {
  char path[PATH_MAX];
  setenv("YOKE_CACHE", "", true);
  setenv("XDG_CACHE_HOME", counting_path("x d g/deep", path), true);
  setenv("HOME", counting_path("home", path), true);
  assert_int_equal(run_afresh(*state), 1);
  assert_int_equal(find_files("x d g/deep/yoke/*", path), 1);
  unsetenv("XDG_CACHE_HOME");
  assert_int_equal(run_afresh(*state), 1);
  assert_int_equal(find_files("home/.cache/yoke/*", path), 1);
  setenv("YOKE_CACHE_MB", "0", true);
  assert_int_equal(run_afresh(*state), 1);
  unsetenv("YOKE_CACHE_MB");
  unsetenv("HOME");
  assert_int_equal(run_afresh(*state), 1);
}

static void test_a_bad_limit_is_refused(void **state) {
  const char *const limits[] = {"1G", "-1", "nan", "1e30", "many"};
  for (int i = 0; i < YOKE_COUNT(limits); i++) {
    setenv("YOKE_CACHE_MB", limits[i], true);
    ASSERT_FAILS(*state, counting_restart(*state, NULL, NULL), "YOKE_CACHE_MB");
  }
}

static yoke_cache configure(yoke_stage *stage, const char *megabytes) {
  yoke_cache cache;
  setenv("YOKE_CACHE_MB", megabytes, true);
  ASSERT_OK(stage, yoke_cache_configure(&stage->session->error, &cache));
  return cache;
}

static void store(const yoke_cache *cache, int number) {
  char bytes[ENTRY_BYTES];
  memset(bytes, number, sizeof bytes);
  yoke_cache_write(cache, (yoke_key){0, number}, &(yoke_binary){bytes, sizeof bytes});
}

static bool holds(const yoke_cache *cache, int number) {
  yoke_binary binary;
  if (!yoke_cache_read(cache, (yoke_key){0, number}, &binary)) return false;
  const char *bytes = binary.bytes;
  const bool is_whole = binary.size == ENTRY_BYTES && bytes[0] == number &&
                        memcmp(bytes, bytes + 1, ENTRY_BYTES - 1) == 0;
  free(binary.bytes);
  return is_whole;
}

static void test_the_least_recently_used_entries_go(void **state) {
  const yoke_cache cache = configure(*state, "0.35");
  char path[PATH_MAX], pattern[32];
  for (int number = 1; number <= 3; number++) {
    store(&cache, number);
    snprintf(pattern, sizeof pattern, "cache/*%d.kernels", number);
    assert_int_equal(find_files(pattern, path), 1);
    assert_int_equal(utimensat(AT_FDCWD, path, (struct timespec[]){{number, 0}, {number, 0}}, 0),
                     0);
  }
  write_at(counting_path("cache/thesis.tex", path), 1000000, "a user's file");
  assert_true(holds(&cache, 1));
  store(&cache, 4);
  assert_false(holds(&cache, 2));
  assert_true(holds(&cache, 1) && holds(&cache, 3) && holds(&cache, 4));
  assert_int_equal(access(path, F_OK), 0);
}

// Returns NULL if a reader ever finds less than a whole entry.
static void *rewrite(void *cache) {
  for (int round = 0; round < 100; round++) {
    store(cache, 1);
    if (!holds(cache, 1)) return NULL;
  }
  return cache;
}

static void test_concurrent_writers_publish_whole_entries(void **state) {
  yoke_cache cache = configure(*state, "10");
  pthread_t writers[4];
  void *results[YOKE_COUNT(writers)];
  for (int i = 0; i < YOKE_COUNT(writers); i++)
    assert_int_equal(pthread_create(&writers[i], NULL, rewrite, &cache), 0);
  for (int i = 0; i < YOKE_COUNT(writers); i++) pthread_join(writers[i], &results[i]);
  for (int i = 0; i < YOKE_COUNT(writers); i++) assert_non_null(results[i]);
  char path[PATH_MAX];
  assert_int_equal(find_files("cache/*", path), 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      COUNTING_TEST(test_damaged_entries_are_replaced),
      COUNTING_TEST(test_an_unwritable_cache_is_a_miss),
      COUNTING_TEST(test_the_environment_chooses_the_folder),
      COUNTING_TEST(test_a_bad_limit_is_refused),
      COUNTING_TEST(test_the_least_recently_used_entries_go),
      COUNTING_TEST(test_concurrent_writers_publish_whole_entries),
  };
  return RUN_STAGE_TESTS(tests);
}
