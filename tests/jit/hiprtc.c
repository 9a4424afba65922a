// Compilation for AMD's cards, which needs none.
#include "counting.h"

#include <elf.h>
#include <string.h>

static const yoke_backend *load_hip(void) { return counting_load("hip"); }

static void test_the_dialect_becomes_code_objects(void **state) {
  enum { MACHINE_MASK = 0xff, MACHINE_GFX90A = 0x3f };
  const char *const files[][2] = {{"flat.c", "yoke_signature_axpy"},
                                  {"teams.c", "yoke_kernel_scan.kd"}};
  ASSERT_OK(*state, counting_restart(*state, load_hip(), "gfx90a"));
  for (int f = 0; f < YOKE_COUNT(files); f++) {
    build_file(*state, files[f][0]);
    const yoke_binary object = counting_take_entry(*state);
    const Elf64_Ehdr *header = object.bytes;
    assert_memory_equal(header->e_ident, ELFMAG, SELFMAG);
    assert_int_equal(header->e_machine, EM_AMDGPU);
    assert_int_equal(header->e_flags & MACHINE_MASK, MACHINE_GFX90A);
    assert_true(binary_contains(object, files[f][1]));
    free(object.bytes);
  }
}

// A missing overload would go through double or int without a word. A table that no kernel reads
// must still be there for the host to fill.
static void test_types_lanes_and_tables_are_kept(void **state) {
  const char *const text =
      "#define IS(type, value) static_assert(__is_same(type, decltype(value)), #value);\n"
      "#define ONE(name) IS(float, yoke_##name(1.0F)) IS(double, yoke_##name(1))\n"
      "#define TWO(name) IS(float, yoke_##name(1.0F, 2)) IS(double, yoke_##name(1.0F, 2.0))\n"
      "#define NUMBER(type) IS(type, yoke_min((type)1, 2)) IS(type, yoke_max((type)1, 2))\n"
      "YOKE_TABLE int unread_table[3];\n"
      "YOKE_FLAT(k, (int *, out)) {\n"
      "  ONE(sqrt) ONE(floor) ONE(ceil) ONE(rint) ONE(round) ONE(exp) ONE(expm1) ONE(log)\n"
      "  ONE(log1p) ONE(log2) ONE(log10) ONE(sin) ONE(cos) ONE(tan) ONE(asin) ONE(acos)\n"
      "  ONE(atan) ONE(sinh) ONE(cosh) ONE(tanh) ONE(asinh) ONE(acosh) ONE(atanh)\n"
      "  ONE(fast_reciprocal) ONE(fast_sqrt) ONE(fast_rsqrt) ONE(fast_exp2)\n"
      "  TWO(pow) TWO(fmod) TWO(hypot) TWO(atan2) TWO(min) TWO(max)\n"
      "  NUMBER(int32_t) NUMBER(uint32_t) NUMBER(int64_t) NUMBER(uint64_t)\n"
      "  IS(float, yoke_abs(1.0F)) IS(double, yoke_abs(1.0)) IS(int64_t, yoke_abs(INT64_C(1)))\n"
      "  IS(float, yoke_fma(1.0F, 2, 3))\n"
      "  static_assert(YOKE_LANES == __AMDGCN_WAVEFRONT_SIZE);\n"
      "}\n";
  const char *const targets[] = {"gfx90a", "gfx1030"};
  for (int t = 0; t < YOKE_COUNT(targets); t++) {
    yoke_program *program;
    ASSERT_OK(*state, counting_restart(*state, load_hip(), targets[t]));
    ASSERT_OK(*state, build_texts(*state, text, "", &program));
    const yoke_binary object = counting_take_entry(*state);
    assert_true(binary_contains(object, "unread_table"));
    free(object.bytes);
  }
}

static void test_errors_give_line_target_and_version(void **state) {
  yoke_stage *stage = *state;
  yoke_program *program;
  ASSERT_OK(stage, counting_restart(stage, load_hip(), "gfx90a"));
  ASSERT_FAILS(stage, build_texts(stage, ANSWER_KERNEL, "\n\nnonsense here;", &program),
               "part/inner.h:3:");
  assert_non_null(strstr(stage->session->error.message, "for gfx90a (hipRTC in lib"));
}

static void test_unknown_targets_are_refused(void **state) {
  const char *const targets[] = {"gfx999", "gfx90",         "gfx803", "gfx908 gfx909",
                                 "sm_90",  "gfx90a:xnack-", ""};
  for (int i = 0; i < YOKE_COUNT(targets); i++)
    ASSERT_FAILS(*state, counting_restart(*state, load_hip(), targets[i]), "compiles for gfx900");
}

static void test_kernels_that_launch_are_refused(void **state) {
  yoke_program *program;
  ASSERT_OK(*state, counting_restart(*state, load_hip(), "gfx90a"));
  ASSERT_FAILS(*state,
               yoke_program_build(*state,
                                  YOKE_SPEC(yoke_program_spec, .file = "launches.c",
                                            .sources = jit_test_kernels, .launches = true),
                                  &program),
               "the hip back end cannot launch kernels from the device");
}

int main(void) {
  if (!load_hip()) return 77;
  const struct CMUnitTest tests[] = {
      COUNTING_TEST(test_the_dialect_becomes_code_objects),
      COUNTING_TEST(test_types_lanes_and_tables_are_kept),
      COUNTING_TEST(test_errors_give_line_target_and_version),
      COUNTING_TEST(test_unknown_targets_are_refused),
      COUNTING_TEST(test_kernels_that_launch_are_refused),
  };
  return RUN_STAGE_TESTS(tests);
}
