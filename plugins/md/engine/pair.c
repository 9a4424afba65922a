// The pair styles' share of the engine: their table, their programs, their energy and virial.
#include "engine/state.h"

#include <math.h>

yoke_status md_load_pair_table(md_engine *engine) {
  const md_model *model = engine->model;
  return md_fill_reals(engine->pair_table, model->pair.values, model->pair.value_count,
                       model->double_precision);
}

static bool gathers_charges(const md_pair *pair) {
  return pair->coulomb_count && !pair->has_charge_column;
}

yoke_status md_load_charges(md_engine *engine) {
  const md_pair *pair = &engine->model->pair;
  yoke_buffer *scaled = engine->lists.charges;
  const int64_t count = engine->atoms->count;
  if (!gathers_charges(pair)) return YOKE_OK;
  YOKE_TRY(yoke_buffer_reset(scaled, count));
  YOKE_TRY(YOKE_LAUNCH(engine->programs.charges, "scale_charges", YOKE_GRID(count),
                       YOKE_VALUE(double, sqrt(pair->coulomb_constant)),
                       YOKE_IN(engine->atoms->charge), YOKE_OUT(scaled)));
  return md_engine_fill_halo(engine, scaled);
}

static yoke_status build(md_engine *engine, const md_model *model, const char *file,
                         yoke_program **program) {
  const md_pair *pair = &model->pair;
  const yoke_constant constants[] = {
      YOKE_INT_CONSTANT("MD_TYPES", model->types),
      YOKE_INT_CONSTANT("MD_PAIR_WIDTH", pair->style_count ? pair->width : 4),
      YOKE_INT_CONSTANT("MD_PAIR_STYLE_COUNT", pair->style_count),
      YOKE_INT_CONSTANT("MD_COULOMB_COUNT", pair->coulomb_count),
      YOKE_INT_CONSTANT("MD_GATHERS_CHARGES", gathers_charges(pair)),
      YOKE_INT_CONSTANT("MD_CHARGE_COLUMN", pair->charge_column),
      {0},
  };
  return md_build_program(engine->stage, model, file, pair->sources, constants, program);
}

yoke_status md_build_pair_programs(md_engine *engine, const md_model *model) {
  engine->programs.step_and_sum = engine->programs.pair_groups = NULL;
  YOKE_TRY(build(engine, model, "md/step.c", &engine->programs.step));
  // A run builds the programs of thermostats and of groups when they are first asked for.
  const bool checks = yoke_stage_only_checks(engine->stage);
  if (checks) YOKE_TRY(md_build_thermostat_program(engine, model));
  if (!model->pair.style_count) return YOKE_OK;
  if (checks && model->splits_pairs)
    YOKE_TRY(build(engine, model, "md/pair_groups.c", &engine->programs.pair_groups));
  if (gathers_charges(&model->pair))
    YOKE_TRY(md_build_program(engine->stage, model, "md/charges.c", NULL, NULL,
                              &engine->programs.charges));
  return build(engine, model, "md/pair_totals.c", &engine->programs.pair_totals);
}

yoke_status md_build_thermostat_program(md_engine *engine, const md_model *model) {
  return build(engine, model, "md/step_and_sum.c", &engine->programs.step_and_sum);
}

#define PAIR_ARGUMENTS(engine)                                                                     \
  YOKE_VALUE(md_site_frame, (engine)->lists.frame), YOKE_IN((engine)->pair_table),                 \
      YOKE_IN((engine)->lists.neighbours), YOKE_IN((engine)->lists.counts),                        \
      YOKE_IN((engine)->lists.sites), MD_PAIR_DATA(engine)

yoke_status md_engine_pair_totals(md_engine *engine, double totals[MD_POTENTIAL_COLUMNS],
                                  double *coulomb) {
  const md_pair *pair = &engine->model->pair;
  md_total *total = pair->coulomb_count ? &engine->charged_sums : &engine->pair_sums;
  double sums[MD_CHARGED_SUMS] = {0};
  if (pair->style_count) {
    YOKE_TRY(md_engine_update_ghosts(engine));
    YOKE_TRY(
        MD_LAUNCH_TOTAL(total, engine->programs.pair_totals, "sum_pairs", PAIR_ARGUMENTS(engine)));
    YOKE_TRY(md_total_read(total, sums));
  }
  *coulomb = sums[MD_COULOMB_ENERGY];
  sums[MD_PAIR_ENERGY] += *coulomb;
  for (int c = 0; c < MD_POTENTIAL_COLUMNS; c++) totals[c] = sums[c];
  return YOKE_OK;
}

yoke_status md_engine_pair_shares(md_engine *engine, bool counts_pairs, yoke_buffer *shares) {
  YOKE_TRY(md_engine_update_ghosts(engine));
  YOKE_TRY(yoke_buffer_reset(shares, engine->atoms->count));
  if (!counts_pairs || !engine->model->pair.style_count) return yoke_buffer_zero(shares);
  return YOKE_LAUNCH(engine->programs.pair_totals, "share_pairs", YOKE_GRID(engine->atoms->count),
                     PAIR_ARGUMENTS(engine), YOKE_OUT(shares));
}

yoke_status md_engine_sum_between(md_engine *engine, const md_pair_selection *wanted,
                                  double sums[MD_BETWEEN_COLUMNS], double *coulomb) {
  double totals[MD_CHARGED_SUMS] = {0};
  yoke_program **program = &engine->programs.pair_groups;
  if (engine->model->pair.style_count) {
    if (!*program) YOKE_TRY(build(engine, engine->model, "md/pair_groups.c", program));
    YOKE_TRY(md_engine_update_ghosts(engine));
    YOKE_TRY(md_engine_fill_halo(engine, engine->atoms->groups));
    if (wanted->skips_within || wanted->skips_across)
      YOKE_TRY(md_engine_fill_halo(engine, engine->atoms->molecule));
    YOKE_TRY(MD_LAUNCH_TOTAL(&engine->charged_sums, *program, "sum_between", PAIR_ARGUMENTS(engine),
                             YOKE_IN(engine->atoms->groups),
                             YOKE_IN(engine->atoms->public_molecule),
                             YOKE_VALUE(md_pair_selection, *wanted)));
    YOKE_TRY(md_total_read(&engine->charged_sums, totals));
  }
  for (int axis = 0; axis < 3; axis++) sums[axis] = totals[axis];
  *coulomb = totals[MD_COULOMB_ENERGY];
  sums[MD_BETWEEN_ENERGY] = totals[MD_PAIR_ENERGY] + *coulomb;
  return YOKE_OK;
}
