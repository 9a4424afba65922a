// Thermo rows as text, with the widths of LAMMPS 2025.
#include "script/state.h"

#include <inttypes.h>

enum { INTEGER_WIDTH = 11, REAL_WIDTH = 14, FIELDS_PER_MULTI_LINE = 3 };

static const char *const INTEGER_FORMATS[] = {"%10d ", "%14d", "%d"};
static const char *const REAL_FORMATS[] = {"% -14.8g", "%14.4f", "%.15g"};

static const char *label_of(const md_column *column) {
  if (*column->label) return column->label;
  return column->quantity ? column->quantity->label : column->keyword;
}

static void print_centred(md_simulation *simulation, const md_column *column, const char *ending) {
  const int width = md_column_is_integer(column) ? INTEGER_WIDTH : REAL_WIDTH;
  const int length = (int)strlen(label_of(column)),
            left = length < width ? (width - length) / 2 : 0;
  md_log(simulation, "%*s%-*s%s", left, "", width - left, label_of(column), ending);
}

void md_thermo_print_header(md_simulation *simulation) {
  const md_table *table = &simulation->script->thermo.table;
  if (table->layout == MD_LAYOUT_ONE)
    for (int k = 0; k < table->count; k++)
      print_centred(simulation, &table->columns[k], k + 1 < table->count ? " " : "\n");
  if (table->layout != MD_LAYOUT_YAML) return;
  md_log(simulation, "---\nkeywords: [");
  for (int k = 0; k < table->count; k++) md_log(simulation, "'%s', ", label_of(&table->columns[k]));
  md_log(simulation, "]\ndata:\n");
}

void md_thermo_print_footer(md_simulation *simulation) {
  if (simulation->script->thermo.table.layout == MD_LAYOUT_YAML) md_log(simulation, "...\n");
}

static void format_value(const md_table *table, const md_column *column,
                         char text[MD_FORMATTED_BYTES]) {
  const bool integer = md_column_is_integer(column);
  md_number_format format = column->own_format;
  if (!*format.text) format = integer ? table->integer_format : table->real_format;
  if (!*format.text) format = column->line_format;
  if (!*format.text)
    md_number_format_parse(&format, integer ? MD_INTEGER : MD_REAL,
                           (integer ? INTEGER_FORMATS : REAL_FORMATS)[table->layout]);
  if (integer)
    md_number_format_integer(&format, (int64_t)column->value, text);
  else
    md_number_format_real(&format, column->value, text);
}

static void print_row(md_simulation *simulation) {
  const md_table *table = &simulation->script->thermo.table;
  if (table->layout == MD_LAYOUT_MULTI)
    md_log(simulation, "------------ Step %14" PRId64 " ----- CPU = %12.7g (sec) -------------\n",
           simulation->model.step, md_run_seconds(simulation));
  if (table->layout == MD_LAYOUT_YAML) md_log(simulation, "  - [");
  for (int k = 0; k < table->count; k++) {
    const bool last = k + 1 == table->count;
    char text[MD_FORMATTED_BYTES];
    format_value(table, &table->columns[k], text);
    if (table->layout == MD_LAYOUT_MULTI)
      md_log(simulation, "%-8s = %s%s", label_of(&table->columns[k]), text,
             last                              ? "\n"
             : (k + 1) % FIELDS_PER_MULTI_LINE ? " "
                                               : " \n");
    else if (table->layout == MD_LAYOUT_YAML)
      md_log(simulation, "%s, %s", text, last ? "]\n" : "");
    else
      md_log(simulation, "%s%s", text, last ? "\n" : " ");
  }
  md_log_flush(simulation);
}

static yoke_status find_next_step(md_simulation *simulation, const md_words *words) {
  md_thermo *thermo = &simulation->script->thermo;
  const int64_t step = simulation->model.step;
  thermo->next_step = thermo->every ? step - step % thermo->every + thermo->every : INT64_MAX;
  if (!*thermo->every_variable || step == simulation->script->run.last) return YOKE_OK;
  double next = 0;
  YOKE_TRY(md_variable_value(simulation, words, thermo->every_variable + strlen("v_"), &next));
  if (simulation->rehearsal) return YOKE_OK;
  if (!(next >= (double)step + 1))
    return md_refuse(words, "%s gives %.15g as the next thermo step, at step %" PRId64,
                     thermo->every_variable, next, step);
  thermo->next_step = next < (double)MD_LAST_STEP ? (int64_t)next : INT64_MAX;
  return YOKE_OK;
}

static yoke_status evaluate(md_simulation *simulation, const md_words *words, md_column *column) {
  if (column->quantity)
    return md_quantity_value(simulation, words, column->quantity, &column->value);
  YOKE_TRY(md_reference_scalar(simulation, words, &column->reference, true, &column->value));
  const int64_t atoms = simulation->model.atom_count;
  if (column->facts.extensive && md_thermo_is_per_atom(simulation) && atoms > 0)
    column->value /= (double)atoms;
  return YOKE_OK;
}

yoke_status md_thermo_write_row(md_simulation *simulation, const md_words *words) {
  const md_table *table = &simulation->script->thermo.table;
  for (int k = 0; k < table->count; k++) YOKE_TRY(evaluate(simulation, words, &table->columns[k]));
  if (!simulation->rehearsal) {
    print_row(simulation);
    YOKE_TRY(md_thermo_store_row(simulation));
  }
  return find_next_step(simulation, words);
}
