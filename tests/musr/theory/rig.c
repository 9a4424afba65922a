#include "rig.h"

#include "musr/table_sizes.h"
#include "theory/theory.h"

static const char *const NAMES[] = {
    "a",      "se",     "ge",     "sg",  "stg",   "sekt",    "sgktlf", "sektlf",
    "dgktlf", "dektlf", "lgkt",   "skt", "spg",   "rahf",    "ab",     "tf",
    "if",     "ifgk",   "ifll",   "b",   "ib",    "skg",     "snkzf",  "snktf",
    "dnkzf",  "dnktf",  "mmsetf", "p",   "*ifll", "*dgktlf", "*dektlf"};
static const char *const PARAMETERS[] = {"p0", "p1", "p2", "p3", "p4", "p5", "p6", NULL};

// A kernel for each function, since a compiler is slow with one that holds them all.
static const char KERNEL[] =
    "#define KERNEL(f) \\\n"
    "  YOKE_TEAM(run_##f, (const double *, inputs), (double *, tables), (double *, points)) { \\\n"
    "    double prepared[f##_PREPARED]; \\\n"
    "    f##_prepare(inputs + TIMES, prepared); \\\n"
    "    f##_tabulate(prepared, tables); \\\n"
    "    for (int i = yoke_member(); i < TIMES; i += yoke_team_size()) { \\\n"
    "      double *point = points + i * POINT_WIDTH; \\\n"
    "      point[0] = f##_value(inputs + i, prepared, tables); \\\n"
    "      point[1] = f##_slopes(inputs + i, prepared, tables, point + 2); \\\n"
    "    } \\\n"
    "  }\n";

enum { POINT_WIDTH = sizeof(rig_point) / sizeof(double) };

static const musr_theory *theory_of(const char *name) {
  const musr_theory *theory = musr_theory_find(name + (*name == '*'));
  assert_non_null(theory);
  return theory;
}

int rig_argument_count(const char *name) {
  return strcmp(name, "p") == 0 ? 3 : theory_of(name)->most;
}

static void write_kernel(yoke_stage *stage, FILE *source, int index) {
  char call[256], prefix[16];
  FILE *file = fmemopen(call, sizeof call, "w");
  musr_theory_write_call(file, theory_of(NAMES[index]), "t", PARAMETERS,
                         rig_argument_count(NAMES[index]),
                         &(musr_quirks){.reproduced = *NAMES[index] != '*'});
  assert_int_equal(fclose(file), 0);
  snprintf(prefix, sizeof prefix, "f%d", index);
  const yoke_translation_spec *spec =
      YOKE_SPEC(yoke_translation_spec, .prefix = prefix, .type = YOKE_DOUBLE, .text = call,
                .variables = (const char *[]){"t", NULL}, .parameters = PARAMETERS,
                .functions = musr_theory_functions);
  const yoke_translation *translation;
  ASSERT_OK(stage, yoke_formula_translate(stage, spec, &translation));
  fprintf(source, "%s\nKERNEL(%s)\n", translation->source, prefix);
}

static yoke_buffer *make_buffer(yoke_stage *stage, const char *name, int rows) {
  const yoke_buffer_spec *spec =
      YOKE_SPEC(yoke_buffer_spec, .name = name, .type = YOKE_DOUBLE, .rows = rows);
  yoke_buffer *buffer;
  ASSERT_OK(stage, yoke_buffer_create(stage, spec, &buffer));
  return buffer;
}

rig rig_open(yoke_stage *stage) {
  char *text;
  size_t size;
  FILE *source = open_memstream(&text, &size);
  fprintf(source, "#define TIMES %d\n#define POINT_WIDTH %d\n%s", RIG_TIMES, POINT_WIDTH, KERNEL);
  for (int i = 0; i < YOKE_COUNT(NAMES); i++) write_kernel(stage, source, i);
  assert_int_equal(fclose(source), 0);
  const rig r = {stage,
                 fixture_build(stage, text),
                 make_buffer(stage, "inputs", RIG_TIMES + RIG_ARGUMENTS),
                 make_buffer(stage, "tables", MUSR_DYNAMIC_TABLE_SIZE),
                 make_buffer(stage, "points", RIG_TIMES * POINT_WIDTH),
                 .team_size = 32};
  free(text);
  return r;
}

void rig_run(const rig *r, rig_line line, const double times[RIG_TIMES],
             rig_point points[RIG_TIMES]) {
  int index = 0;
  while (strcmp(NAMES[index], line.name) != 0) index++;
  char kernel[16];
  snprintf(kernel, sizeof kernel, "run_f%d", index);
  double *inputs = yoke_buffer_host(r->inputs, YOKE_WRITE);
  assert_non_null(inputs);
  memcpy(inputs, times, RIG_TIMES * sizeof *times);
  memcpy(inputs + RIG_TIMES, line.arguments, sizeof line.arguments);
  ASSERT_OK(r->stage, YOKE_LAUNCH(r->program, kernel,
                                  YOKE_SPEC(yoke_grid, .size = {1}, .team_size = r->team_size),
                                  YOKE_IN(r->inputs), YOKE_OUT(r->tables), YOKE_OUT(r->points)));
  const rig_point *results = yoke_buffer_host(r->points, YOKE_READ);
  assert_non_null(results);
  memcpy(points, results, RIG_TIMES * sizeof *points);
}
