// Compilation for GPUs, which needs neither a card nor a driver.
#include "counting.h"

#include <elf.h>
#include <string.h>
#include <unistd.h>

static const yoke_backend *load_cuda(void) { return counting_load("cuda"); }

static void test_the_dialect_becomes_cubins(void **state) {
  const char *const targets[] = {"sm_80", "sm_90"};
  const char *const files[][2] = {{"flat.c", "yoke_signature_axpy"},
                                  {"teams.c", "yoke_kernel_scan"},
                                  {"constants.c", "yoke_kernel_show_value"}};
  for (int t = 0; t < YOKE_COUNT(targets); t++) {
    ASSERT_OK(*state, counting_restart(*state, load_cuda(), targets[t]));
    for (int f = 0; f < YOKE_COUNT(files); f++) {
      build_file(*state, files[f][0]);
      const yoke_binary cubin = counting_take_entry(*state);
      assert_memory_equal(cubin.bytes, ELFMAG, SELFMAG);
      assert_true(binary_contains(cubin, targets[t]) && binary_contains(cubin, files[f][1]));
      free(cubin.bytes);
    }
  }
}

static void test_kernels_that_launch_are_linked(void **state) {
  yoke_program *program;
  ASSERT_OK(*state, counting_restart(*state, load_cuda(), "sm_90"));
  ASSERT_OK(*state, yoke_program_build(*state,
                                       YOKE_SPEC(yoke_program_spec, .file = "launches.c",
                                                 .sources = jit_test_kernels, .launches = true),
                                       &program));
  const yoke_binary cubin = counting_take_entry(*state);
  assert_int_equal(((const Elf64_Ehdr *)cubin.bytes)->e_type, ET_EXEC);
  assert_true(binary_contains(cubin, "yoke_signature_launch_each"));
  free(cubin.bytes);
}

static void test_const_pointers_use_the_read_only_cache(void **state) {
  const char *const kernels[] = {"YOKE_FLAT(k, (const float *, x), (float *, y)) { y[0] = 1; y[1] "
                                 "= yoke_fast_reciprocal(x[yoke_item(0)]); }",
                                 "YOKE_TEAM(k, (const float *, x), (float *, y)) { y[0] = 1; y[1] "
                                 "= yoke_fast_reciprocal(x[yoke_team(0)]); }"};
  ASSERT_OK(*state, counting_restart(*state, load_cuda(), "compute_90"));
  for (int i = 0; i < YOKE_COUNT(kernels); i++) {
    yoke_program *program;
    ASSERT_OK(*state, build_texts(*state, kernels[i], "", &program));
    const yoke_binary ptx = counting_take_entry(*state);
    assert_true(binary_contains(ptx, "ld.global.nc.f32") &&
                binary_contains(ptx, "rcp.approx.ftz.f32"));
    free(ptx.bytes);
  }
}

static void test_errors_give_line_target_and_versions(void **state) {
  yoke_stage *stage = *state;
  yoke_program *program;
  ASSERT_OK(stage, counting_restart(stage, load_cuda(), "sm_80"));
  ASSERT_FAILS(stage, build_texts(stage, ANSWER_KERNEL, "\n\nnonsense here;", &program),
               "part/inner.h(3)");
  assert_non_null(strstr(stage->session->error.message, "for sm_80 (NVRTC 1"));
  assert_non_null(strstr(stage->session->error.message, "driver"));
}

static void test_files_in_the_working_folder_are_not_read(void **state) {
  char path[PATH_MAX], start[PATH_MAX];
  ASSERT_OK(*state, counting_restart(*state, load_cuda(), "sm_80"));
  FILE *stray = fopen(counting_path("stray.h", path), "w");
  assert_true(stray && fclose(stray) == 0 && getcwd(start, sizeof start) &&
              chdir(counting_path(".", path)) == 0);
  yoke_program *program;
  const yoke_status status = build_texts(*state, "#include \"stray.h\"", "", &program);
  assert_int_equal(chdir(start), 0);
  ASSERT_FAILS(*state, status, "stray.h");
}

static void test_unknown_targets_are_refused(void **state) {
  const char *const targets[] = {"sm_30", "sm_999", "sm_90 -G", "gfx90a", ""};
  for (int i = 0; i < YOKE_COUNT(targets); i++)
    ASSERT_FAILS(*state, counting_restart(*state, load_cuda(), targets[i]), "sm_80 sm_86");
}

static void test_programs_for_another_target_do_not_run(void **state) {
  yoke_stage *stage = *state;
  ASSERT_OK(stage, counting_restart(stage, load_cuda(), "sm_90"));
  yoke_program *program;
  ASSERT_OK(stage, build_texts(stage, ANSWER_KERNEL, "#define ANSWER 1", &program));
  yoke_buffer *out = make_buffer(stage, YOKE_INT32, 1, NULL);
  ASSERT_FAILS(stage, YOKE_LAUNCH(program, "answer", YOKE_GRID(1), YOKE_OUT(out)),
               "only compiled, for sm_90");
}

int main(void) {
  if (!load_cuda()) return 77;
  const struct CMUnitTest tests[] = {
      COUNTING_TEST(test_the_dialect_becomes_cubins),
      COUNTING_TEST(test_kernels_that_launch_are_linked),
      COUNTING_TEST(test_const_pointers_use_the_read_only_cache),
      COUNTING_TEST(test_errors_give_line_target_and_versions),
      COUNTING_TEST(test_files_in_the_working_folder_are_not_read),
      COUNTING_TEST(test_unknown_targets_are_refused),
      COUNTING_TEST(test_programs_for_another_target_do_not_run),
  };
  return RUN_STAGE_TESTS(tests);
}
