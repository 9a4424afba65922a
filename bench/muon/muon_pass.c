// Times one pass of the fit plugin over the histograms that bench/muon.py writes, as the minimiser
// sees it: from values on the host to the objective, gradient and normal matrix on the host.
#include "pass/pass.h"

#include <math.h>

enum { SETS = 16, WIDTH = 6, SHARED = 2, PARAMETERS = SHARED + SETS * (WIDTH - SHARED) };
enum { ROUNDS = 101 };

static const char *const VARIABLES[] = {"t", NULL};
static const char *const NAMES[WIDTH + 1] = {"rate", "nu", "N0", "A", "phi", "B", NULL};

typedef struct problem {
  fit_set sets[SETS];
  int parameters[SETS][WIDTH];
  double values[PARAMETERS], gradient[PARAMETERS], normal[PARAMETERS * PARAMETERS];
  fit_pass *pass;
} problem;

static yoke_status read_dataset(yoke_table *table, const char *name, int64_t rows, double *values) {
  const yoke_column *column = NULL;
  YOKE_TRY(yoke_table_find(table, name, &column));
  return yoke_table_read(table, column, 0, rows, YOKE_DOUBLE, values);
}

static yoke_status load(yoke_stage *stage, problem *p, fit_objective *objective) {
  yoke_table *table = NULL;
  const yoke_column *column = NULL;
  yoke_buffer *points = NULL;
  YOKE_TRY(yoke_table_open(stage, yoke_option_text(stage, "data"), &table));
  YOKE_TRY(yoke_table_find(table, "points", &column));
  YOKE_TRY(yoke_buffer_create(stage,
                              YOKE_SPEC(yoke_buffer_spec, .name = "points", .type = YOKE_DOUBLE,
                                        .row_shape = {column->row_shape[0]}, .rows = column->rows),
                              &points));
  double *rows = yoke_buffer_host(points, YOKE_WRITE);
  if (!rows) return YOKE_FAILED;
  YOKE_TRY(read_dataset(table, "points", column->rows, rows));
  YOKE_TRY(read_dataset(table, "truth", PARAMETERS, p->values));
  const int64_t bins = column->rows / SETS;
  for (int s = 0; s < SETS; s++) {
    for (int a = 0; a < WIDTH; a++) p->parameters[s][a] = a < SHARED ? a : a + s * (WIDTH - SHARED);
    p->sets[s] = (fit_set){.parameters = p->parameters[s], .first = s * bins, .count = bins};
  }
  return fit_pass_load(p->pass, p->sets, SETS, points, PARAMETERS, objective);
}

static int compare(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static yoke_status measure(yoke_stage *stage, problem *p, const fit_objective *objective,
                           bool with_slopes, const char *name) {
  double seconds[ROUNDS], sum = NAN;
  for (int round = 0; round < ROUNDS; round++) {
    const double start = yoke_stage_seconds(stage);
    YOKE_TRY(objective->evaluate(objective->context, p->values, &sum,
                                 with_slopes ? p->gradient : NULL, with_slopes ? p->normal : NULL));
    seconds[round] = yoke_stage_seconds(stage) - start;
  }
  qsort(seconds, ROUNDS, sizeof *seconds, compare);
  const double results[] = {seconds[ROUNDS / 2], sum};
  return yoke_attribute_numbers(stage, ".", name, YOKE_DOUBLE, results, YOKE_COUNT(results));
}

static yoke_status create(yoke_stage *stage, void **state) {
  problem *p = *state = yoke_stage_allocate(stage, 1, sizeof *p);
  if (!p) return YOKE_FAILED;
  const yoke_value *text = yoke_stage_option(stage, "model");
  const yoke_translation *model = NULL;
  YOKE_TRY(yoke_formula_translate(stage,
                                  YOKE_SPEC(yoke_translation_spec, .prefix = "fit_model_0",
                                            .type = YOKE_DOUBLE, .text = yoke_value_text(text),
                                            .origin = yoke_value_origin(text),
                                            .variables = VARIABLES, .parameters = NAMES),
                                  &model));
  return fit_pass_create(stage, &model, 1, false, &p->pass);
}

static yoke_status run(yoke_stage *stage, void *state) {
  fit_objective objective;
  YOKE_TRY(load(stage, state, &objective));
  YOKE_TRY(measure(stage, state, &objective, false, "objective"));
  return measure(stage, state, &objective, true, "normal");
}

static void destroy(void *state) {
  fit_pass_destroy(((problem *)state)->pass);
  free(state);
}

static const yoke_option OPTIONS[] = {{.name = "data", .type = YOKE_OPTION_PATH, .required = true},
                                      {.name = "model", .type = YOKE_OPTION_TEXT, .required = true},
                                      {0}};

YOKE_PLUGIN = {YOKE_PLUGIN_HEAD, .name = "muon_pass", .options = OPTIONS,
               .create = create, .run = run,          .destroy = destroy};
