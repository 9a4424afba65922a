// Turns the model's numbers for each type, and each pair of types, into the kernels' tables.
#include "engine/state.h"

#include <math.h>

// The squared cutoff and the coefficients, rounded up to whole vector loads.
int md_pair_width(const md_pair *pair) {
  const int used = 1 + (pair->kernel ? pair->coefficient_count : 0);
  return (used + 3) / 4 * 4;
}

double md_largest_cutoff(const md_model *model) {
  double largest = 0;
  for (int k = 0; model->pair.kernel && k < model->types * model->types; k++)
    largest = fmax(largest, model->pair.cutoffs[k]);
  return largest;
}

yoke_status md_load_masses(md_engine *engine, const md_model *model) {
  return md_fill_buffer(engine->masses, model->masses, model->types * sizeof *model->masses);
}

static double pair_table_value(const md_pair *pair, int entry, int column) {
  if (!pair->kernel || column > pair->coefficient_count) return 0;
  if (column == 0) return pair->cutoffs[entry] * pair->cutoffs[entry];
  return pair->coefficients[entry * pair->coefficient_count + column - 1];
}

static yoke_status load_pair_table(md_engine *engine) {
  const md_model *model = engine->model;
  const int width = md_pair_width(&model->pair), size = model->types * model->types * width;
  YOKE_TRY(yoke_buffer_reset(engine->pair_table, size));
  void *table = yoke_buffer_host(engine->pair_table, YOKE_WRITE);
  if (!table) return YOKE_FAILED;
  for (int k = 0; k < size; k++) {
    const double value = pair_table_value(&model->pair, k / width, k % width);
    if (engine->options.double_precision)
      ((double *)table)[k] = value;
    else
      ((float *)table)[k] = (float)value;
  }
  return YOKE_OK;
}

yoke_status md_load_run_tables(md_engine *engine) {
  const md_model *model = engine->model;
  double half_kicks[MD_MAX_TYPES];
  for (int type = 0; type < model->types; type++)
    half_kicks[type] =
        0.5 * model->timestep * model->units->velocity_per_impulse / model->masses[type];
  YOKE_TRY(md_fill_buffer(engine->half_kicks, half_kicks, model->types * sizeof *half_kicks));
  YOKE_TRY(md_load_masses(engine, model));
  return load_pair_table(engine);
}
