// Both grammars against known answers, and against random trees written out as text.
#include "formula/formula.h"

#include <math.h>
#include <setjmp.h>

#include <cmocka.h>

#define USUAL YOKE_GRAMMAR_USUAL
#define LAMMPS YOKE_GRAMMAR_LAMMPS

enum { ENERGY, VARIABLE, COMPUTE, RAMP, COUNT, BROKEN };

static const yoke_name names[] = {[ENERGY] = {"pe", YOKE_NAME_VALUE, 0, 0},
                                  [VARIABLE] = {"v_*", YOKE_NAME_VALUE, 0, 0},
                                  [COMPUTE] = {"c_*", YOKE_NAME_VALUE, 0, 2},
                                  [RAMP] = {"ramp", YOKE_NAME_CALL, 2, 2},
                                  [COUNT] = {"count", YOKE_NAME_WORD_CALL, 1, 2},
                                  [BROKEN] = {"broken", YOKE_NAME_VALUE, 0, 0},
                                  {0}};

static yoke_status resolve(void *context, const yoke_symbol *symbol, const double *arguments,
                           double *value) {
  if (symbol->entry == BROKEN) return yoke_fail((yoke_error *)context, YOKE_FAILED, "it broke");
  *value = symbol->entry == ENERGY ? -5 : 0;
  for (int i = 0; i < symbol->count; i++)
    *value = 10 * *value + (symbol->words ? (double)strlen(symbol->words[i]) : arguments[i]);
  return YOKE_OK;
}

typedef struct outcome {
  yoke_status status;
  double value;
  yoke_session session;
} outcome;

static outcome compute(yoke_grammar grammar, const char *text) {
  outcome result = {0};
  yoke_stage stage = {.session = &result.session};
  yoke_formula *formula;
  result.status = yoke_formula_parse(
      &stage, YOKE_SPEC(yoke_formula_spec, .text = text, .grammar = grammar, .names = names),
      &formula);
  if (result.status == YOKE_OK)
    result.status = yoke_formula_evaluate(formula, resolve, &result.session.error, &result.value);
  yoke_formula_release_stage(&stage);
  return result;
}

static void assert_gives(yoke_grammar grammar, const char *text, double value) {
  const outcome result = compute(grammar, text);
  if (result.status != YOKE_OK) fail_msg("%s", result.session.error.message);
  if (result.value != value && !(fabs(result.value - value) <= 4e-16 * fabs(value)))
    fail_msg("%s gives %.17g, not %.17g", text, result.value, value);
}

static void assert_refused(yoke_grammar grammar, const char *text, int column, const char *words) {
  const outcome result = compute(grammar, text);
  const char *message = result.session.error.message;
  char place[32] = "";
  if (column) snprintf(place, sizeof place, "column %d of", column);
  if (result.status != YOKE_BAD_INPUT || !strstr(message, place) || !strstr(message, words))
    fail_msg("%.80s gives status %d: %s", text, result.status, message);
}

// The values for LAMMPS' grammar are those that LAMMPS prints.
static void grammars_give_known_values(void **state) {
  (void)state;
  static const struct {
    const char *text;
    double usual, lammps;
  } cases[] = {{"-2^2", -4, 4},
               {"2^3^2", 512, 64},
               {"2^-1", 0.5, 0.5},
               {"0^0", 1, 1},
               {"!0^0", 0, 1},
               {"!2+1", 1, 1},
               {"--2", 2, 2},
               {"1||0&&0", 1, 1},
               {"2==2<3", 0, 0},
               {"1<2==1", 1, 1},
               {"2<=2", 1, 1},
               {"2>=3", 0, 0},
               {"2>2", 0, 0},
               {"2!=3", 1, 1},
               {"8/4/2-3-1", -3, -3},
               {" 1.e2 +\t.5\r\n", 100.5, 100.5},
               {"log(100)", 2 * M_LN10, 2},
               {"ln(exp(2))", 2, 2},
               {"round(-2.5)", -3, -2},
               {"round(2.5)", 3, 3},
               {"round(0.49999999999999994)", 0, 0},
               {"sign(0)-sign(-3)", 2, 2},
               {"ceil(1.5)*floor(-1.5)", -4, -4},
               {"sqrt(abs(-9))", 3, 3},
               {"sin(asin(0.5))", 0.5, 0.5},
               {"cos(acos(0.5))", 0.5, 0.5},
               {"tan(atan(2))", 2, 2},
               {"atan2(1,0)", M_PI_2, M_PI_2},
               {"ternary(1,2,1/0)", 2, 2},
               {"ternary(0,broken,3)", 3, 3},
               {"2*pe", -10, -10},
               {"c_a[1][1+1]", 12, 12},
               {"ramp(c_a[3],4)", 34, 34}};
  for (int i = 0; i < YOKE_COUNT(cases); i++) {
    assert_gives(USUAL, cases[i].text, cases[i].usual);
    assert_gives(LAMMPS, cases[i].text, cases[i].lammps);
  }
  assert_gives(USUAL, "+2**+3", 8);
  assert_gives(USUAL, "1/0", INFINITY);
  assert_gives(LAMMPS, "-7%3", -1);
  assert_gives(LAMMPS, "2*7%4", 2);
  assert_gives(LAMMPS, "1|^1||1", 1);
  assert_gives(LAMMPS, "1||1|^1", 0);
}

static void only_the_usual_grammar_has_choices_pi_and_more_functions(void **state) {
  (void)state;
  assert_gives(USUAL, "0 ? 1 : 0 ? 2 : 3", 3);
  assert_gives(USUAL, "1 ? 0 ? 1 : 2 : 3", 2);
  assert_gives(USUAL, "1 > 2 || 1 ? 4 + 1 : broken", 5);
  assert_gives(USUAL, "-(0 ? 1 : 2) * max(1 ? 3 : 0, 2)", -6);
  assert_gives(USUAL, "4*arctan(1) - pi + π", M_PI);
  assert_gives(USUAL, "gamma(5) + log10(100) + hypot(3, 4) + pow(2, 3)", 39);
  assert_refused(USUAL, "1 ? 2", 6, "':'");
  assert_refused(LAMMPS, "1 ? 2 : 3", 3, "found '?'");
  assert_refused(LAMMPS, "pi", 1, "unknown name");
  assert_refused(LAMMPS, "sinh(1)", 1, "the nearest known is 'sin'");
}

static void errors_give_the_column_and_the_cause(void **state) {
  (void)state;
  static const struct {
    const char *text;
    int column;
    const char *words;
  } cases[] = {{"", 1, "it ends"},
               {"1 2", 3, "expected an operator, found '2'"},
               {"(1+2", 5, "')'"},
               {"c_a[1", 6, "']'"},
               {"+2", 1, "found '+'"},
               {"2**3", 2, "no operator '**'"},
               {"0x10", 1, "no decimal number"},
               {"1e999", 1, "too large"},
               {"1\xe2\x88\x92x", 2, "not ASCII"},
               {"1+PE", 3, "name 'PE'; the nearest known is 'pe'"},
               {"v_", 1, "unknown name"},
               {"sqr(2)", 1, "nearest known is 'sqrt'"},
               {"pe(2)", 1, "not a function"},
               {"sqrt", 1, "needs parentheses"},
               {"atan2(1)", 1, "must be 2, not 1"},
               {"c_a[1][2][3]", 1, "0 to 2, not 3"},
               {"count(all,)", 11, "an argument"},
               {"0&&1/0", 5, "division by zero"},
               {"1%0", 2, "division by zero"},
               {"0^-1", 2, "power of zero"},
               {"1+sqrt(-1)", 3, "square root"},
               {"log(0)", 1, "logarithm"},
               {"acos(2)", 1, "cosine"}};
  for (int i = 0; i < YOKE_COUNT(cases); i++)
    assert_refused(LAMMPS, cases[i].text, cases[i].column, cases[i].words);
  assert_int_equal(compute(USUAL, "1+broken").status, YOKE_FAILED);
}

static void symbols_are_listed_and_formulas_go_in_any_order(void **state) {
  (void)state;
  yoke_session session = {0};
  yoke_stage stage = {.session = &session};
  const yoke_formula_spec *spec =
      YOKE_SPEC(yoke_formula_spec, .text = "c_a[v_i]/count( all , f(a,b) )", .names = names);
  yoke_formula *formulas[3];
  for (int i = 0; i < 3; i++)
    assert_int_equal(yoke_formula_parse(&stage, spec, &formulas[i]), YOKE_OK);
  yoke_formula_destroy(formulas[1]);
  yoke_formula_destroy(formulas[2]);

  assert_string_equal(yoke_formula_symbol(formulas[0], 0)->text, "v_i");
  assert_int_equal(yoke_formula_symbol(formulas[0], 1)->entry, COMPUTE);
  const yoke_symbol *count = yoke_formula_symbol(formulas[0], 2);
  assert_int_equal(count->count, 2);
  assert_string_equal(count->words[0], "all");
  assert_string_equal(count->words[1], "f(a,b)");
  assert_null(yoke_formula_symbol(formulas[0], 3));
  yoke_formula_release_stage(&stage);
  assert_null(stage.formulas);
}

static char *append(char *end, const char *piece, int times) {
  for (int i = 0; i < times; i++) end = stpcpy(end, piece);
  return end;
}

static void limits_hold_exactly(void **state) {
  (void)state;
  enum { TERMS = YOKE_FORMULA_MAX_LENGTH / 2, DEPTH = YOKE_FORMULA_MAX_DEPTH };
  char text[YOKE_FORMULA_MAX_LENGTH + 2];
  char *end = append(append(text, "1+", TERMS - 1), "1.", 1);
  assert_gives(USUAL, text, TERMS);
  append(end, "0", 1);
  assert_refused(USUAL, text, 0, "at most 262144 characters");

  append(append(append(text, "(", DEPTH), "7", 1), ")", DEPTH);
  assert_gives(USUAL, text, 7);
  static const char *const openers[] = {"(", "-", "+", "1^", "abs(", "c_a["};
  for (int i = 0; i < YOKE_COUNT(openers); i++) {
    append(text, openers[i], DEPTH + 1);
    assert_refused(USUAL, text, 0, "nests more than 100");
  }
}

typedef struct writer {
  yoke_grammar grammar;
  unsigned seed;
  char *end;
  bool undefined;
} writer;

// Writes a random tree with only the parentheses that its place needs, and returns its value.
static double write_tree(writer *w, int depth, int place) {
  static const char signs[] = "<+-*^n"; // n negates
  const bool usual = w->grammar == USUAL;
  const int bindings[] = {1, 2, 2, 3, 5, usual ? 4 : 6};
  if (depth == 0 || rand_r(&w->seed) % 5 == 0) {
    const int digit = 1 + rand_r(&w->seed) % 3;
    *w->end++ = (char)('0' + digit);
    return digit;
  }
  const int pick = rand_r(&w->seed) % 6, binding = bindings[pick];
  const bool unary = signs[pick] == 'n', to_right = unary || (usual && signs[pick] == '^');
  if (binding < place) *w->end++ = '(';
  const double a = unary ? 0 : write_tree(w, depth - 1, binding + to_right);
  *w->end++ = unary ? '-' : signs[pick];
  const double b = write_tree(w, depth - 1, binding + !to_right);
  if (binding < place) *w->end++ = ')';
  if (signs[pick] == '^' && a == 0 && b < 0) w->undefined = true;
  return (const double[]){a < b, a + b, a - b, a * b, pow(a, b), -b}[pick];
}

static void random_trees_survive_being_written(void **state) {
  (void)state;
  int compared = 0;
  for (unsigned seed = 0; seed < 4000; seed++) {
    char text[256] = "";
    writer w = {seed % 2 ? LAMMPS : USUAL, seed, text, false};
    const double value = write_tree(&w, 5, 0);
    if (isnan(value) || w.undefined) continue;
    assert_gives(w.grammar, text, value);
    compared++;
  }
  assert_true(compared > 3000);
}

static void random_text_gives_a_value_or_a_column(void **state) {
  (void)state;
  static const char *const pieces[] = {"1",     "2.5",   "e", "pe", "c_a", "count(",
                                       "ramp(", "sqrt(", "(", ")",  "[",   "]",
                                       ",",     "-",     "*", "^",  "|",   " "};
  int accepted = 0;
  for (unsigned trial = 0, seed = 1; trial < 20000; trial++) {
    char text[64], *end = text;
    for (unsigned i = 0; i <= trial % 9; i++)
      end = stpcpy(end, pieces[rand_r(&seed) % YOKE_COUNT(pieces)]);
    const yoke_grammar grammar = trial % 2 ? LAMMPS : USUAL;
    if (compute(grammar, text).status == YOKE_OK)
      accepted++;
    else
      assert_refused(grammar, text, 0, "column ");
  }
  assert_true(accepted > 500);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(grammars_give_known_values),
      cmocka_unit_test(only_the_usual_grammar_has_choices_pi_and_more_functions),
      cmocka_unit_test(errors_give_the_column_and_the_cause),
      cmocka_unit_test(symbols_are_listed_and_formulas_go_in_any_order),
      cmocka_unit_test(limits_hold_exactly),
      cmocka_unit_test(random_trees_survive_being_written),
      cmocka_unit_test(random_text_gives_a_value_or_a_column)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
