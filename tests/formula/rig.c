#include "rig.h"

const char *const rig_names[RIG_INPUTS] = {"x", "y", "a", "b", "c"};

enum { ROW = 1 + RIG_INPUTS }; // in: the formula and its inputs; out: two values and the slopes

static const char kernel_head[] =
    "#define RUN(f, real) { \\\n"
    "  real v[5], prepared[f##_PREPARED], slopes[3] = {0}; \\\n"
    "  for (int i = 0; i < 5; i++) v[i] = in[1 + i]; \\\n"
    "  f##_prepare(v + 2, prepared); \\\n"
    "  f##_tabulate(prepared, tables); \\\n"
    "  if (yoke_member() > 0) return; \\\n"
    "  out[0] = f##_value(v, prepared, tables); \\\n"
    "  out[1] = f##_slopes(v, prepared, tables, slopes); \\\n"
    "  for (int i = 0; i < 4; i++) out[2 + i] = i < 3 ? slopes[i] : 0; \\\n"
    "  return; }\n"
    "YOKE_TEAM(run, (const double *, inputs), (double *, outputs)) {\n"
    "  YOKE_SHARED double tables[256];\n"
    "  const double *in = inputs + 6 * yoke_team(0);\n"
    "  double *out = outputs + 6 * yoke_team(0);\n"
    "  switch ((int)in[0]) {\n";

typedef struct compiled {
  const yoke_translation *translation;
  int first; // the trial that brought the formula
} compiled;

static yoke_program *build(yoke_stage *stage, yoke_translation_spec spec, const rig_trial *trials,
                           int count, compiled *formulas) {
  char *text, prefix[16];
  size_t size;
  FILE *file = open_memstream(&text, &size);
  for (int i = 0; i < count; i++) {
    if (i > 0 && trials[i].type == spec.type && strcmp(trials[i].text, spec.text) == 0) {
      formulas[i] = formulas[i - 1];
      continue;
    }
    snprintf(prefix, sizeof prefix, "f%d", i);
    spec.prefix = prefix, spec.text = trials[i].text, spec.type = trials[i].type;
    ASSERT_OK(stage, yoke_formula_translate(stage, &spec, &formulas[i].translation));
    formulas[i].first = i;
    fputs(formulas[i].translation->source, file);
  }
  fputs(kernel_head, file);
  for (int i = 0; i < count; i++)
    if (formulas[i].first == i)
      fprintf(file, "  case %d: RUN(f%d, %s)\n", i, i,
              trials[i].type == YOKE_FLOAT ? "float" : "double");
  fputs("  }\n}\n", file);
  assert_int_equal(fclose(file), 0);
  yoke_program *program = fixture_build(stage, text);
  free(text);
  return program;
}

static yoke_buffer *make_rows(yoke_stage *stage, const char *name, int count) {
  yoke_buffer *buffer;
  ASSERT_OK(stage, yoke_buffer_create(stage,
                                      YOKE_SPEC(yoke_buffer_spec, .name = name, .type = YOKE_DOUBLE,
                                                .rows = ROW * count),
                                      &buffer));
  return buffer;
}

static void pack(const rig_trial *trial, const compiled *formula, double *row) {
  const yoke_translation *used = formula->translation;
  memset(row, 0, ROW * sizeof *row);
  *row++ = formula->first;
  for (int i = 0; i < used->variable_count; i++) row[i] = trial->inputs[used->variables[i]];
  for (int i = 0; i < used->parameter_count; i++)
    row[RIG_VARIABLES + i] = trial->inputs[RIG_VARIABLES + used->parameters[i]];
}

static void unpack(rig_trial *trial, const yoke_translation *used, const double *row) {
  trial->value = row[0];
  trial->value_with_slopes = row[1];
  for (int i = 0; i < used->parameter_count; i++) trial->slopes[used->parameters[i]] = row[2 + i];
}

void rig_run(yoke_stage *stage, const yoke_definition *definitions,
             const yoke_function *const *functions, rig_trial *trials, int count) {
  const yoke_translation_spec spec = {.struct_size = sizeof spec,
                                      .variables = (const char *[]){"x", "y", NULL},
                                      .parameters = (const char *[]){"a", "b", "c", NULL},
                                      .definitions = definitions,
                                      .functions = functions};
  compiled *formulas = test_calloc(count, sizeof *formulas);
  yoke_program *program = build(stage, spec, trials, count, formulas);
  yoke_buffer *in = make_rows(stage, "in", count), *out = make_rows(stage, "out", count);
  double *inputs = yoke_buffer_host(in, YOKE_WRITE);
  for (int i = 0; i < count; i++) pack(&trials[i], &formulas[i], inputs + ROW * i);
  ASSERT_OK(stage,
            YOKE_LAUNCH(program, "run", YOKE_SPEC(yoke_grid, .size = {count}, .team_size = 32),
                        YOKE_IN(in), YOKE_OUT(out)));
  const double *outputs = yoke_buffer_host(out, YOKE_READ);
  assert_non_null(outputs);
  for (int i = 0; i < count; i++) unpack(&trials[i], formulas[i].translation, outputs + ROW * i);
  test_free(formulas);
}
