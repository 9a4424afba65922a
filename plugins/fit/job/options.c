#include "job/options.h"

#include "objective.h"

#include <yoke/fit.h>

static yoke_status read_details(yoke_stage *stage, const yoke_value *map,
                                fit_parameter_option *parameter) {
  static const char *const keys[] = {"start", "min", "max", "fixed", "own", NULL};
  if (yoke_value_count(map) && !yoke_value_key(map, 0))
    return FIT_REFUSE(stage, parameter->origin,
                      "write '%s' as a start value, or as {start: 1, min: 0, max: 9}",
                      parameter->name);
  YOKE_TRY(fit_value_check_map(stage, map, "a parameter", keys));
  YOKE_TRY(fit_value_text(stage, fit_value_find(map, "start"), "start", &parameter->start));
  YOKE_TRY(fit_value_text(stage, fit_value_find(map, "min"), "min", &parameter->min));
  YOKE_TRY(fit_value_text(stage, fit_value_find(map, "max"), "max", &parameter->max));
  YOKE_TRY(fit_value_flag(stage, fit_value_find(map, "fixed"), "fixed", &parameter->fixed));
  return fit_value_flag(stage, fit_value_find(map, "own"), "own", &parameter->own);
}

yoke_status fit_parameter_option_read(yoke_stage *stage, const yoke_value *map, int index,
                                      fit_parameter_option *parameter) {
  const yoke_value *value = yoke_value_item(map, index);
  parameter->name = yoke_value_key(map, index);
  parameter->origin = yoke_value_origin(value);
  if (!fit_is_name(parameter->name))
    return FIT_REFUSE(stage, parameter->origin,
                      "'%.80s' cannot name a parameter: write `NAME: START`, with only letters, "
                      "digits and _ in NAME and a space after the colon",
                      parameter->name);
  return yoke_value_text(value) ? fit_value_text(stage, value, parameter->name, &parameter->start)
                                : read_details(stage, value, parameter);
}

static yoke_status read_parameters(yoke_stage *stage, fit_options *options) {
  const yoke_value *map = yoke_stage_option(stage, "parameters");
  const int count = options->parameter_count = fit_value_count(map);
  if (count > FIT_MAX_PARAMETERS)
    return FIT_REFUSE(stage, yoke_value_origin(map), "a fit has at most %d parameters, not %d",
                      FIT_MAX_PARAMETERS, count);
  FIT_ALLOCATE(stage, options->parameters, count);
  FIT_ALLOCATE(stage, options->parameter_names, count + 1);
  for (int i = 0; i < count; i++) {
    YOKE_TRY(fit_parameter_option_read(stage, map, i, &options->parameters[i]));
    options->parameter_names[i] = options->parameters[i].name;
  }
  return YOKE_OK;
}

static yoke_status read_definitions(yoke_stage *stage, fit_options *options) {
  const yoke_value *map = yoke_stage_option(stage, "define");
  FIT_ALLOCATE(stage, options->definitions, fit_value_count(map) + 1);
  for (int i = 0; i < fit_value_count(map); i++) {
    const char *name = yoke_value_key(map, i);
    fit_text formula = {0};
    if (strchr(name, ')'))
      return FIT_REFUSE(stage, yoke_value_origin(yoke_value_item(map, i)),
                        "'%.80s' cannot name a definition: these take no arguments, and within {} "
                        "a formula with commas needs quotes",
                        name);
    YOKE_TRY(fit_value_text(stage, yoke_value_item(map, i), name, &formula));
    options->definitions[i] = (yoke_definition){name, formula.text, formula.origin};
  }
  return YOKE_OK;
}

// Returns their number, and lists them unless `functions` is NULL.
static int list_functions(const void *const *tables, const yoke_function **functions) {
  int count = 0;
  for (; *tables; tables++) {
    const yoke_fit_functions *offer = *tables;
    for (int i = 0; offer->functions && offer->functions[i]; i++, count++)
      if (functions) functions[count] = offer->functions[i];
  }
  return count;
}

yoke_status fit_collect_functions(yoke_stage *stage, const yoke_function ***functions) {
  const void *const *tables;
  YOKE_TRY(
      yoke_stage_collect_offers(stage, YOKE_FIT_FUNCTIONS, YOKE_FIT_FUNCTIONS_VERSION, &tables));
  FIT_ALLOCATE(stage, *functions, list_functions(tables, NULL) + 1);
  list_functions(tables, *functions);
  return YOKE_OK;
}

yoke_status fit_options_read(yoke_stage *stage, fit_options *options) {
  const char *objective = yoke_option_text(stage, "objective");
  *options = (fit_options){.poisson = strcmp(objective, "poisson") == 0};
  YOKE_TRY(fit_collect_functions(stage, &options->functions));
  YOKE_TRY(fit_value_text(stage, yoke_stage_option(stage, "model"), "model", &options->model));
  YOKE_TRY(fit_value_text(stage, yoke_stage_option(stage, "y"), "y", &options->y));
  YOKE_TRY(fit_value_text(stage, yoke_stage_option(stage, "sigma"), "sigma", &options->sigma));
  YOKE_TRY(read_parameters(stage, options));
  return read_definitions(stage, options);
}
