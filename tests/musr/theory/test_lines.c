// THEORY lines on the host: their names, their messages and the formulas that they become.
#include "support/fixture.h"
#include "theory/theory.h"

static void test_names_and_counts(void **state) {
  yoke_stage *stage = *state;
  const musr_theory *theory;
  ASSERT_OK(stage, musr_theory_look_up(stage, "a.msr:7", "MUMINUSexptf", 7, &theory));
  assert_ptr_equal(theory, musr_theory_find("MmsETF"));
  assert_int_equal(theory->phases, 1 << 4);
  const struct {
    const char *name;
    int count;
    const char *message;
  } refused[] = {
      {"userFcn", 3, "docs/formulas.md"},
      {"u", 3, "a.msr:7: userFcn"},
      {"simpleExpo", 1, "a.msr:7: there is no theory function 'simpleExpo'"},
      {"tf", 1, "TFieldCos takes 2 arguments and an optional time shift, not 1"},
      {"a", 2, "asymmetry takes 1 argument, not 2"},
      {"p", 33, "1 to 31 coefficients"},
  };
  for (int i = 0; i < YOKE_COUNT(refused); i++)
    ASSERT_FAILS(stage,
                 musr_theory_look_up(stage, "a.msr:7", refused[i].name, refused[i].count, &theory),
                 refused[i].message);
}

static musr_quirks write_call(char text[1024], const char *name, int count) {
  const char *arguments[MUSR_THEORY_MAX_ARGUMENTS];
  for (int i = 0; i < count; i++) arguments[i] = "3 - 1";
  musr_quirks quirks = {.reproduced = true};
  FILE *file = fmemopen(text, 1024, "w");
  musr_theory_write_call(file, musr_theory_find(name), "1 + 3", arguments, count, &quirks);
  assert_int_equal(fclose(file), 0);
  return quirks;
}

static void test_the_longest_polynomial(void **state) {
  yoke_stage *stage = *state;
  char text[1024];
  write_call(text, "polynom", MUSR_THEORY_MAX_ARGUMENTS);
  yoke_formula *formula;
  double value;
  ASSERT_OK(stage, yoke_formula_parse(stage, YOKE_SPEC(yoke_formula_spec, .text = text), &formula));
  ASSERT_OK(stage, yoke_formula_evaluate(formula, NULL, NULL, &value));
  assert_true(value == 0x1p32 - 2); // twice the sum of the first 31 powers of two
}

static void test_quirks_are_met_only_where_they_matter(void **state) {
  (void)state;
  char text[1024];
  assert_true(write_call(text, "ifll", 5).met[MUSR_QUIRK_LORENTZ_FIELD_RATE]);
  assert_true(write_call(text, "dektlf", 3).met[MUSR_QUIRK_COARSE_KUBO_TOYABE]);
  assert_true(write_call(text, "dgktlf", 4).met[MUSR_QUIRK_DYNAMIC_GAUSS_TIME]);
  assert_false(write_call(text, "dgktlf", 3).met[MUSR_QUIRK_DYNAMIC_GAUSS_TIME]);
  assert_false(write_call(text, "dektlf", 4).met[MUSR_QUIRK_DYNAMIC_GAUSS_TIME]);
  assert_false(write_call(text, "sgktlf", 2).met[MUSR_QUIRK_COARSE_KUBO_TOYABE]);
}

static yoke_status translate(yoke_stage *stage, const char *text, const yoke_translation **result) {
  const yoke_translation_spec *spec = YOKE_SPEC(
      yoke_translation_spec, .prefix = "f", .type = YOKE_DOUBLE, .text = text,
      .variables = (const char *[]){"x", NULL}, .parameters = (const char *[]){"a", "b", "c", NULL},
      .definitions = (yoke_definition[]){{"unused", "abragam(x, a, b)", NULL}, {0}},
      .functions = musr_theory_functions);
  return yoke_formula_translate(stage, spec, result);
}

static int count_statements(const yoke_translation *translation) {
  int count = 0;
  for (const char *at = translation->source; *at; at++) count += *at == ';';
  return count;
}

static void test_a_call_costs_no_more_than_its_formula(void **state) {
  yoke_stage *stage = *state;
  const char *const pairs[][2] = {
      {"simplExpo(x, a)*TFieldCos(x, b, c)", "exp(-a*x)*cos(pi/180*b + 2*pi*c*x)"},
      {"polynom(x, a, b, c)", "b + (x - a)*c"}};
  for (int i = 0; i < YOKE_COUNT(pairs); i++) {
    const yoke_translation *called, *typed;
    ASSERT_OK(stage, translate(stage, pairs[i][0], &called));
    ASSERT_OK(stage, translate(stage, pairs[i][1], &typed));
    assert_int_equal(count_statements(called), count_statements(typed));
    assert_int_equal(called->prepared_count, typed->prepared_count);
  }
}

static void test_mistakes_in_formulas_name_the_users_call(void **state) {
  yoke_stage *stage = *state;
  const yoke_translation *result;
  ASSERT_FAILS(stage, translate(stage, "dynGssKTLF(x, a, b*x, c)", &result),
               "'dynGssKTLF' builds a table from argument 3");
  ASSERT_FAILS(stage, translate(stage, "dynGssKTLF(x, a, b)", &result), "must be 4 to 5, not 3");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      STAGE_TEST(test_names_and_counts),
      STAGE_TEST(test_the_longest_polynomial),
      STAGE_TEST(test_quirks_are_met_only_where_they_matter),
      STAGE_TEST(test_a_call_costs_no_more_than_its_formula),
      STAGE_TEST(test_mistakes_in_formulas_name_the_users_call),
  };
  return RUN_STAGE_TESTS(tests);
}
