// Bad input is refused with its line and a remedy.
#include "musr/msr/tools.h"

static const struct {
  const char *old, *new;
  int line;
  const char *message;
} MISTAKES[] = {
    {"3 Field", "4 Field", 6, "expected parameter 3"},
    {"3 Field", "3 Rate", 6, "line 5 has a parameter Rate too"},
    {"0.25 0.01", "0,25 0.01", 4, "decimals with a point"},
    {"-1.7", "\u22121.7", 5, "not ASCII"},
    {"1000 1", "nan 1", 6, "expected a number"},
    {"0 0.5", "0", 4, "4, 5 or 7 words"},
    {"0 0.5", "1 1", 4, "give it the step 0"},
    {"c 1", "a 8", 12, "no parameter 8"},
    {"c 1", "a 0.5", 12, "parameter with step 0"},
    {"c 1", "a fun3", 12, "define it under FUNCTIONS"},
    {"c 1", "asymetry 1", 12, "asymmetry"},
    {"c 1", "+", 12, "both sides of each '+'"},
    {"SE map1", "", 14, "both sides of each '+'"},
    {"+\n", "+ a 1\n", 14, "a line of its own"},
    {"SE map1", "SE map2", 25, "line 15 uses map2"},
    {"map 2 4", "map 2", 33, "line 18 uses map2"},
    {"map 2 4", "map 2 9", 33, "no parameter 9"},
    {"fun7=", "fun2=", 18, "line 17 defines fun2 too"},
    {"fun7=", "fun7 ", 18, "funK = expression"},
    {"PAR3", "par8", 17, "no parameter 8"},
    {"PAR3", "Field", 17, "write par3"},
    {"PAR3", "fun7", 17, "cannot refer to another"},
    {"PAR3", "t", 17, "cannot depend on the time"},
    {"PAR3", "par3^2", 17, "write pow"},
    {"PAR3", "(par3", 17, "expected an operator or ')'"},
    {"PAR3", "pow(par3)", 17, "must be 2, not 1"},
    {"PAR3", "tan", 17, "needs parentheses"},
    {"PAR3", "par3 > 1", 17, "the operators are"},
    {"PAR3", "pow(1,pow(1,pow(1,pow(1,pow(1,1)))))", 17, "nests more than 4"},
    {"gamma_mu", "gama_mu", 17, "nearest known is 'gamma_mu'"},
    {"fittype 0", "fittype 1", 20, "rotating frame) is not supported; fit in the lab"},
    {"fittype 2", "fittype 3", 31, "with 'fittype 2'"},
    {"fittype 2", "fittype 5", 31, "beta-NMR"},
    {"fittype 2", "fittype 7", 31, "no fit type 7"},
    {"fittype 0", "fittype 8", 24, "cannot be added up"},
    {"fit 0.1 1", "fit 1 0.1", 21, "swap"},
    {"fit 0.1 1", "fit 1", 21, "write 'fit start end'"},
    {"fit 0.1 1", "", 23, "needs a 'fit' line"},
    {"packing 2", "packing 0", 22, "whole number from 1"},
    {"packing 2", "packing 99999999999999999999", 22, "whole number from 1"},
    {"packing 2", "norm 5", 22, "put it into each RUN"},
    {"M20 TRIUMF", "M20", 30, "name beamline institute format"},
    {"norm 5", "", 23, "needs a 'norm' line"},
    {"norm 5", "nrom 5", 26, "nearest known is 'norm'"},
    {"norm 5", "map 1", 26, "line 25 gives 'map' too"},
    {"2-3", "3-2", 27, "expected histograms"},
    {"2-3", "1:3:0", 27, "expected histograms"},
    {"2-3", "1-2000000000", 27, "at most 1024"},
    {"t0 20.25", "addt0 20", 36, "no ADDRUN"},
    {"t0 20.25", "backgr.fix 20", 36, "forward backward"},
    {"31 210", "31", 37, "pairs"},
    {"fgb+2", "fgb-2", 38, "fgb or fgb+N"},
    {"COMMANDS", "COMANDS", 39, "nearest known is 'COMMANDS'"},
    {"COMMANDS", "THEORY", 39, "merge it into the one at line 11"},
    {"Asy,3", "Asym", 41, "the nearest is 'Asy'"},
    {"migrad", "MINIMISE", 42, "nearest known is 'MINIMIZE'"},
    {"migrad", "SCALE_N0_BKG", 42, "SCALE_N0_BKG TRUE or"},
    {"migrad", "STRATEGY 3", 42, "STRATEGY takes"},
    {"0 1 fgb lgb-7", "0 1 2", 43, "each of the 2 runs"},
    {"0 1 fgb lgb-7", "0,1 2,5", 43, "decimals with a point"},
};

static yoke_status parse(yoke_stage *stage, const char *text, size_t size) {
  musr_input *input;
  const yoke_status status = musr_input_parse(stage, "a.msr", text, size, &input);
  musr_input_free(input);
  return status;
}

static void test_mistakes(void **state) {
  for (int i = 0; i < YOKE_COUNT(MISTAKES); i++) {
    char text[TEXT_BYTES], place[32];
    edit(text, SAMPLE, MISTAKES[i].old, MISTAKES[i].new);
    assert_refused(*state, parse(*state, text, strlen(text)), MISTAKES[i].message);
    snprintf(place, sizeof place, "a.msr:%d: ", MISTAKES[i].line);
    assert_holds(yoke_stage_error(*state), place);
  }
}

static void test_foreign_files(void **state) {
  assert_refused(*state, parse(*state, "", 0), "no FITPARAMETER block");
  assert_refused(*state, parse(*state, "\xFF\xFEt\0", 4), "save it as UTF-8");
  musr_input *input;
  assert_refused(*state, musr_input_read(*state, "absent.msr", &input), "cannot read absent.msr");
  assert_refused(*state, musr_input_read(*state, ".", &input), "Is a directory");
}

static void test_limits(void **state) {
  static const struct {
    const char *before, *repeated;
    int times;
    const char *message;
  } floods[] = {{"THEORY", "8 p 1 1\n", MUSR_MAX_PARAMETERS, "give it 1 to 4096"},
                {"FUNCTIONS", "a 1\n", MUSR_MAX_TERMS, "THEORY has more than 256"},
                {"GLOBAL", "fun1 = 1\n", MUSR_MAX_FUNCTIONS, "FUNCTIONS has more than 256"},
                {"map 2 0", "ADDRUN a b c d\n", MUSR_MAX_ADDRUNS, "at most 256 ADDRUN"},
                {"COMMANDS", "RUN a b c d\n", MUSR_MAX_RUNS, "more than 1024 RUN"},
                {"migrad", "HESSE\n", MUSR_MAX_COMMANDS, "COMMANDS has more than 1024"},
                {"migrad", "1 ", MUSR_MAX_LINE_BYTES / 2, "more than 8192 bytes"},
                {"migrad", "#       ", MUSR_MAX_INPUT_BYTES / 8, "more than the 4194304 bytes"}};
  char *text = test_malloc(MUSR_MAX_INPUT_BYTES + sizeof SAMPLE);
  for (int i = 0; i < YOKE_COUNT(floods); i++) {
    const char *rest = strstr(SAMPLE, floods[i].before);
    char *end = mempcpy(text, SAMPLE, rest - SAMPLE);
    for (int time = 0; time < floods[i].times; time++) end = stpcpy(end, floods[i].repeated);
    assert_refused(*state, parse(*state, text, stpcpy(end, rest) - text), floods[i].message);
  }
  test_free(text);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(test_mistakes),
                                     cmocka_unit_test(test_foreign_files),
                                     cmocka_unit_test(test_limits)};
  return cmocka_run_group_tests(tests, open_stage, close_stage);
}
