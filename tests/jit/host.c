// The system's C compiler: missing, broken or changed.
#include "counting.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static yoke_status build_with_compiler(yoke_stage *stage, const char *compiler) {
  yoke_program *program;
  setenv("YOKE_CC", compiler, true);
  ASSERT_OK(stage, counting_restart(stage, NULL, NULL));
  const yoke_status status = build_texts(stage, ANSWER_KERNEL, "#define ANSWER 1", &program);
  unsetenv("YOKE_CC");
  return status;
}

static const char *write_script(const char *line, char path[PATH_MAX]) {
  FILE *file = fopen(counting_path("my cc", path), "w");
  assert_non_null(file);
  fprintf(file, "#!/bin/sh\n%s\n", line);
  assert_int_equal(fclose(file) | chmod(path, S_IRWXU), 0);
  return path;
}

static void test_a_missing_compiler_is_named(void **state) {
  yoke_stage *stage = *state;
  ASSERT_FAILS(stage, build_with_compiler(stage, "no-such-compiler"), "no C compiler on ");
  assert_non_null(strstr(stage->session->error.message, "'no-such-compiler'"));
  assert_non_null(strstr(stage->session->error.message, "set YOKE_CC"));
}

static void test_a_broken_compiler_is_named(void **state) {
  char path[PATH_MAX];
  ASSERT_FAILS(*state, build_with_compiler(*state, write_script("echo no licence; exit 3", path)),
               "status 3:\nno licence");
  ASSERT_FAILS(*state, build_with_compiler(*state, write_script("kill -KILL $$", path)),
               "was stopped");
  ASSERT_FAILS(*state, build_with_compiler(*state, write_script("exit 0", path)), "left no output");
}

// The same path and options, but the compiler describes itself or the processor differently.
static void test_another_compiler_misses_the_cache(void **state) {
  const char *const lines[] = {"exec cc -D__FEATURE_A__ \"$@\"", "exec cc -D__FEATURE_B__ \"$@\""};
  char path[PATH_MAX];
  for (int i = 0; i < 4; i++) {
    ASSERT_OK(*state, build_with_compiler(*state, write_script(lines[i % 2], path)));
    assert_int_equal(counting_take(), i < 2);
  }
}

static void test_the_temporary_folder_is_cleaned(void **state) {
  yoke_stage *stage = *state;
  char path[PATH_MAX];
  yoke_program *program;
  setenv("TMPDIR", counting_path("t m p", path), true);
  ASSERT_FAILS(stage, build_texts(stage, ANSWER_KERNEL, "#define ANSWER 1", &program),
               "Set TMPDIR");
  assert_int_equal(mkdir(path, S_IRWXU), 0);
  ASSERT_OK(stage, build_texts(stage, ANSWER_KERNEL, "#define ANSWER 1", &program));
  ASSERT_FAILS(stage, build_texts(stage, ANSWER_KERNEL, "", &program), "ANSWER");
  unsetenv("TMPDIR");
  assert_int_equal(rmdir(path), 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      COUNTING_TEST(test_a_missing_compiler_is_named),
      COUNTING_TEST(test_a_broken_compiler_is_named),
      COUNTING_TEST(test_another_compiler_misses_the_cache),
      COUNTING_TEST(test_the_temporary_folder_is_cleaned),
  };
  return RUN_STAGE_TESTS(tests);
}
