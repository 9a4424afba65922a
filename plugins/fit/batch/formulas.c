#include "batch/formulas.h"

#include "batch/inputs.h"

#include <math.h>

static const char *const setting_names[] = {"start", "min", "max"};
static const char *const data_facts[] = {"data_min", "data_max", "data_mean", "data_sum"};
static const char *const cell_facts[] = {"peak", "centroid", "width"};

enum { PLAIN = -1, UNBOUND = -1 };

// What a name stands for: a variable, a fact about a variable, or, with none, about the data.
typedef struct meaning {
  const char *variable;
  int cell; // UNBOUND for a column
  int fact;
} meaning;

typedef struct vocabulary {
  const char **names;
  meaning *meanings;
  int count;
} vocabulary;

// The user's own names hide the built-in ones.
static void add_word(const batch_problem *problem, vocabulary *words, const char *name,
                     meaning sense) {
  if (fit_name_index(words->names, name) >= 0) return;
  if (fit_name_index(problem->options.parameter_names, name) >= 0) return;
  words->names[words->count] = name;
  words->meanings[words->count++] = sense;
}

static yoke_status list_variables(batch_problem *problem, const char *formula, vocabulary *words) {
  const char *const *columns;
  YOKE_TRY(fit_columns_variables(&problem->columns, &problem->options, formula, &columns));
  size_t count = 0;
  while (columns[count]) count++;
  const size_t most = (count + 2) * (1 + FIT_CELL_FACTS) + FIT_DATA_FACTS + 1;
  FIT_ALLOCATE(problem->stage, words->names, most);
  FIT_ALLOCATE(problem->stage, words->meanings, most);
  for (size_t k = 0; k < count; k++)
    add_word(problem, words, columns[k], (meaning){columns[k], UNBOUND, PLAIN});
  add_word(problem, words, "ix", (meaning){"ix", FIT_CELL_IX, PLAIN});
  add_word(problem, words, "iy", (meaning){"iy", FIT_CELL_IY, PLAIN});
  return YOKE_OK;
}

static yoke_status list_facts(batch_problem *problem, vocabulary *words) {
  const int variable_count = words->count;
  for (int fact = 0; fact < FIT_DATA_FACTS; fact++)
    add_word(problem, words, data_facts[fact], (meaning){NULL, UNBOUND, fact});
  for (int k = 0; k < variable_count; k++)
    for (int fact = 0; fact < FIT_CELL_FACTS; fact++) {
      const char *name =
          yoke_stage_format(problem->stage, "%s_%s", words->names[k], cell_facts[fact]);
      if (!name) return YOKE_FAILED;
      add_word(problem, words, name, (meaning){words->names[k], words->meanings[k].cell, fact});
    }
  return YOKE_OK;
}

static const batch_input *find_input(const batch_problem *problem, const fit_column *column) {
  for (const batch_input *input = problem->inputs; input < problem->inputs + problem->input_count;
       input++)
    if (input->column->column == column->column && input->column->buffer == column->buffer)
      return input;
  return NULL;
}

// A variable's cell, and whether it differs from point to point.
static yoke_status bind_variable(batch_problem *problem, meaning sense, const char *origin,
                                 int *cell, bool *varies) {
  *cell = sense.cell;
  *varies = true;
  if (sense.cell != UNBOUND) return YOKE_OK;
  const fit_column *column;
  YOKE_TRY(fit_columns_find(&problem->columns, (fit_text){sense.variable, origin}, &column));
  const batch_input *input = find_input(problem, column);
  if (!input) {
    YOKE_TRY(batch_input_add(problem, column, origin, problem->cell_count++));
    input = &problem->inputs[problem->input_count - 1];
  }
  *cell = input->cell;
  *varies = input->layout != BATCH_NUMBER_PER_FIT;
  return YOKE_OK;
}

// A number for the whole fit is the same at the peak as anywhere.
static yoke_status bind_fact(batch_problem *problem, meaning sense, const char *origin, int *fact) {
  *fact = sense.fact;
  if (!sense.variable) return YOKE_OK;
  int cell;
  bool varies;
  YOKE_TRY(bind_variable(problem, sense, origin, &cell, &varies));
  if (varies && sense.fact == PLAIN)
    return FIT_REFUSE(problem->stage, origin,
                      "'%s' differs from point to point, so no start value or bound can use it; "
                      "these can use %s_centroid, %s_width and %s_peak, or data_max and its like",
                      sense.variable, sense.variable, sense.variable, sense.variable);
  *fact = FIT_FACT(cell, sense.fact == PLAIN ? FIT_AT_PEAK : sense.fact);
  return YOKE_OK;
}

// `spec` lacks the type and the functions.
static yoke_status translate(batch_problem *problem, yoke_translation_spec spec,
                             batch_formula *formula) {
  if (!spec.prefix) return YOKE_FAILED;
  spec.struct_size = sizeof spec;
  spec.type = problem->real;
  spec.functions = problem->options.functions;
  YOKE_TRY(fit_columns_explain(
      &problem->columns, yoke_formula_translate(problem->stage, &spec, &formula->translation)));
  if (formula->translation->table_size)
    return FIT_REFUSE(problem->stage, spec.origin,
                      "a function in this formula builds a table, for which a batch has no room; "
                      "make single or global fits with it");
  formula->prefix = spec.prefix;
  FIT_ALLOCATE(problem->stage, formula->arguments, formula->translation->variable_count);
  return YOKE_OK;
}

static yoke_status check_all_used(const batch_problem *problem) {
  const yoke_translation *model = problem->model.translation;
  for (int k = 0; k < problem->parameter_count; k++)
    if (k == model->parameter_count || model->parameters[k] != k)
      return FIT_REFUSE(problem->stage, problem->parameters[k].option->origin,
                        "the model does not use the parameter '%s'",
                        problem->parameters[k].option->name);
  return YOKE_OK;
}

static yoke_status translate_for_points(batch_problem *problem, const char *prefix, fit_text text,
                                        const char *const *parameters, batch_formula *formula) {
  vocabulary words = {0};
  YOKE_TRY(list_variables(problem, text.text, &words));
  YOKE_TRY(translate(
      problem,
      (yoke_translation_spec){.prefix = prefix,
                              .text = text.text,
                              .origin = text.origin,
                              .variables = words.names,
                              .parameters = parameters,
                              .definitions = parameters ? problem->options.definitions : NULL},
      formula));
  bool varies;
  for (int k = 0; k < formula->translation->variable_count; k++)
    YOKE_TRY(bind_variable(problem, words.meanings[formula->translation->variables[k]], text.origin,
                           &formula->arguments[k], &varies));
  return YOKE_OK;
}

yoke_status batch_formulas_translate_sigma(batch_problem *problem) {
  return translate_for_points(problem, "fit_sigma", problem->options.sigma, NULL, &problem->sigma);
}

static yoke_status translate_model(batch_problem *problem) {
  const char **names;
  FIT_ALLOCATE(problem->stage, names, problem->parameter_count + 1);
  for (int k = 0; k < problem->parameter_count; k++) names[k] = problem->parameters[k].option->name;
  YOKE_TRY(
      translate_for_points(problem, "fit_model", problem->options.model, names, &problem->model));
  return check_all_used(problem);
}

static yoke_status translate_setting(batch_problem *problem, batch_parameter *parameter, int which,
                                     fit_text text) {
  batch_formula *formula = &parameter->settings[which];
  formula->number = which == BATCH_LOWER ? -INFINITY : INFINITY;
  if (!text.text) return YOKE_OK;
  if (fit_text_number(problem->stage, text, setting_names[which], &formula->number) == YOKE_OK)
    return YOKE_OK;
  vocabulary words = {0};
  YOKE_TRY(list_variables(problem, text.text, &words));
  YOKE_TRY(list_facts(problem, &words));
  const char *prefix =
      yoke_stage_format(problem->stage, "fit_%s_%d", setting_names[which], parameter->place);
  YOKE_TRY(translate(
      problem,
      (yoke_translation_spec){
          .prefix = prefix, .text = text.text, .origin = text.origin, .variables = words.names},
      formula));
  for (int k = 0; k < formula->translation->variable_count; k++)
    YOKE_TRY(bind_fact(problem, words.meanings[formula->translation->variables[k]], text.origin,
                       &formula->arguments[k]));
  return YOKE_OK;
}

// What formulas give is checked fit by fit, in the kernel.
static yoke_status check_numbers(const batch_problem *problem, const batch_parameter *parameter) {
  const batch_formula *start = &parameter->settings[BATCH_START];
  const batch_formula *min = &parameter->settings[BATCH_LOWER];
  const batch_formula *max = &parameter->settings[BATCH_UPPER];
  const double lower = min->translation ? -INFINITY : min->number;
  const double upper = max->translation ? INFINITY : max->number;
  const fit_parameter_option *option = parameter->option;
  if (lower >= upper)
    return FIT_REFUSE(problem->stage, option->origin, "the min of '%s' must be below its max",
                      option->name);
  if (start->translation) return YOKE_OK;
  if (!isfinite(start->number) || start->number < lower || start->number > upper)
    return FIT_REFUSE(problem->stage, option->origin,
                      "the start of '%s' must be finite and within its bounds", option->name);
  return YOKE_OK;
}

yoke_status batch_formulas_translate(batch_problem *problem) {
  YOKE_TRY(translate_model(problem));
  problem->data_cell_count = problem->cell_count;
  for (int k = 0; k < problem->parameter_count; k++) {
    batch_parameter *parameter = &problem->parameters[k];
    YOKE_TRY(translate_setting(problem, parameter, BATCH_START, parameter->option->start));
    YOKE_TRY(translate_setting(problem, parameter, BATCH_LOWER, parameter->option->min));
    YOKE_TRY(translate_setting(problem, parameter, BATCH_UPPER, parameter->option->max));
    YOKE_TRY(check_numbers(problem, parameter));
  }
  return YOKE_OK;
}
