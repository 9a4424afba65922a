#include "batch/source.h"

#include "batch/inputs.h"
#include "sources.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static const char *const type_names[] = {
    [YOKE_BYTE] = "uint8_t",  [YOKE_INT32] = "int32_t",   [YOKE_UINT32] = "uint32_t",
    [YOKE_INT64] = "int64_t", [YOKE_UINT64] = "uint64_t", [YOKE_FLOAT] = "float",
    [YOKE_DOUBLE] = "double"};

static void write_sizes(FILE *text, const batch_problem *problem) {
  const struct {
    const char *name;
    int64_t value;
  } sizes[] = {{"DOUBLE", problem->real == YOKE_DOUBLE},
               {"POISSON", problem->options.poisson},
               {"IN_TEAMS", problem->in_teams},
               {"SCALES_ERRORS", problem->scales_errors},
               {"ROWS", problem->rows},
               {"COLUMNS", problem->row_length},
               {"CELLS", problem->cell_count},
               {"DATA_CELLS", problem->data_cell_count},
               {"PARAMETERS", problem->parameter_count},
               {"FREE", problem->free_count}};
  for (int k = 0; k < YOKE_COUNT(sizes); k++)
    fprintf(text, "#define FIT_%s %" PRId64 "\n", sizes[k].name, sizes[k].value);
  fputs("#define FIT_PLACES ", text);
  for (int k = 0; k < problem->parameter_count; k++)
    fprintf(text, "%d, ", problem->parameters[k].place);
  fputs("\n#include \"fit/batch_shared.h\"\n#include \"fit/loss.h\"\n", text);
}

// The last element keeps the array from being empty.
static void write_variables(FILE *text, const batch_formula *formula) {
  fputs("  const fit_real variables[] = {", text);
  for (int k = 0; k < formula->translation->variable_count; k++)
    fprintf(text, "from[%d], ", formula->arguments[k]);
  fputs("0};\n", text);
}

// PREFIX_of, for a formula without parameters.
static void write_function(FILE *text, const batch_formula *formula) {
  const char *prefix = formula->prefix;
  fputs(formula->translation->source, text);
  fprintf(text, "YOKE_FUNCTION fit_real %s_of(const fit_real *from) {\n", prefix);
  write_variables(text, formula);
  fprintf(text, "  fit_real prepared[%s_PREPARED];\n  %s_prepare(NULL, prepared);\n", prefix,
          prefix);
  fprintf(text, "  return %s_value(variables, prepared, NULL);\n}\n", prefix);
}

static void write_inputs(FILE *text, const batch_problem *problem) {
  const batch_input *inputs = problem->inputs;
  if (problem->sigma.translation) write_function(text, &problem->sigma);
  fputs("#define FIT_INPUTS ", text);
  for (int k = 0; k < problem->input_count; k++)
    fprintf(text, "%s(const %s *, input%d)", k ? ", " : "", type_names[inputs[k].type], k);
  fputs("\n#define FIT_DATA_OF(fit) ", text);
  for (int k = 0; k < problem->input_count; k++)
    fprintf(text, "input%d + (fit) * %" PRId64 ", ", k,
            inputs[k].layout == BATCH_SHARED ? 0 : batch_input_width(problem, &inputs[k]));
  fputs("\ntypedef struct fit_data {\n", text);
  for (int k = 0; k < problem->input_count; k++)
    fprintf(text, "  const %s *input%d;\n", type_names[inputs[k].type], k);
  fputs("} fit_data;\n"
        "YOKE_FUNCTION void fit_read_inputs(const fit_data *data, int point, fit_real *cells) {\n",
        text);
  for (int k = 0; k < problem->input_count; k++)
    fprintf(text, "  cells[%d] = (fit_real)data->input%d[%s];\n", inputs[k].cell, k,
            inputs[k].layout == BATCH_NUMBER_PER_FIT ? "0" : "point");
  if (problem->sigma.translation) fputs("  cells[FIT_CELL_SIGMA] = fit_sigma_of(cells);\n", text);
  fputs("}\n", text);
}

static void write_model(FILE *text, const batch_formula *model) {
  fputs(model->translation->source, text);
  fputs("YOKE_FUNCTION fit_real fit_model_at(const fit_real *from, const fit_real *prepared,\n"
        "                                    fit_real *slopes) {\n",
        text);
  write_variables(text, model);
  fputs("  return fit_model_slopes(variables, prepared, NULL, slopes);\n}\n", text);
}

static void write_setting(FILE *text, const batch_formula *formula) {
  if (formula->translation)
    fprintf(text, "%s_of(facts);\n", formula->prefix);
  else if (isinf(formula->number))
    fprintf(text, "%sINFINITY;\n", formula->number < 0 ? "-" : "");
  else
    fprintf(text, "(fit_real)%a;\n", formula->number);
}

static void write_settings(FILE *text, const batch_problem *problem) {
  static const char *const arrays[] = {"start", "lower", "upper"};
  for (int k = 0; k < problem->parameter_count; k++)
    for (int which = 0; which < BATCH_SETTINGS; which++)
      if (problem->parameters[k].settings[which].translation)
        write_function(text, &problem->parameters[k].settings[which]);
  fputs("YOKE_FUNCTION void fit_find_start(const fit_real *facts, fit_real *start,\n"
        "                                  fit_real *lower, fit_real *upper) {\n",
        text);
  for (int k = 0; k < problem->parameter_count; k++)
    for (int which = 0; which < BATCH_SETTINGS; which++) {
      fprintf(text, "  %s[%d] = ", arrays[which], k);
      write_setting(text, &problem->parameters[k].settings[which]);
    }
  fputs("}\n", text);
}

yoke_status batch_source_build(batch_problem *problem, yoke_program **program) {
  char *formulas = NULL;
  size_t size;
  FILE *text = open_memstream(&formulas, &size);
  if (text) {
    write_sizes(text, problem);
    write_inputs(text, problem);
    write_model(text, &problem->model);
    write_settings(text, problem);
  }
  const yoke_status status =
      text && fclose(text) == 0
          ? fit_build_with(problem->stage, "fit/batch.c",
                           (yoke_source){"fit/batch_formulas.h", formulas}, program)
          : yoke_stage_fail(problem->stage, YOKE_FAILED,
                            "out of host memory for a kernel's source");
  free(formulas);
  return status;
}
