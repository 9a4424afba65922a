#include "pass/state.h"

// Beyond this many parameters, a member's sums spill so far that a matrix product is faster.
enum { MOST_NARROW_PARAMETERS = 20 };

int fit_pass_point_width(const yoke_translation *const *models, int model_count) {
  return FIT_FIRST_VARIABLE + fit_models_extent(models, model_count).variables;
}

static yoke_status create_buffers(fit_pass *pass) {
  const int side = pass->extent.width + 1;
  const struct {
    yoke_buffer **buffer;
    const char *name;
    yoke_type type;
    int64_t width, rows;
  } plans[] = {
      {&pass->chunks, "chunks", YOKE_BYTE, sizeof(fit_chunk), 0},
      {&pass->set_chunks, "chunks of sets", YOKE_BYTE, sizeof(fit_set_chunks), 0},
      {&pass->values, "values of sets", YOKE_DOUBLE, 0, 0},
      {&pass->prepared, "prepared values", YOKE_DOUBLE, 0, 0},
      {&pass->tables, "tables", YOKE_DOUBLE, 0, 0},
      {&pass->partials, "sums of chunks", YOKE_DOUBLE, 0, 0},
      {&pass->sums, "sums of sets", YOKE_DOUBLE, 0, 0},
      {&pass->curve, "curve", YOKE_DOUBLE, 0, 0},
      {&pass->residuals, "residuals", YOKE_DOUBLE, 0, 0},
      {&pass->jacobian, "jacobian", YOKE_DOUBLE, side, 0},
      {&pass->product, "normal matrix of a set", YOKE_DOUBLE, side, pass->wide ? side : 0},
  };
  for (int k = 0; k < YOKE_COUNT(plans); k++)
    YOKE_TRY(
        yoke_buffer_create(pass->stage,
                           YOKE_SPEC(yoke_buffer_spec, .name = plans[k].name, .type = plans[k].type,
                                     .row_shape = {plans[k].width}, .rows = plans[k].rows),
                           plans[k].buffer));
  return YOKE_OK;
}

yoke_status fit_pass_create(yoke_stage *stage, const yoke_translation *const *models,
                            int model_count, bool poisson, fit_pass **created) {
  fit_pass *pass = *created = yoke_stage_allocate(stage, 1, sizeof *pass);
  if (!pass) return YOKE_FAILED;
  pass->stage = stage;
  pass->extent = fit_models_extent(models, model_count);
  pass->wide = pass->extent.width > MOST_NARROW_PARAMETERS;
  pass->models = yoke_stage_allocate(stage, model_count, sizeof(const yoke_translation *));
  pass->wide_sums = yoke_stage_allocate(stage, FIT_SUM_COUNT(pass->extent.width), sizeof(double));
  if (!pass->models || !pass->wide_sums) return YOKE_FAILED;
  for (int k = 0; k < model_count; k++) pass->models[k] = models[k];
  YOKE_TRY(create_buffers(pass));
  return fit_build_pass_program(pass, model_count, poisson);
}

void fit_pass_destroy(fit_pass *pass) {
  if (!pass) return;
  free(pass->models);
  free(pass->wide_sums);
  free(pass);
}

yoke_status fit_pass_load(fit_pass *pass, const fit_set *sets, int set_count, yoke_buffer *points,
                          int parameter_count, fit_objective *objective) {
  pass->sets = sets;
  pass->set_count = set_count;
  pass->points = points;
  pass->parameter_count = parameter_count;
  *objective = fit_pass_objective(pass);
  YOKE_TRY(yoke_buffer_reset(pass->values, (int64_t)set_count * pass->extent.width));
  YOKE_TRY(yoke_buffer_reset(pass->prepared, (int64_t)set_count * pass->extent.prepared));
  YOKE_TRY(yoke_buffer_reset(pass->tables, (int64_t)set_count * pass->extent.table_size));
  return fit_share_out(pass);
}

yoke_status fit_pass_curve(fit_pass *pass, const double *values, yoke_buffer **curve,
                           yoke_buffer **residuals) {
  YOKE_TRY(yoke_buffer_reset(pass->curve, yoke_buffer_rows(pass->points)));
  YOKE_TRY(yoke_buffer_reset(pass->residuals, yoke_buffer_rows(pass->points)));
  YOKE_TRY(fit_prepare_sets(pass, values, 0, NULL, 0));
  *curve = pass->curve;
  *residuals = pass->residuals;
  return YOKE_LAUNCH(pass->program, "draw_curve", YOKE_GRID(yoke_buffer_rows(pass->chunks)),
                     YOKE_IN(pass->chunks), YOKE_IN(pass->points), YOKE_IN(pass->prepared),
                     YOKE_IN(pass->tables), YOKE_OUT(pass->curve), YOKE_OUT(pass->residuals));
}
