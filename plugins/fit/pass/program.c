// Builds the kernels of a pass around the translated models.
#include "pass/state.h"

#include <stdio.h>
#include <string.h>

extern const yoke_source fit_kernels[];

static int larger(int a, int b) { return a > b ? a : b; }

fit_extent fit_models_extent(const yoke_translation *const *models, int model_count) {
  fit_extent extent = {.width = 1};
  for (int k = 0; k < model_count; k++) {
    extent.width = larger(extent.width, models[k]->parameter_count);
    extent.variables = larger(extent.variables, models[k]->variable_count);
    extent.prepared = larger(extent.prepared, models[k]->prepared_count);
    extent.table_size = larger(extent.table_size, models[k]->table_size);
  }
  return extent;
}

// The text of fit/pass_models.h, for the caller to free; NULL if memory ran out.
static char *join_models(const fit_pass *pass, int model_count) {
  char *text = NULL;
  size_t size = 0;
  FILE *stream = open_memstream(&text, &size);
  if (!stream) return NULL;
  fputs("#define FIT_EACH_MODEL(apply)", stream);
  for (int k = 0; k < model_count; k++) fprintf(stream, " apply(%d)", k);
  for (int k = 0; k < model_count; k++) fprintf(stream, "\n%s", pass->models[k]->source);
  if (fclose(stream) == 0) return text;
  free(text);
  return NULL;
}

static yoke_source embedded(const char *name) {
  const yoke_source *source = fit_kernels;
  while (strcmp(source->name, name) != 0) source++;
  return *source;
}

yoke_status fit_build_pass_program(fit_pass *pass, int model_count, bool poisson) {
  char *models = join_models(pass, model_count);
  if (!models)
    return yoke_stage_fail(pass->stage, YOKE_FAILED, "out of host memory for the models");
  const yoke_source sources[] = {embedded("fit/pass.c"),
                                 embedded("fit/pass_shared.h"),
                                 embedded("fit/loss.h"),
                                 {"fit/pass_models.h", models},
                                 {0}};
  const yoke_constant constants[] = {
      YOKE_INT_CONSTANT("FIT_POISSON", poisson),
      YOKE_INT_CONSTANT("FIT_WIDE", pass->wide),
      YOKE_INT_CONSTANT("FIT_WIDTH", pass->extent.width),
      YOKE_INT_CONSTANT("FIT_PREPARED", pass->extent.prepared),
      YOKE_INT_CONSTANT("FIT_TABLE_SIZE", pass->extent.table_size),
      YOKE_INT_CONSTANT("FIT_POINT_WIDTH", FIT_FIRST_VARIABLE + pass->extent.variables),
  };
  const yoke_status status = yoke_program_build(
      pass->stage,
      YOKE_SPEC(yoke_program_spec, .file = "fit/pass.c", .sources = sources, .constants = constants,
                .constant_count = YOKE_COUNT(constants), .collective = true),
      &pass->program);
  free(models);
  return status;
}
