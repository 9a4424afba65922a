// The pair style's share of the engine: its table, its programs, its energy and virial.
#include "engine/state.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const char PAIR_STYLE_FILE[] = "md/pair_style.h";

// The squared cutoff and the coefficients, rounded up to whole vector loads.
static int pair_width(const md_pair *pair) {
  const int used = 1 + (pair->kernel ? pair->coefficient_count : 0);
  return (used + 3) / 4 * 4;
}

double md_largest_cutoff(const md_model *model) {
  double largest = 0;
  for (int k = 0; model->pair.kernel && k < model->types * model->types; k++)
    largest = fmax(largest, model->pair.cutoffs[k]);
  return largest;
}

static double pair_table_value(const md_pair *pair, int entry, int column) {
  if (!pair->kernel || column > pair->coefficient_count) return 0;
  if (column == 0) return pair->cutoffs[entry] * pair->cutoffs[entry];
  return pair->coefficients[entry * pair->coefficient_count + column - 1];
}

yoke_status md_load_pair_table(md_engine *engine) {
  const md_model *model = engine->model;
  const int width = pair_width(&model->pair), size = model->types * model->types * width;
  double *values = yoke_stage_allocate(engine->stage, size, sizeof *values);
  if (!values) return YOKE_FAILED;
  for (int k = 0; k < size; k++) values[k] = pair_table_value(&model->pair, k / width, k % width);
  const yoke_status status =
      md_fill_reals(engine->pair_table, values, size, model->double_precision);
  free(values);
  return status;
}

static yoke_status build(md_engine *engine, const md_model *model, const char *file,
                         yoke_program **program) {
  char include_style[256];
  snprintf(include_style, sizeof include_style, "#include \"%s\"\n",
           model->pair.kernel ? model->pair.kernel : "");
  const yoke_source style[] = {{model->pair.kernel ? PAIR_STYLE_FILE : NULL, include_style}, {0}};
  const yoke_constant constants[] = {
      YOKE_INT_CONSTANT("MD_TYPES", model->types),
      YOKE_INT_CONSTANT("MD_PAIR_WIDTH", pair_width(&model->pair)),
      YOKE_INT_CONSTANT("MD_HAS_PAIRS", model->pair.kernel != NULL),
      {0},
  };
  return md_build_program(engine->stage, model, file, style, constants, program);
}

yoke_status md_build_pair_programs(md_engine *engine, const md_model *model) {
  engine->programs.step_and_sum = NULL;
  YOKE_TRY(build(engine, model, "md/step.c", &engine->programs.step));
  return build(engine, model, "md/pair_totals.c", &engine->programs.pair_totals);
}

yoke_status md_build_thermostat_program(md_engine *engine, const md_model *model) {
  return build(engine, model, "md/step_and_sum.c", &engine->programs.step_and_sum);
}

yoke_status md_engine_pair_totals(md_engine *engine, md_pair_totals *totals) {
  const md_lists *lists = &engine->lists;
  YOKE_TRY(MD_LAUNCH_TOTAL(&engine->pair_sums, engine->programs.pair_totals, "sum_pairs",
                           YOKE_VALUE(md_site_frame, lists->frame), YOKE_IN(engine->pair_table),
                           YOKE_IN(lists->neighbours), YOKE_IN(lists->counts),
                           YOKE_IN(lists->sites)));
  double sums[MD_PAIR_SUMS];
  YOKE_TRY(md_total_read(&engine->pair_sums, sums));
  memcpy(totals->virial, sums, sizeof totals->virial);
  totals->energy = sums[MD_PAIR_ENERGY];
  return YOKE_OK;
}

yoke_status md_engine_pair_shares(md_engine *engine, yoke_buffer *shares) {
  const md_lists *lists = &engine->lists;
  YOKE_TRY(yoke_buffer_reset(shares, engine->atoms->count));
  return YOKE_LAUNCH(engine->programs.pair_totals, "share_pairs", YOKE_GRID(engine->atoms->count),
                     YOKE_VALUE(md_site_frame, lists->frame), YOKE_IN(engine->pair_table),
                     YOKE_IN(lists->neighbours), YOKE_IN(lists->counts), YOKE_IN(lists->sites),
                     YOKE_OUT(shares));
}
