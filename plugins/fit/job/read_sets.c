// Each set's data, model and range. What a set leaves out, it takes from the stage's options.
#include "job/reader.h"
#include "pass/pass.h"

#include <math.h>

enum { MAX_SET_NAME = 48 };

// Sets with the same text share a translation, whose variables each finds by their names.
typedef struct known_formula {
  const char *text;
  const char *const *variables;
  const yoke_translation *translation;
} known_formula;

typedef struct set_reader {
  fit_reader *reader;
  int index;            // of the set in hand
  fit_columns *columns; // of each set so far
  known_formula *models;
} set_reader;

static bool is_set_name(const char *name) {
  for (const char *letter = name; *letter; letter++)
    if (!isalnum((unsigned char)*letter) && !strchr("-_.", *letter)) return false;
  return *name != '.' && strlen(name) <= MAX_SET_NAME;
}

static yoke_status read_set_name(fit_reader *reader, int index) {
  static const char *const keys[] = {"name",  "data",  "columns",    "y", "sigma",
                                     "model", "range", "parameters", NULL};
  const yoke_value *map = yoke_value_item(reader->sets, index);
  YOKE_TRY(fit_value_check_map(reader->stage, map, "a set", keys));
  fit_text name = {yoke_stage_format(reader->stage, "set%d", index + 1), yoke_value_origin(map)};
  if (!name.text) return YOKE_FAILED;
  YOKE_TRY(fit_value_text(reader->stage, fit_value_find(map, "name"), "name", &name));
  if (!is_set_name(name.text))
    return FIT_REFUSE(reader->stage, name.origin,
                      "a set's name has up to %d letters, digits, - _ and inner dots, not '%.80s'",
                      MAX_SET_NAME, name.text);
  fit_data_set *sets = reader->problem->sets;
  for (int other = 0; other < index; other++)
    if (strcmp(sets[other].name, name.text) == 0)
      return FIT_REFUSE(reader->stage, name.origin, "the set at %s is named '%s' too",
                        sets[other].origin, name.text);
  sets[index] = (fit_data_set){.name = name.text, .origin = yoke_value_origin(map)};
  return YOKE_OK;
}

yoke_status fit_read_set_names(fit_reader *reader) {
  fit_problem *problem = reader->problem;
  problem->set_count = reader->sets ? yoke_value_count(reader->sets) : 1;
  FIT_ALLOCATE(reader->stage, problem->sets, problem->set_count);
  if (!reader->sets) {
    const char *origin = reader->options.model.origin;
    problem->sets[0].origin = origin ? origin : yoke_stage_name(reader->stage);
    return YOKE_OK;
  }
  if (problem->set_count == 0)
    return FIT_REFUSE(reader->stage, yoke_value_origin(reader->sets), "'sets' is empty");
  for (int i = 0; i < problem->set_count; i++) YOKE_TRY(read_set_name(reader, i));
  return YOKE_OK;
}

static yoke_status read_text(const set_reader *self, const char *key, fit_text *text) {
  return fit_value_text(self->reader->stage, fit_set_option(self->reader, self->index, key), key,
                        text);
}

static yoke_status open_data(const set_reader *self, fit_columns *columns) {
  yoke_stage *stage = self->reader->stage;
  const yoke_value *common = yoke_stage_option(stage, "data");
  fit_text path = {0};
  YOKE_TRY(read_text(self, "data", &path));
  if (path.text && !(path.text = yoke_stage_path(stage, "sets", path.text))) return YOKE_FAILED;
  if (!path.text) YOKE_TRY(fit_value_text(stage, common, "data", &path));
  if (!path.text) return YOKE_OK;
  columns->path = path.text;
  for (const fit_columns *other = self->columns; other < columns; other++) {
    if (!other->path || strcmp(other->path, path.text) != 0) continue;
    columns->table = other->table;
    return YOKE_OK;
  }
  if (yoke_table_open(stage, path.text, &columns->table) == YOKE_OK) return YOKE_OK;
  return FIT_REFUSE(stage, path.origin, "%s", yoke_stage_error(stage));
}

static yoke_status read_columns(const set_reader *self) {
  const fit_reader *reader = self->reader;
  fit_columns *columns = &self->columns[self->index];
  columns->stage = reader->stage;
  YOKE_TRY(open_data(self, columns));
  YOKE_TRY(fit_columns_name(columns, fit_set_option(reader, self->index, "columns"),
                            yoke_stage_option(reader->stage, "columns")));
  if (columns->table || columns->alias_count) return YOKE_OK;
  return FIT_REFUSE(reader->stage, reader->problem->sets[self->index].origin,
                    "a fit needs a file as `data`, or other stages' buffers as `columns`");
}

static yoke_status check_shape(yoke_stage *stage, const char *origin, const fit_column *column) {
  if (column->row_shape[0] <= 1 && column->row_shape[1] <= 1) return YOKE_OK;
  return FIT_REFUSE(stage, origin,
                    "%s has several numbers in a row, where a fit takes one; `mode: batch` fits "
                    "each row on its own",
                    column->source);
}

static yoke_status find_column(const set_reader *self, fit_text name, const fit_column **column) {
  YOKE_TRY(fit_columns_find(&self->columns[self->index], name, column));
  return check_shape(self->reader->stage, name.origin, *column);
}

static yoke_status find_variables(const set_reader *self, const known_formula *formula,
                                  const char *origin, const fit_column ***columns) {
  const yoke_translation *translation = formula->translation;
  FIT_ALLOCATE(self->reader->stage, *columns, translation->variable_count);
  for (int k = 0; k < translation->variable_count; k++) {
    const fit_text name = {formula->variables[translation->variables[k]], origin};
    YOKE_TRY(find_column(self, name, &(*columns)[k]));
  }
  return YOKE_OK;
}

static yoke_status translate(const set_reader *self, fit_text text, const char *prefix,
                             known_formula *made) {
  const fit_options *options = &self->reader->options;
  made->text = text.text;
  YOKE_TRY(
      fit_columns_variables(&self->columns[self->index], options, text.text, &made->variables));
  const yoke_status status = yoke_formula_translate(
      self->reader->stage,
      YOKE_SPEC(yoke_translation_spec, .prefix = prefix, .type = YOKE_DOUBLE, .text = text.text,
                .origin = text.origin, .variables = made->variables,
                .parameters = options->parameter_names, .definitions = options->definitions,
                .functions = options->functions),
      &made->translation);
  return fit_columns_explain(&self->columns[self->index], status);
}

static yoke_status read_model(const set_reader *self, fit_data_set *set) {
  const fit_reader *reader = self->reader;
  fit_problem *problem = reader->problem;
  fit_text text = reader->options.model;
  YOKE_TRY(read_text(self, "model", &text));
  if (!text.text) return FIT_REFUSE(reader->stage, set->origin, "a fit needs a `model`");
  while (set->model < problem->model_count && strcmp(self->models[set->model].text, text.text) != 0)
    set->model++;
  known_formula *model = &self->models[set->model];
  if (set->model == problem->model_count) {
    const char *prefix = yoke_stage_format(reader->stage, FIT_MODEL_PREFIX, set->model);
    if (!prefix) return YOKE_FAILED;
    YOKE_TRY(translate(self, text, prefix, model));
    problem->models[problem->model_count++] = model->translation;
  }
  return find_variables(self, model, set->origin, &set->variables);
}

static yoke_status read_formula(const set_reader *self, const char *key, fit_quantity *quantity) {
  const fit_reader *reader = self->reader;
  known_formula made;
  YOKE_TRY(translate(self, quantity->text, FIT_QUANTITY_PREFIX, &made));
  const yoke_translation *formula = quantity->formula = made.translation;
  if (formula->parameter_count)
    return FIT_REFUSE(reader->stage, quantity->text.origin,
                      "'%s' is data, and cannot depend on the parameter '%s'", key,
                      reader->options.parameter_names[formula->parameters[0]]);
  if (formula->table_size)
    return FIT_REFUSE(reader->stage, quantity->text.origin,
                      "only a model can call a function that builds a table, not '%s'", key);
  quantity->column_count = formula->variable_count;
  return find_variables(self, &made, quantity->text.origin, &quantity->columns);
}

// A column's name comes first, as it may look like a formula: "U (mV)", "run/counts".
static yoke_status read_quantity(const set_reader *self, const char *key, fit_quantity *quantity) {
  const fit_text text = quantity->text;
  const fit_column *column;
  if (fit_columns_find(&self->columns[self->index], text, &column) != YOKE_OK)
    return read_formula(self, key, quantity);
  FIT_ALLOCATE(self->reader->stage, quantity->columns, 1);
  quantity->columns[0] = column;
  quantity->column_count = 1;
  return check_shape(self->reader->stage, text.origin, column);
}

static yoke_status read_y(const set_reader *self, fit_data_set *set) {
  yoke_stage *stage = self->reader->stage;
  set->y.text = self->reader->options.y;
  YOKE_TRY(read_text(self, "y", &set->y.text));
  if (!set->y.text.text) {
    const fit_column *column;
    set->y.text = (fit_text){"y", set->origin};
    if (fit_columns_find(&self->columns[self->index], set->y.text, &column) != YOKE_OK)
      return FIT_REFUSE(stage, set->origin, "say which column to fit, with `y: NAME`");
  }
  YOKE_TRY(read_quantity(self, "y", &set->y));
  if (set->y.column_count) return YOKE_OK;
  return FIT_REFUSE(stage, set->y.text.origin, "'y' must name a column, or be a formula of some");
}

static yoke_status read_sigma(const set_reader *self, fit_data_set *set) {
  yoke_stage *stage = self->reader->stage;
  fit_problem *problem = self->reader->problem;
  fit_quantity *sigma = &set->sigma;
  *sigma = (fit_quantity){.text = self->reader->options.sigma, .constant = 1};
  YOKE_TRY(read_text(self, "sigma", &sigma->text));
  if (!sigma->text.text != !problem->sets[0].sigma.text.text)
    return FIT_REFUSE(stage, set->origin,
                      "either all sets have a `sigma` or none, but '%s' and "
                      "'%s' differ",
                      problem->sets[0].name, set->name);
  problem->settings.scales_errors = !sigma->text.text && !problem->poisson;
  if (!sigma->text.text) return YOKE_OK;
  if (problem->poisson)
    return FIT_REFUSE(stage, sigma->text.origin,
                      "counts have no 'sigma'; leave out that or `objective: poisson`");
  if (fit_text_number(stage, sigma->text, "sigma", &sigma->constant) != YOKE_OK)
    return read_quantity(self, "sigma", sigma);
  if (sigma->constant > 0 && isfinite(sigma->constant)) return YOKE_OK;
  return FIT_REFUSE(stage, sigma->text.origin, "'sigma' must be positive, not %.80s",
                    sigma->text.text);
}

static yoke_status read_range(const set_reader *self, const char *name, const yoke_value *ends,
                              fit_range *range) {
  yoke_stage *stage = self->reader->stage;
  const char *origin = yoke_value_origin(ends);
  if (yoke_value_count(ends) != 2 || yoke_value_key(ends, 0))
    return FIT_REFUSE(stage, origin, "write the range of '%.80s' as [LOW, HIGH]", name);
  YOKE_TRY(fit_value_number(stage, yoke_value_item(ends, 0), "range", &range->low));
  YOKE_TRY(fit_value_number(stage, yoke_value_item(ends, 1), "range", &range->high));
  if (range->low > range->high)
    return FIT_REFUSE(stage, origin, "the range of '%.80s' is empty: %g is above %g", name,
                      range->low, range->high);
  return find_column(self, (fit_text){name, origin}, &range->column);
}

static yoke_status read_ranges(const set_reader *self, fit_data_set *set) {
  yoke_stage *stage = self->reader->stage;
  const yoke_value *map = fit_set_option(self->reader, self->index, "range");
  if (!map) map = yoke_stage_option(stage, "range");
  YOKE_TRY(fit_value_check_map(stage, map, "'range'", NULL));
  set->range_count = fit_value_count(map);
  if (set->range_count > FIT_MAX_RANGES)
    return FIT_REFUSE(stage, yoke_value_origin(map), "at most %d columns can have a range",
                      FIT_MAX_RANGES);
  for (int k = 0; k < set->range_count; k++)
    YOKE_TRY(read_range(self, yoke_value_key(map, k), yoke_value_item(map, k), &set->ranges[k]));
  return YOKE_OK;
}

yoke_status fit_read_sets(fit_reader *reader) {
  fit_problem *problem = reader->problem;
  set_reader self = {.reader = reader};
  FIT_ALLOCATE(reader->stage, self.columns, problem->set_count);
  FIT_ALLOCATE(reader->stage, self.models, problem->set_count);
  FIT_ALLOCATE(reader->stage, problem->models, problem->set_count);
  for (; self.index < problem->set_count; self.index++) {
    fit_data_set *set = &problem->sets[self.index];
    YOKE_TRY(read_columns(&self));
    YOKE_TRY(read_model(&self, set));
    YOKE_TRY(read_y(&self, set));
    YOKE_TRY(read_sigma(&self, set));
    YOKE_TRY(read_ranges(&self, set));
  }
  return YOKE_OK;
}
