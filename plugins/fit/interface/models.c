// Translates each set's model, and lets sets whose code comes out the same share it.
#include "interface/solver.h"
#include "job/options.h"

static yoke_status translate(yoke_fit_solver *self, yoke_translation_spec spec, int set, int model,
                             const yoke_translation **translation) {
  const yoke_fit_set *given = fit_given_set(self, set);
  spec.prefix = yoke_stage_format(self->stage, FIT_MODEL_PREFIX, model);
  spec.text = given->model;
  spec.origin = given->origin;
  spec.definitions = given->definitions;
  return spec.prefix ? yoke_formula_translate(self->stage, &spec, translation) : YOKE_FAILED;
}

static yoke_status describe_names(yoke_fit_solver *self, yoke_translation_spec *spec) {
  const yoke_function **functions;
  const char **symbols;
  YOKE_TRY(fit_collect_functions(self->stage, &functions));
  FIT_ALLOCATE(self->stage, symbols, self->given.parameter_count + 1);
  for (int k = 0; k < self->given.parameter_count; k++) {
    symbols[k] = yoke_stage_format(self->stage, "p%d", k + 1);
    if (!symbols[k]) return YOKE_FAILED;
  }
  *spec = (yoke_translation_spec){.struct_size = sizeof *spec,
                                  .type = YOKE_DOUBLE,
                                  .variables = self->given.variables,
                                  .parameters = symbols,
                                  .functions = functions};
  return YOKE_OK;
}

yoke_status fit_compile_models(yoke_fit_solver *self) {
  const int set_count = self->given.set_count;
  fit_problem *problem = &self->problem;
  yoke_translation_spec spec;
  YOKE_TRY(describe_names(self, &spec));
  FIT_ALLOCATE(self->stage, self->translations, set_count);
  FIT_ALLOCATE(self->stage, self->sets, set_count);
  FIT_ALLOCATE(self->stage, problem->models, set_count);
  for (int s = 0; s < set_count; s++) {
    // All under one prefix, so that their sources can be compared.
    YOKE_TRY(translate(self, spec, s, 0, &self->translations[s]));
    int twin = 0;
    while (strcmp(self->translations[twin]->source, self->translations[s]->source) != 0) twin++;
    const int model = twin < s ? self->sets[twin].model : problem->model_count++;
    if (twin == s) YOKE_TRY(translate(self, spec, s, model, &problem->models[model]));
    self->sets[s] = (fit_set){.model = model, .parameters = self->translations[s]->parameters};
  }
  return fit_pass_create(self->stage, problem->models, problem->model_count, problem->poisson,
                         &self->pass);
}
