// A pass against sums and derivatives worked out by hand, for models that are sums of exponentials.
#include "pass/pass.h"
#include "support/fixture.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MOST = 24, POINTS = 1500, FIRST_SET_POINTS = 1100 };

// Set 0 has the model exp(p0 x) + ... with `terms` terms. Set 1 has the first two terms, and gives
// both the fit's last parameter.
typedef struct problem {
  int terms;
  bool poisson;
  int parameters[2][MOST];
  fit_set sets[2];
  double points[POINTS][3], values[MOST];
} problem;

typedef struct answer {
  double sum, gradient[MOST], normal[MOST * MOST], hessian[MOST * MOST];
} answer;

static void make_problem(problem *p, int terms, bool poisson) {
  *p = (problem){.terms = terms, .poisson = poisson};
  for (int a = 0; a < terms; a++) {
    p->parameters[0][a] = a;
    p->parameters[1][a] = terms - 1;
    p->values[a] = sin(a + 1);
  }
  p->sets[0] = (fit_set){0, p->parameters[0], 0, FIRST_SET_POINTS};
  p->sets[1] = (fit_set){1, p->parameters[1], FIRST_SET_POINTS, POINTS - FIRST_SET_POINTS};
  for (int i = 0; i < POINTS; i++) {
    const bool skipped = i % 97 == 0;
    p->points[i][FIT_Y] = skipped ? NAN : (double)(i * 7 % 11);
    p->points[i][FIT_WEIGHT] = skipped ? 0 : poisson ? 1 : 1.5 + cos(i);
    p->points[i][FIT_FIRST_VARIABLE] = skipped ? NAN : sin(3 * i);
  }
}

static void add_point(const problem *p, int i, answer *to) {
  const int set = i >= FIRST_SET_POINTS, n = p->terms;
  const double y = p->points[i][FIT_Y], w = p->points[i][FIT_WEIGHT];
  const double x = p->points[i][FIT_FIRST_VARIABLE];
  double m = 0, slopes[MOST] = {0};
  for (int a = 0; a < (set ? 2 : n); a++) {
    const int k = p->parameters[set][a];
    m += exp(p->values[k] * x);
    slopes[k] += x * exp(p->values[k] * x);
  }
  const double pull = p->poisson ? 1 - y / m : w * (m - y);
  to->sum += p->poisson ? 2 * (m - y + (y > 0 ? y * log(y / m) : 0)) : w * (m - y) * (m - y);
  for (int a = 0; a < n; a++) {
    to->gradient[a] += pull * slopes[a];
    to->hessian[a * n + a] += pull * x * slopes[a];
    for (int b = 0; b < n; b++) {
      to->normal[a * n + b] += (p->poisson ? 1 / m : w) * slopes[a] * slopes[b];
      to->hessian[a * n + b] += (p->poisson ? y / (m * m) : w) * slopes[a] * slopes[b];
    }
  }
}

static const yoke_translation *translate(yoke_stage *stage, const char *prefix, int terms) {
  char names[MOST][8], text[MOST * 16] = "0";
  const char *parameters[MOST + 1] = {0}, *const variables[] = {"x", NULL};
  for (int a = 0; a < terms; a++) {
    snprintf(names[a], sizeof names[a], "p%d", a);
    snprintf(text + strlen(text), sizeof text - strlen(text), " + exp(p%d*x)", a);
    parameters[a] = names[a];
  }
  const yoke_translation *model = NULL;
  ASSERT_OK(stage,
            yoke_formula_translate(stage,
                                   YOKE_SPEC(yoke_translation_spec, .prefix = prefix,
                                             .type = YOKE_DOUBLE, .text = text, .origin = "",
                                             .variables = variables, .parameters = parameters),
                                   &model));
  return model;
}

static void assert_near(const double *found, const double *expected, int count, double tolerance) {
  double scale = 0;
  for (int k = 0; k < count; k++) scale = fmax(scale, fabs(expected[k]));
  for (int k = 0; k < count; k++) assert_true(fabs(found[k] - expected[k]) <= tolerance * scale);
}

static void compare(yoke_stage *stage, int terms, bool poisson) {
  problem p;
  answer expected = {0}, found = {0};
  make_problem(&p, terms, poisson);
  for (int i = 0; i < POINTS; i++)
    if (p.points[i][FIT_WEIGHT] != 0) add_point(&p, i, &expected);

  const yoke_translation *models[] = {translate(stage, "fit_model_0", terms),
                                      translate(stage, "fit_model_1", 2)};
  yoke_buffer *points = NULL;
  fit_pass *pass = NULL;
  fit_objective objective;
  ASSERT_OK(stage,
            yoke_buffer_create(stage,
                               YOKE_SPEC(yoke_buffer_spec, .name = "points", .type = YOKE_DOUBLE,
                                         .row_shape = {3}, .rows = POINTS),
                               &points));
  memcpy(yoke_buffer_host(points, YOKE_WRITE), p.points, sizeof p.points);
  ASSERT_OK(stage, fit_pass_create(stage, models, 2, poisson, &pass));
  ASSERT_OK(stage, fit_pass_load(pass, p.sets, 2, points, terms, &objective));

  ASSERT_OK(stage, objective.evaluate(objective.context, p.values, &found.sum, NULL, NULL));
  assert_near(&found.sum, &expected.sum, 1, 1e-12);
  ASSERT_OK(stage, objective.evaluate(objective.context, p.values, &found.sum, found.gradient,
                                      found.normal));
  assert_near(&found.sum, &expected.sum, 1, 1e-12);
  assert_near(found.gradient, expected.gradient, terms, 1e-12);
  assert_near(found.normal, expected.normal, terms * terms, 1e-12);

  double steps[MOST];
  for (int a = 0; a < terms; a++) steps[a] = 1e-5 * (1 + a % 3);
  ASSERT_OK(stage, objective.curvature(objective.context, p.values, steps, steps, found.hessian));
  assert_near(found.hessian, expected.hessian, terms * terms, 1e-7);
  fit_pass_destroy(pass);
}

static void test_few_parameters(void **state) {
  compare(*state, 4, false);
  compare(*state, 4, true);
}

static void test_so_many_that_blas_multiplies(void **state) { compare(*state, MOST, true); }

int main(void) {
  const struct CMUnitTest tests[] = {STAGE_TEST(test_few_parameters),
                                     STAGE_TEST(test_so_many_that_blas_multiplies)};
  return RUN_STAGE_TESTS(tests);
}
