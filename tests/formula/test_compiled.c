// Compiled formulas against known answers.
#include "rig.h"

#include <math.h>

enum { MOST_CASES = 64 };

typedef struct known {
  const char *text;
  double inputs[RIG_INPUTS], value, slopes[RIG_PARAMETERS];
} known;

static void assert_close(const rig_trial *trial, const char *what, double found, double expected) {
  const double tolerance = trial->type == YOKE_FLOAT ? 2e-5 : 1e-13;
  if (found != expected && !(fabs(found - expected) <= tolerance * fabs(expected)))
    fail_msg("%s of %s at a = %g is %.17g, not %.17g", what, trial->text,
             trial->inputs[RIG_VARIABLES], found, expected);
}

// In both types.
static void assert_known(yoke_stage *stage, const yoke_definition *definitions,
                         const yoke_function *const *functions, const known *cases, int count) {
  rig_trial trials[2 * MOST_CASES];
  assert_true(count <= MOST_CASES);
  for (int i = 0; i < 2 * count; i++) {
    trials[i] =
        (rig_trial){.text = cases[i % count].text, .type = i < count ? YOKE_DOUBLE : YOKE_FLOAT};
    memcpy(trials[i].inputs, cases[i % count].inputs, sizeof trials[i].inputs);
  }
  rig_run(stage, definitions, functions, trials, 2 * count);
  for (int i = 0; i < 2 * count; i++) {
    const known *expected = &cases[i % count];
    assert_close(&trials[i], "the value", trials[i].value, expected->value);
    assert_close(&trials[i], "the value", trials[i].value_with_slopes, expected->value);
    for (int k = 0; k < RIG_PARAMETERS; k++)
      assert_close(&trials[i], "a slope", trials[i].slopes[k], expected->slopes[k]);
  }
}

// From mpmath, at 30 digits. Beyond 8, CUDA bounds only the absolute error of j0, j1, y0 and y1.
static const struct {
  const char *text;
  double at, value, slope;
} specials[] = {
    {"erf(a)", 0.25, 0.27632639016823693, 1.0600141293761142},
    {"erfc(a)", 3.5, 7.4309837234141275e-7, -5.3994267773847825e-6},
    {"gamma(a)", -2.25, -1.7428148657282527, -7.2476412568591022},
    {"gamma(a)", 0.125, 7.5339415987976119, -63.19841382721321},
    {"gamma(a)", 20.5, 5.406242982335075e+17, 1.6196219485112226e+18},
    {"lgamma(a)", -30.75, -75.739407309060961, 0.30046938161754046},
    {"lgamma(a)", 0.0078125, 4.8475707758816649, -128.56443747297673},
    {"lgamma(a)", 11.5, 16.292000476567241, 2.3982391295357816},
    {"lgamma(a)", 1000, 5905.2204232091812, 6.9072551956488121},
    {"j0(a)", 1.5, 0.51182767173591813, -0.55793650791009964},
    {"j0(a)", 6.5, 0.26009460558160638, 0.15384130140997184},
    {"j1(a)", 0, 0.0, 0.5},
    {"j1(a)", -7.5, -0.13524842757970551, 0.24830653420308433},
    {"y0(a)", 0.25, -0.93157302493005869, 2.7041052293152824},
    {"y0(a)", 5.5, -0.33948059288191104, 0.023758238956389618},
    {"y1(a)", 1.25, -0.58436403661500817, 0.72570808088654732},
    {"i0(a)", 0, 1.0, 0.0},
    {"i0(a)", -2.5, 3.289839144050123, -2.5167162452886984},
    {"i0(a)", 9.75, 2221.6170531057024, 2104.4046883684332},
    {"i0(a)", 10, 2815.7166284662545, 2670.9883037012547},
    {"i0(a)", 19.75, 34140102.060101444, 33264251.978947733},
    {"i0(a)", 20, 43558282.559553533, 42454973.38512777},
    {"i0(a)", -90, 5.1392383455086638e+37, -5.1106068152565982e+37},
    {"i1(a)", 0, 0.0, 0.5},
    {"i1(a)", 0.0009765625, 0.00048828130820766323, 0.50000017881394617},
    {"i1(a)", -9.75, -2104.4046883684332, 2005.7806748115042},
    {"i1(a)", 10, 2670.9883037012547, 2548.617798096129},
    {"i1(a)", 19.75, 33264251.978947733, 32455836.137116749},
    {"i1(a)", -20, -42454973.38512777, 41435533.890297145},
    {"i1(a)", 90, 5.1106068152565982e+37, 5.0824538253391461e+37},
};

static void test_special_functions(void **state) {
  known cases[YOKE_COUNT(specials)];
  for (int i = 0; i < YOKE_COUNT(specials); i++)
    cases[i] =
        (known){specials[i].text, {0, 0, specials[i].at}, specials[i].value, {specials[i].slope}};
  assert_known(*state, NULL, NULL, cases, YOKE_COUNT(cases));
}

static void test_singular_points_and_edges(void **state) {
  static const yoke_definition definitions[] = {
      {"root", "sqrt(a*x)", NULL}, {"turns", "x/a", NULL}, {0}};
  static const known cases[] = {
      {"a*x^b", {0, 0, 2, 1.5}, 0, {0, 0}},
      {"(x-a)^b", {2, 0, 2, 1}, 0, {-1, 0}},
      {"(x-a)^b", {2, 0, 2, 2}, 0, {0, 0}},
      {"c*exp(-(a*x)^b)", {0, 0, 2, 0.5, 3}, 3, {0, 0, 1}},
      {"a*sqrt(x) + b", {0, 0, 2, 1}, 1, {0, 1}},
      {"root + a", {0, 0, 2}, 2, {1}},
      {"sqrt(a) + x", {1, 0, 0}, 1, {INFINITY}},
      {"(x-a)^1.5", {2, 0, 2}, 0, {0}},
      {"c*exp(-hypot(x-a, y-b)^2)", {1, 2, 1, 2, 3}, 3, {0, 0, 1}},
      {"b*exp(-a/x) + c", {0, 0, 2, 3, 4}, 4, {0, 0, 1}},
      {"c/(1 + exp(-a*(x-b))) + c", {-1000, 0, 2, 3, 4}, 4, {0, 0, 1}},
      {"c/(1 + (a/x)^b)", {0, 0, 2, 3, 4}, 0, {0, 0, 0}},
      {"x > a ? b*log(x-a) : c*a", {1, 0, 2, 3, 4}, 8, {4, 0, 2}},
      {"x > a ? b*log(x-a) : c*a", {3, 0, 2, 3, 4}, 0, {-3, 0, 0}},
      {"(x > 0 ? root : b) + (x > 1 ? (y > 0 ? root : c) : c)", {-1, 1, 2, 3, 4}, 7, {0, 1, 1}},
      {"(x > 0 ? root : b) + (x > 1 ? (y > 0 ? root : c) : c)", {2, 1, 2, 3, 4}, 4, {1, 0, 0}},
      {"floor(turns) + (x/a >= 1) + floor(x/49)", {49, 0, 49}, 3, {0}},
      {"b*sqrt(1 - turns^2) + (1 - x/49)^1.5", {49, 0, 49, 0}, 0, {0, 0}},
      {"exp(-(x-a)^2/(2*b^2))",
       {0x1p-36, 0, 0, 0x1p-36},
       0.60653065971263342,
       {0x1p36 * 0.60653065971263342, 0x1p36 * 0.60653065971263342}},
      {"0*a + 2^-1 + (x < 1/0)", {1, 0, 5}, 1.5, {0}},
  };
  assert_known(*state, definitions, NULL, cases, YOKE_COUNT(cases));
}

// series(u, r) is the sum of r^k u^k for k below 100, with a table of the powers of r.
static const char series_source[] =
    "YOKE_FUNCTION void series_table(const double *arguments, double *table) {\n"
    "  for (int k = yoke_member(); k < 100; k += yoke_team_size())\n"
    "    table[k] = yoke_pow(arguments[1], k);\n"
    "}\n"
    "YOKE_FUNCTION double series(const double *arguments, const double *table, double *slopes) {\n"
    "  double sum = 0, weighted = 0, power = 1;\n"
    "  for (int k = 0; k < 100; k++, power *= arguments[0])\n"
    "    sum += table[k] * power, weighted += k * table[k] * power;\n"
    "  for (int i = 0; slopes && i < 2; i++) slopes[i] = weighted / arguments[i];\n"
    "  return sum;\n"
    "}\n";

static const char area_source[] =
    "YOKE_FUNCTION double area(const double *arguments, const double *table, double *slopes) {\n"
    "  if (slopes) slopes[0] = arguments[1], slopes[1] = arguments[0];\n"
    "  return arguments[0] * arguments[1];\n"
    "}";

static void test_functions_of_plugins(void **state) {
  const yoke_function *const functions[] = {
      YOKE_SPEC(yoke_function, .name = "area", .argument_count = 2, .source = area_source),
      YOKE_SPEC(yoke_function, .name = "series", .argument_count = 2, .source = series_source,
                .table_size = 100, .table_arguments = 1 << 1),
      NULL};
  static const known cases[] = {
      {"area(a*x, b) + area(c, c) + area(x, y)", {2, 7, 3, 4, 5}, 63, {8, 6, 10}},
      {"series(a*x, b/2)", {0.5, 0, 1, 2}, 2, {2, 1}},
      {"series(x, a) + series(y, a) + series(x, area(b, c))",
       {0.5, -1.0 / 3, 1, 0.5, 1},
       2 + 0.75 + 4.0 / 3,
       {2 - 3.0 / 16, 8.0 / 9, 4.0 / 9}},
      {"x*series(0.5, a)", {3, 0, 1}, 6, {6}},
  };
  assert_known(*state, NULL, functions, cases, YOKE_COUNT(cases));
}

int main(void) {
  const struct CMUnitTest tests[] = {STAGE_TEST(test_special_functions),
                                     STAGE_TEST(test_singular_points_and_edges),
                                     STAGE_TEST(test_functions_of_plugins)};
  return RUN_STAGE_TESTS(tests);
}
