// The fit's parameters: first those that sets share, in the user's order, then each set's own.
#include "job/reader.h"

#include <math.h>

yoke_status fit_read_parameter_names(fit_reader *reader) {
  fit_options *options = &reader->options;
  const char **names;
  FIT_ALLOCATE(reader->stage, names, FIT_MAX_PARAMETERS + 1);
  int count = options->parameter_count;
  for (int i = 0; i < count; i++) names[i] = options->parameter_names[i];
  options->parameter_names = names;

  for (int set = 0; set < reader->problem->set_count; set++) {
    const yoke_value *map = fit_set_option(reader, set, "parameters");
    YOKE_TRY(fit_value_check_map(reader->stage, map, "'parameters'", NULL));
    for (int i = 0; i < fit_value_count(map); i++) {
      fit_parameter_option option = {0};
      YOKE_TRY(fit_parameter_option_read(reader->stage, map, i, &option));
      if (fit_name_index(names, option.name) >= 0) continue;
      if (count == FIT_MAX_PARAMETERS)
        return FIT_REFUSE(reader->stage, option.origin, "a fit has at most %d parameters", count);
      names[count++] = option.name;
    }
  }
  if (count) return YOKE_OK;
  return FIT_REFUSE(reader->stage, reader->problem->sets[0].origin,
                    "a fit needs `parameters` with start values, such as {a: 1, tau: 2.5}");
}

static yoke_status check_bounds(yoke_stage *stage, const char *origin, const fit_parameter *made) {
  if (!isfinite(made->start))
    return FIT_REFUSE(stage, origin, "'%s' needs a finite `start`", made->name);
  if (made->lower >= made->upper)
    return FIT_REFUSE(stage, origin,
                      "the min of '%s', %.15g, must be below its max, %.15g; `fixed: true` holds a "
                      "parameter at its start",
                      made->name, made->lower, made->upper);
  if (made->start < made->lower || made->start > made->upper)
    return FIT_REFUSE(stage, origin, "'%s' starts at %.15g, outside its bounds [%.15g, %.15g]",
                      made->name, made->start, made->lower, made->upper);
  return YOKE_OK;
}

// `owner` is a set's name, or NULL for a shared parameter.
static yoke_status add(fit_reader *reader, const char *owner, const fit_parameter_option *option,
                       int *index) {
  yoke_stage *stage = reader->stage;
  fit_problem *problem = reader->problem;
  if (problem->parameter_count == FIT_MAX_PARAMETERS)
    return FIT_REFUSE(stage, option->origin, "a fit has at most %d parameters, over all its sets",
                      FIT_MAX_PARAMETERS);
  *index = problem->parameter_count++;
  fit_parameter *made = &problem->parameters[*index];
  *made = (fit_parameter){option->name, NAN, -INFINITY, INFINITY, option->fixed};
  if (owner) made->name = yoke_stage_format(reader->stage, "%s.%s", owner, option->name);
  if (!made->name) return YOKE_FAILED;
  YOKE_TRY(fit_text_number(stage, option->start, "start", &made->start));
  YOKE_TRY(fit_text_number(stage, option->min, "min", &made->lower));
  YOKE_TRY(fit_text_number(stage, option->max, "max", &made->upper));
  return check_bounds(stage, option->origin, made);
}

static const yoke_translation *model_of(const fit_reader *reader, int set) {
  return reader->problem->models[reader->problem->sets[set].model];
}

// `name` is an index into the parameter names, as in all that follows.
static bool uses(const fit_reader *reader, int set, int name) {
  const yoke_translation *model = model_of(reader, set);
  for (int k = 0; k < model->parameter_count; k++)
    if (model->parameters[k] == name) return true;
  return false;
}

// The place of a parameter in a set's own map, or -1.
static int find_entry(const fit_reader *reader, int set, int name) {
  const yoke_value *map = fit_set_option(reader, set, "parameters");
  for (int i = 0; i < fit_value_count(map); i++)
    if (strcmp(yoke_value_key(map, i), reader->options.parameter_names[name]) == 0) return i;
  return -1;
}

static bool shares(const fit_reader *reader, int set, int name) {
  return name < reader->options.parameter_count && !reader->options.parameters[name].own &&
         find_entry(reader, set, name) < 0;
}

static yoke_status add_if_shared(fit_reader *reader, int name, int *index) {
  const fit_parameter_option *option = &reader->options.parameters[name];
  bool is_used = false;
  for (int set = 0; set < reader->problem->set_count; set++) {
    if (!uses(reader, set, name)) continue;
    if (shares(reader, set, name)) return add(reader, NULL, option, index);
    is_used = true;
  }
  if (is_used) return YOKE_OK;
  return FIT_REFUSE(reader->stage, option->origin, "no model uses the parameter '%s'",
                    option->name);
}

static yoke_status add_own(fit_reader *reader, int set, int name, int *index) {
  const fit_options *options = &reader->options;
  const fit_data_set *owner = &reader->problem->sets[set];
  fit_parameter_option option = {0};
  if (name < options->parameter_count) option = options->parameters[name];
  const int entry = find_entry(reader, set, name);
  if (entry >= 0)
    YOKE_TRY(fit_parameter_option_read(reader->stage, fit_set_option(reader, set, "parameters"),
                                       entry, &option));
  if (option.name) return add(reader, owner->name, &option, index);
  return FIT_REFUSE(reader->stage, owner->origin,
                    "the set '%s' needs a start for '%s', which only other sets have", owner->name,
                    options->parameter_names[name]);
}

static yoke_status check_own_are_used(const fit_reader *reader, int set) {
  const yoke_value *map = fit_set_option(reader, set, "parameters");
  for (int i = 0; i < fit_value_count(map); i++) {
    const char *name = yoke_value_key(map, i);
    if (!uses(reader, set, fit_name_index(reader->options.parameter_names, name)))
      return FIT_REFUSE(reader->stage, yoke_value_origin(yoke_value_item(map, i)),
                        "the model of the set '%s' does not use the parameter '%s'",
                        reader->problem->sets[set].name, name);
  }
  return YOKE_OK;
}

static yoke_status connect_set(fit_reader *reader, int set, const int *shared) {
  YOKE_TRY(check_own_are_used(reader, set));
  const yoke_translation *model = model_of(reader, set);
  int *indices;
  FIT_ALLOCATE(reader->stage, indices, model->parameter_count);
  reader->problem->sets[set].parameters = indices;
  for (int k = 0; k < model->parameter_count; k++) {
    const int name = model->parameters[k];
    if (shares(reader, set, name))
      indices[k] = shared[name];
    else
      YOKE_TRY(add_own(reader, set, name, &indices[k]));
  }
  return YOKE_OK;
}

yoke_status fit_read_parameters(fit_reader *reader) {
  int *shared;
  FIT_ALLOCATE(reader->stage, shared, reader->options.parameter_count);
  FIT_ALLOCATE(reader->stage, reader->problem->parameters, FIT_MAX_PARAMETERS);
  for (int name = 0; name < reader->options.parameter_count; name++)
    YOKE_TRY(add_if_shared(reader, name, &shared[name]));
  for (int set = 0; set < reader->problem->set_count; set++)
    YOKE_TRY(connect_set(reader, set, shared));
  return YOKE_OK;
}
