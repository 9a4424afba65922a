// What a translation says and what its source holds, without compiling it.
#include "base/arena.h"
#include "formula/formula.h"

#include <setjmp.h>

#include <cmocka.h>

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})
#define DEFINITIONS(...) ((const yoke_definition[]){__VA_ARGS__, {0}})
#define FUNCTIONS(...) ((const yoke_function *const[]){__VA_ARGS__, NULL})
#define SPEC(...) ((yoke_translation_spec){.text = __VA_ARGS__})

typedef struct bench {
  yoke_session session;
  yoke_stage stage;
  yoke_arena arena;
} bench;

static int set_up(void **state) {
  bench *b = *state = test_calloc(1, sizeof *b);
  b->stage.session = &b->session;
  b->arena.error = &b->session.error;
  return 0;
}

static int tear_down(void **state) {
  bench *b = *state;
  yoke_formula_release_stage(&b->stage);
  yoke_arena_clear(&b->arena);
  test_free(b);
  return 0;
}

static yoke_status attempt(bench *b, yoke_translation_spec spec, const yoke_translation **result) {
  spec.struct_size = sizeof spec, spec.prefix = "f", spec.origin = "job.yaml:3";
  if (!spec.type) spec.type = YOKE_DOUBLE;
  const char *const *variables = NAMES("x", "y"), *const *parameters = NAMES("a", "b", "c", "d");
  if (!spec.variables) spec.variables = variables;
  if (!spec.parameters) spec.parameters = parameters;
  return yoke_formula_translate(&b->stage, &spec, result);
}

static const yoke_translation *translate(bench *b, yoke_translation_spec spec) {
  const yoke_translation *result;
  if (attempt(b, spec, &result) != YOKE_OK) fail_msg("%s", b->session.error.message);
  return result;
}

static void assert_refused(bench *b, yoke_translation_spec spec, const char *start,
                           const char *words) {
  const yoke_translation *result;
  assert_int_equal(attempt(b, spec, &result), YOKE_BAD_INPUT);
  const char *message = b->session.error.message;
  if (strncmp(message, start, strlen(start)) != 0 || !strstr(message, words))
    fail_msg("expected \"%s ... %s\", got: %s", start, words, message);
  assert_null(b->stage.formulas);
}

static int occurrences(const char *text, const char *part) {
  int count = 0;
  for (const size_t length = strlen(part); *text; text++) count += strncmp(text, part, length) == 0;
  return count;
}

static const char *slopes_of(const yoke_translation *translation) {
  return strstr(translation->source, "f_slopes");
}

static const yoke_function tabled = {.struct_size = sizeof tabled,
                                     .name = "tabled",
                                     .argument_count = 2,
                                     .source = "/* its source */",
                                     .table_size = 10,
                                     .table_arguments = 1 << 1};

static void errors_give_the_origin_and_the_column(void **state) {
  assert_refused(*state, SPEC("a*(x+"), "job.yaml:3: column 6 ", "it ends");
  assert_refused(*state, SPEC("x*Tau", .parameters = NAMES("n", "tau")), "job.yaml:3: column 3 ",
                 "nearest known is 'tau'");
  assert_refused(*state, SPEC("2*Pi"), "job.yaml:3: column 3 ", "nearest known is 'pi'");
  assert_refused(*state, SPEC("tabeld(x, a)", .functions = FUNCTIONS(&tabled)),
                 "job.yaml:3: column 1 ", "'tabled'");
  assert_refused(*state, SPEC("a", .definitions = DEFINITIONS({"u", "b c", "job.yaml:9"})),
                 "job.yaml:9: column 3 ", "an operator");
  assert_refused(*state, SPEC("σ*x − 1", .parameters = NAMES("σ")), "job.yaml:3: column 5 ",
                 "type - instead");
  assert_refused(*state, SPEC("x²"), "job.yaml:3: column 2 ", "type ^2 instead");
  assert_refused(*state, SPEC("x\xff"), "job.yaml:3: column 2 ", "not ASCII");
  assert_refused(*state, SPEC("tabled(a, y)", .functions = FUNCTIONS(&tabled)),
                 "job.yaml:3: column 11 ", "builds a table from argument 2");
}

static void names_must_be_distinct_and_definitions_without_cycles(void **state) {
  assert_refused(*state, SPEC("1", .parameters = NAMES("y")),
                 "job.yaml:3: ", "'y' is the name of both a variable and a parameter");
  assert_refused(*state, SPEC("1", .parameters = NAMES("p", "q", "p")),
                 "job.yaml:3: ", "'p' is the name of a parameter twice");
  assert_refused(*state, SPEC("1", .definitions = DEFINITIONS({"a", "2", "here"})),
                 "here: ", "both a parameter and a definition");
  assert_refused(*state, SPEC("1", .definitions = DEFINITIONS({"u v", "2", "here"})),
                 "here: ", "cannot name a definition");
  assert_refused(*state,
                 SPEC("u", .definitions = DEFINITIONS({"u", "v", "one"}, {"v", "a*w", "two"},
                                                      {"w", "v+1", "three"})),
                 "two: ", ": v -> w -> v");
  assert_refused(*state, SPEC("1", .definitions = DEFINITIONS({"u", "u", "here"})),
                 "here: ", "u -> u");
  assert_refused(*state, SPEC("tabled(x, a)", .functions = FUNCTIONS(&tabled, &tabled)),
                 "job.yaml:3: ", "two plugins add");
  translate(*state, SPEC("a", .functions = FUNCTIONS(&tabled, &tabled)));
}

static void only_what_is_used_is_listed(void **state) {
  const yoke_translation *t = translate(
      *state, SPEC("d*u", .definitions = DEFINITIONS({"idle", "a*x", NULL}, {"u", "v + 1", NULL},
                                                     {"v", "b*y", NULL})));
  assert_true(t->variable_count == 1 && t->variables[0] == 1);
  assert_true(t->parameter_count == 2 && t->parameters[0] == 1 && t->parameters[1] == 3);
  t = translate(*state, SPEC("gamma(gamma*y0) + e*pi + tabled", .variables = NAMES("T [K]", "y0"),
                             .parameters = NAMES("pi", "gamma", "e", "tabled"),
                             .functions = FUNCTIONS(&tabled)));
  assert_true(t->variable_count == 1 && t->variables[0] == 1 && t->parameter_count == 4);
  t = translate(
      *state, SPEC("tabled(x, a) + tabled(y, a) + tabled(x, b)", .functions = FUNCTIONS(&tabled)));
  assert_int_equal(t->table_size, 20);
  assert_int_equal(occurrences(t->source, tabled.source), 1);
}

static void names_leave_no_trace_in_the_source(void **state) {
  const char *plain =
      translate(*state, SPEC("a*exp(-u) + y", .definitions = DEFINITIONS({"u", "x/b", NULL})))
          ->source;
  const yoke_translation *odd = translate(
      *state, SPEC("return*exp(-__asm__) + λ", .variables = NAMES("t5", "λ", "*/ #error", "*"),
                   .parameters = NAMES("return", "\"\n#include <x>", "prepared"),
                   .definitions = DEFINITIONS({"__asm__", "t5/prepared", "%n */"})));
  assert_string_equal(odd->source, plain);
}

static void points_do_only_the_work_that_needs_a_variable(void **state) {
  const char *code =
      slopes_of(translate(*state, SPEC("a/sqrt(2*pi*c^2) * exp(-(x-b)^2/(2*c^2)) + x^3/log(d)")));
  assert_int_equal(occurrences(code, "yoke_"), 1);
  assert_int_equal(occurrences(code, "/"), 0);
  code = slopes_of(translate(*state, SPEC("a/(1 + (x-b)^2) + cos(c*x)")));
  assert_int_equal(occurrences(code, "yoke_"), 2);
  assert_true(strstr(code, "yoke_fast_reciprocal") && strstr(code, "yoke_sincos"));
  assert_null(strstr(code, "?")); // no guard where nothing is singular
}

static void floats_meet_no_double(void **state) {
  const char *source =
      translate(*state, SPEC("a*exp(-x/3) + erf(b*x)^1.7 + 0.1", .type = YOKE_FLOAT))->source;
  assert_int_equal(occurrences(source, "double"), occurrences(source, "double *tables"));
  assert_int_equal(occurrences(source, "e+0") + occurrences(source, "e-0"),
                   occurrences(source, "f)"));
}

static void the_source_grows_in_step_with_a_sum_of_peaks(void **state) {
  enum { PEAKS = 1365 };
  bench *b = *state;
  const char **names = yoke_arena_allocate(&b->arena, 3 * PEAKS + 1, sizeof *names);
  char *text = yoke_arena_allocate(&b->arena, PEAKS, 64), *end = text;
  for (int i = 0; i < 3 * PEAKS; i++) names[i] = yoke_arena_print(&b->arena, "p%d", i);
  for (int i = 0; i < 3 * PEAKS; i += 3)
    end += sprintf(end, "+p%d*exp(-(x-p%d)^2/(2*p%d^2))", i, i + 1, i + 2);
  const yoke_translation *t = translate(b, SPEC(text, .parameters = names));
  assert_int_equal(t->parameter_count, 3 * PEAKS);
  assert_true(occurrences(slopes_of(t), "\n") < 20 * PEAKS);
}

static void definitions_are_shared_however_deep(void **state) {
  enum { LINKS = 1000 };
  bench *b = *state;
  yoke_definition *chain = yoke_arena_allocate(&b->arena, LINKS + 1, sizeof *chain);
  for (int i = 0; i < LINKS; i++) {
    chain[i].name = yoke_arena_print(&b->arena, "u%d", i);
    chain[i].text =
        i + 1 < LINKS ? yoke_arena_print(&b->arena, "u%d*(1 - u%d)", i + 1, i + 1) : "a*x";
  }
  assert_true(occurrences(slopes_of(translate(b, SPEC("u0", .definitions = chain))), "\n") <
              8 * LINKS);
}

#define TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
  const struct CMUnitTest tests[] = {TEST(errors_give_the_origin_and_the_column),
                                     TEST(names_must_be_distinct_and_definitions_without_cycles),
                                     TEST(only_what_is_used_is_listed),
                                     TEST(names_leave_no_trace_in_the_source),
                                     TEST(points_do_only_the_work_that_needs_a_variable),
                                     TEST(floats_meet_no_double),
                                     TEST(the_source_grows_in_step_with_a_sum_of_peaks),
                                     TEST(definitions_are_shared_however_deep)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
