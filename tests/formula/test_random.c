// Compiled random formulas against the host's evaluator, and their slopes against its differences.
#include "memory/random.h"
#include "rig.h"

#include <math.h>

enum { POINTS = 6, DEPTH = 2, TEXT_BYTES = 2048 };

// Each @ is a random formula. Every shape heads a formula, and keeps its operands in its domain.
static const char *const shapes[] = {"@ + @",
                                     "@ - @",
                                     "@ * @",
                                     "@ / @",
                                     "-@ * @ * @",
                                     "@ / (@ * @)",
                                     "@^2",
                                     "@**3 / @^-2",
                                     "abs(@)^2.5",
                                     "abs(@)^-0.5",
                                     "pow(abs(@), sin(@))",
                                     "abs(@)^0.3",
                                     "@ < @ ? @ : @",
                                     "@ >= 1 && !(@ > 1) || @ <= 0 ? @ : -@",
                                     "ternary(@ != 1, @, @) * (@ == 2)+@",
                                     "min(@, @)",
                                     "max(@, @)",
                                     "hypot(@, @)",
                                     "atan2(@, @)",
                                     "sqrt(abs(@))",
                                     "exp(-abs(@))",
                                     "expm1(sin(@))",
                                     "log(abs(@))",
                                     "log2(abs(@))",
                                     "log10(abs(@))",
                                     "log1p(@^2)",
                                     "sin(@) * cos(@)",
                                     "tan(atan(@) / 2)",
                                     "asin(sin(@) / 2)",
                                     "acos(cos(@) / 2)",
                                     "sinh(sin(@))",
                                     "cosh(cos(@))",
                                     "tanh(@)",
                                     "asinh(@)",
                                     "acosh(2 + @^2)",
                                     "atanh(sin(@) / 2)",
                                     "erf(@)",
                                     "erfc(@)",
                                     "gamma(1.5 + sin(@))",
                                     "lgamma(0.5 + abs(@))",
                                     "j0(@) + j1(@)",
                                     "y0(1 + abs(@)) + y1(1 + abs(@))",
                                     "i0(3 * sin(@)) + i1(3 * cos(@))",
                                     "floor(@) + ceil(@) + round(@) + sign(@) * @",
                                     "sqrt(9 - sin(@) / (3 + cos(@)))"};

enum { SHAPES = YOKE_COUNT(shapes), PLAIN_SHAPES = 7, FORMULAS = SHAPES + SHAPES / 3 };

static char *write_shape(char *end, uint64_t *seed, const char *shape, int depth) {
  static const char *const leaves[] = {"x",     "y",     "a",     "b", "c",
                                       "(a*x)", "(y-b)", "(c/x)", "2", "0.37"};
  *end++ = '(';
  for (; *shape; shape++) {
    if (*shape != '@')
      *end++ = *shape;
    else if (depth == 1 || draw(seed, 4) == 0)
      end = stpcpy(end, leaves[draw(seed, YOKE_COUNT(leaves))]);
    else
      end = write_shape(end, seed, shapes[draw(seed, draw(seed, 3) ? PLAIN_SHAPES : SHAPES)],
                        depth - 1);
  }
  return stpcpy(end, ")");
}

static yoke_status resolve(void *inputs, const yoke_symbol *symbol, const double *arguments,
                           double *value) {
  (void)arguments;
  *value = ((const double *)inputs)[symbol->entry];
  return YOKE_OK;
}

static double shifted(const yoke_formula *formula, rig_trial trial, int input, double shift) {
  double value;
  trial.inputs[input] += shift;
  assert_int_equal(yoke_formula_evaluate(formula, resolve, trial.inputs, &value), YOKE_OK);
  return value;
}

// False near a step or a pole, where differences of two widths disagree.
static bool differentiate(const yoke_formula *formula, const rig_trial *trial, int input,
                          double *slope) {
  const double h = 1e-4;
  double central[2];
  for (int i = 0; i < 2; i++)
    central[i] = (shifted(formula, *trial, input, (i + 1) * h) -
                  shifted(formula, *trial, input, -(i + 1) * h)) /
                 (2 * (i + 1) * h);
  *slope = (4 * central[0] - central[1]) / 3;
  return fabs(central[0] - central[1]) < 1e-5 * (1 + fabs(*slope));
}

static bool compare(yoke_stage *stage, const rig_trial *trial) {
  yoke_name names[RIG_INPUTS + 1] = {0};
  for (int i = 0; i < RIG_INPUTS; i++) names[i].text = rig_names[i];
  yoke_formula *formula;
  ASSERT_OK(stage, yoke_formula_parse(
                       stage, YOKE_SPEC(yoke_formula_spec, .text = trial->text, .names = names),
                       &formula));
  const double value = shifted(formula, *trial, 0, 0);
  double slopes[RIG_INPUTS], scale = 1 + fabs(value);
  for (int i = 0; i < RIG_INPUTS; i++) {
    if (!differentiate(formula, trial, i, &slopes[i])) return false;
    scale += fabs(slopes[i]);
  }
  const bool is_float = trial->type == YOKE_FLOAT;
  const double error = fmax(fabs(trial->value - value), fabs(trial->value_with_slopes - value));
  if (isnan(trial->value + trial->value_with_slopes) || error > (is_float ? 5e-6 : 1e-11) * scale)
    fail_msg("%s is %.17g, not %.17g", trial->text, trial->value, value);
  for (int i = RIG_VARIABLES; i < RIG_INPUTS; i++) {
    const double found = trial->slopes[i - RIG_VARIABLES];
    if (!(fabs(found - slopes[i]) <= (is_float ? 1e-4 : 1e-8) * scale))
      fail_msg("%s by %s is %.17g, not %.17g", trial->text, rig_names[i], found, slopes[i]);
  }
  return true;
}

static void test_values_and_slopes_of_random_formulas(void **state) {
  static char texts[FORMULAS][TEXT_BYTES];
  static rig_trial trials[FORMULAS * POINTS];
  const char *chosen = getenv("YOKE_TEST_SEED");
  uint64_t seed = chosen ? strtoull(chosen, NULL, 10) : 1;
  for (int f = 0; f < FORMULAS; f++) {
    const bool is_float = f >= SHAPES;
    write_shape(texts[f], &seed, shapes[is_float ? 3 * (f - SHAPES) + 2 : f], DEPTH);
    for (rig_trial *trial = trials + f * POINTS; trial < trials + (f + 1) * POINTS; trial++) {
      *trial = (rig_trial){.text = texts[f], .type = is_float ? YOKE_FLOAT : YOKE_DOUBLE};
      for (int i = 0; i < RIG_INPUTS; i++)
        trial->inputs[i] =
            (float)((draw(&seed, 4) ? 1 : -1) * (0.3 + draw(&seed, 1000000) * 1.7e-6));
    }
  }
  rig_run(*state, NULL, NULL, trials, FORMULAS * POINTS);
  int compared = 0;
  for (int i = 0; i < FORMULAS * POINTS; i++) compared += compare(*state, &trials[i]);
  assert_true(compared > 0.85 * FORMULAS * POINTS);
}

int main(void) {
  const struct CMUnitTest tests[] = {STAGE_TEST(test_values_and_slopes_of_random_formulas)};
  return RUN_STAGE_TESTS(tests);
}
