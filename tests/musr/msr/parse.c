// What the parser makes of good input.
#include "msr/functions.h"
#include "musr/msr/tools.h"

static void check_parameters(const musr_input *input) {
  const musr_parameter *all = input->parameters;
  assert_int_equal(input->parameter_count, 7);
  assert_string_equal(all[1].name, "Rate");
  assert_true(all[1].line == 5 && all[1].value == -1.7 && all[1].step == -0.1);
  assert_true(all[0].lower == 0 && all[0].upper == 0.5);
  assert_true(all[3].lower == -INFINITY && all[3].upper == INFINITY);
  for (int i = 0; i < 7; i++) {
    assert_int_equal(musr_parameter_is_free(&all[i]), i < 5);
    assert_int_equal(all[i].is_phase, i == 3);
  }
}

static void check_terms(const musr_input *input) {
  const musr_term *terms = input->terms;
  assert_int_equal(input->term_count, 3);
  assert_true(terms[1].summand == 0 && terms[2].summand == 1 && terms[1].argument_count == 2);
  assert_string_equal(terms[2].theory->name, "simplExpo");
  assert_int_equal(terms[1].arguments[0].kind, MUSR_FUNCTION);
  assert_int_equal(input->functions[terms[1].arguments[0].index].number, 7);
  const musr_reference rate = musr_resolve(&input->runs[0], terms[2].arguments[0]);
  assert_true(rate.kind == MUSR_PARAMETER && rate.index == 1);
}

static void check_runs(const musr_input *input) {
  const musr_run *first = &input->runs[0], *second = &input->runs[1];
  assert_true(first->type == MUSR_SINGLE_HISTOGRAM && second->type == MUSR_ASYMMETRY);
  assert_true(first->packing == 2 && second->packing == 2 && first->file_count == 2);
  assert_string_equal(first->files[1].source.name, "second");
  assert_string_equal(second->files[0].source.format, "MUD");
  assert_true(first->files[1].t0.count == 3 && first->files[1].t0.values[2] == 23);
  assert_true(first->forward.count == 3 && second->forward.count == 2);
  assert_memory_equal(first->forward.values, ((int[]){1, 2, 3}), 3 * sizeof(int));
  assert_memory_equal(second->forward.values, ((int[]){1, 3}), 2 * sizeof(int));
  assert_true(first->range.line == 21 && first->range.start.value == 0.1);
  assert_true(second->range.start.from_good_bin && second->range.start.bins == 2);
}

static void check_commands(const musr_input *input) {
  const musr_command *commands = input->commands;
  assert_int_equal(input->command_count, 4);
  assert_true(commands[0].kind == MUSR_FIX && commands[0].count == 3);
  assert_memory_equal(commands[0].parameters, ((int[]){0, 2, 4}), 3 * sizeof(int));
  assert_int_equal(commands[1].kind, MUSR_MINIMIZE);
  assert_int_equal(musr_command_range(input, &commands[2], 1)->end.bins, 7);
  assert_ptr_equal(musr_command_range(input, &commands[3], 1), &input->runs[1].range);
  assert_true(input->per_nanosecond && input->likelihood_line == 40 && !input->likelihood);
}

static void test_the_sample_however_it_is_saved(void **state) {
  static const struct {
    const char *start, *blank, *newline;
  } ways[] = {{"", " ", "\n"}, {"\xEF\xBB\xBF", " ", "\r\n"}, {"", "\t ", " \r"}, {"", " ", "\n "}};
  for (int way = 0; way < YOKE_COUNT(ways); way++) {
    char text[TEXT_BYTES], *end = stpcpy(text, ways[way].start);
    for (const char *at = SAMPLE; at[1]; at++) // without the final newline
      end = stpcpy(end, *at == ' '    ? ways[way].blank
                        : *at == '\n' ? ways[way].newline
                                      : (char[]){*at, 0});
    musr_input *input = parsed(*state, text);
    if (way != 2) assert_string_equal(input->title, "A sample at 5 \xB5s");
    check_parameters(input);
    check_terms(input);
    check_runs(input);
    check_commands(input);
    musr_input_free(input);
  }
}

static void test_global_gives_each_t0_that_a_run_lacks(void **state) {
  char text[TEXT_BYTES];
  musr_input *input = parsed(*state, edit(text, SAMPLE, "packing 2", "t0 7 8\naddt0 9"));
  const musr_numbers *t0 = &input->runs[1].files[0].t0;
  assert_true(t0->count == 2 && t0->values[0] == 20.25 && t0->values[1] == 8);
  assert_true(input->runs[0].files[0].t0.values[0] == 7 && input->runs[0].packing == 1);
  musr_input_free(input);
}

static void test_likelihood_needs_histograms(void **state) {
  char text[TEXT_BYTES];
  musr_input *input = parsed(*state, edit(text, SAMPLE, "fittype 2", "fittype 4"));
  assert_true(input->likelihood && input->runs[1].alpha.kind == MUSR_ABSENT);
  musr_input_free(input);
}

static yoke_status evaluate(yoke_stage *stage, const char *expression, double *value) {
  static const char *const values[] = {"0.25", "(-1.7)", "1000", "10", "100", "1", "3"};
  const musr_data data = {
      .field = -20, .energy = NAN, .temperature_count = 2, .temperatures = {4, 5}};
  char edited[TEXT_BYTES], *text;
  musr_input *input = parsed(stage, edit(edited, SAMPLE, "gamma_mu * PAR3", expression));
  const yoke_status status =
      musr_function_formula(stage, input, input->functions, input->runs, &data, values, &text);
  musr_input_free(input);
  YOKE_TRY(status);
  yoke_formula *formula;
  assert_ok(stage, yoke_formula_parse(stage, YOKE_SPEC(yoke_formula_spec, .text = text), &formula));
  assert_ok(stage, yoke_formula_evaluate(formula, NULL, NULL, value));
  yoke_formula_destroy(formula);
  free(text);
  return YOKE_OK;
}

static void test_functions_mean_what_they_do_in_musrfit(void **state) {
  const struct {
    const char *expression;
    double value;
  } cases[] = {{"log(par2) + LN(par2)", log10(1.7) + log(1.7)},
               {"sqrt(par2 - 1) * -2", -2 * sqrt(2.7)},
               {"pow(par2, 3) + pow(par2, 1.5)", -4.913 + pow(1.7, 1.5)},
               {"pow(par2 - 1, par7) - pow(par2, par1)", -19.683 - pow(1.7, 0.25)},
               {"pow(pow(par2, -1), 1 + 2)", -1 / 4.913},
               {"-par2 * map1 + map2 - 8 / 4 / 2", -2.89 - 1},
               {"B * T1 - t0 + 1.5E+2", 46},
               {"cos(pi * par1) * gamma_mu", sqrt(0.5) * 0.01355388094}};
  double value = NAN;
  for (int i = 0; i < YOKE_COUNT(cases); i++) {
    assert_ok(*state, evaluate(*state, cases[i].expression, &value));
    assert_near(value, cases[i].value);
  }
  assert_refused(*state, evaluate(*state, "EN", &value), "a.msr:17: fun2 needs an implantation");
  assert_refused(*state, evaluate(*state, "T2", &value), "a.msr:17: fun2 needs a temperature");
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(test_the_sample_however_it_is_saved),
                                     cmocka_unit_test(test_global_gives_each_t0_that_a_run_lacks),
                                     cmocka_unit_test(test_likelihood_needs_histograms),
                                     cmocka_unit_test(test_functions_mean_what_they_do_in_musrfit)};
  return cmocka_run_group_tests(tests, open_stage, close_stage);
}
