// What references stand for.
#include "values/reference.h"

#include "values/device.h"

#include <inttypes.h>

// What a reference names: one of the two.
typedef struct target {
  md_instance *instance;
  const md_variable *variable;
  md_results results;
} target;

static bool has_results(const md_results *results) {
  return results->has_scalar || results->has_table || results->has_per_atom;
}

static bool rows_vary(const target *found) { return found->instance && found->instance->rows_vary; }

static yoke_status refuse_missing(md_simulation *simulation, const md_words *words, md_kind kind,
                                  const char *id) {
  const char *noun = kind == MD_FIX ? "fix" : "compute", *nearest = NULL;
  const md_instance *other = NULL;
  for (int k = 0; (other = md_instance_at(simulation, kind, k)); k++)
    nearest = yoke_spelling_nearer(id, nearest, other->id);
  if (nearest && yoke_spelling_distance(id, nearest) <= (int)strlen(id) / 2)
    return md_refuse(words, "there is no %s '%s'; the nearest is '%s'", noun, id, nearest);
  return md_refuse(words, "there is no %s '%s'; define it first", noun, id);
}

static yoke_status find(md_simulation *simulation, const md_words *words,
                        const md_reference *reference, target *found) {
  *found = (target){0};
  if (reference->sigil == 'v') {
    md_variable *variable = NULL;
    YOKE_TRY(md_variable_require(simulation, words, reference->id, &variable));
    found->variable = variable;
    found->results.has_table = variable->style == MD_VARIABLE_VECTOR;
    found->results.has_per_atom = variable->style == MD_VARIABLE_ATOM;
    found->results.has_scalar = !has_results(&found->results);
    return YOKE_OK;
  }
  const md_kind kind = reference->sigil == 'f' ? MD_FIX : MD_COMPUTE;
  found->instance = md_instance_named(simulation, kind, reference->id);
  if (!found->instance) return refuse_missing(simulation, words, kind, reference->id);
  if (!has_results(&found->instance->results)) YOKE_TRY(md_instance_prepare(found->instance));
  found->results = found->instance->results;
  return YOKE_OK;
}

static int forms_of(const md_results *results, int indices) {
  const int table_axes = results->columns ? 2 : 1;
  int forms = results->has_scalar && indices == 0 ? MD_SCALAR : 0;
  if (results->has_table && indices == table_axes) forms |= MD_SCALAR;
  if (results->has_table && indices == table_axes - 1) forms |= MD_VECTOR;
  if (results->has_per_atom && indices == (results->atom_columns > 0)) forms |= MD_PER_ATOM;
  return forms;
}

static int first_form(int forms) { return forms & -forms; }

static void append(char *list, size_t size, const char *joint, const char *item) {
  const size_t length = strlen(list);
  snprintf(list + length, size - length, "%s%s", length ? joint : "", item);
}

static yoke_status refuse_form(const md_words *words, const md_reference *reference,
                               const md_results *results, int forms) {
  char word[MD_REFERENCE_BYTES], wanted[96] = "", has[96] = "";
  if (forms & MD_SCALAR) append(wanted, sizeof wanted, " or ", "one number");
  if (forms & MD_VECTOR) append(wanted, sizeof wanted, " or ", "a vector");
  if (forms & MD_PER_ATOM) append(wanted, sizeof wanted, " or ", "a number for each atom");
  if (results->has_scalar) append(has, sizeof has, " and ", "a scalar");
  if (results->has_table)
    append(has, sizeof has, " and ", results->columns ? "an array" : "a vector");
  if (results->has_per_atom)
    append(has, sizeof has, " and ",
           results->atom_columns ? "a per-atom array" : "a per-atom vector");
  return md_refuse(words, "%s must stand for %s here, but '%s' gives %s",
                   md_reference_spell(reference, word), wanted, reference->id,
                   *has ? has : "no results");
}

static yoke_status check_index(const md_words *words, const md_reference *reference, int which,
                               int64_t most, const char *noun) {
  char word[MD_REFERENCE_BYTES];
  if (reference->index[which] <= most) return YOKE_OK;
  return md_refuse(words, "%s is out of range: '%s' has %" PRId64 " %s%s",
                   md_reference_spell(reference, word), reference->id, most, noun,
                   most == 1 ? "" : "s");
}

static yoke_status find_form(md_simulation *simulation, const md_words *words,
                             const md_reference *reference, int forms, target *found, int *form) {
  YOKE_TRY(find(simulation, words, reference, found));
  const md_results *results = &found->results;
  *form = first_form(forms_of(results, reference->count) & forms);
  if (!*form) return refuse_form(words, reference, results, forms);
  const int columns = *form == MD_PER_ATOM ? results->atom_columns : results->columns;
  if (!columns || !reference->count) return YOKE_OK;
  return check_index(words, reference, reference->count - 1, columns, "column");
}

yoke_status md_reference_form(md_simulation *simulation, const md_words *words,
                              const md_reference *reference, int forms, int *form) {
  target found;
  YOKE_TRY(find(simulation, words, reference, &found));
  *form = first_form(forms_of(&found.results, reference->count) & forms);
  return YOKE_OK;
}

yoke_status md_reference_last_index(md_simulation *simulation, const md_words *words,
                                    const md_reference *reference, int forms, int64_t *last) {
  target found;
  int form = 0;
  YOKE_TRY(find_form(simulation, words, reference, forms, &found, &form));
  *last = form == MD_PER_ATOM     ? found.results.atom_columns
          : found.results.columns ? found.results.columns
                                  : found.results.rows;
  return YOKE_OK;
}

// Finds the names that a formula lacks. Its numbers may not be those of any step that will ask for
// it, so all count as stand-ins, and shape nothing.
static yoke_status rehearse_variable(md_simulation *simulation, const md_words *words,
                                     const char *name, const md_results *results) {
  const bool used_stand_in = simulation->script->used_stand_in;
  simulation->script->used_stand_in = true;
  md_numbers vector = {0};
  const yoke_status status =
      results->has_per_atom ? md_variable_per_atom(simulation, words, name, &(yoke_buffer *){NULL})
      : results->has_table  ? md_variable_vector(simulation, words, name, &vector)
                            : md_variable_value(simulation, words, name, &(double){0});
  free(vector.at);
  simulation->script->used_stand_in = used_stand_in;
  return status;
}

yoke_status md_reference_describe(md_simulation *simulation, const md_words *words,
                                  const md_reference *reference, int forms, md_value_facts *facts) {
  target found;
  int form = 0;
  YOKE_TRY(find_form(simulation, words, reference, forms, &found, &form));
  const md_results *results = &found.results;
  const bool is_scalar = form == MD_SCALAR && !reference->count;
  const bool of_table = found.instance && !is_scalar && form != MD_PER_ATOM;
  const char *unit = of_table ? md_instance_table_unit(found.instance) : results->unit;
  const bool is_axis = of_table && found.instance->axis_unit && reference->count &&
                       reference->index[reference->count - 1] == 1;
  if (is_axis) unit = found.instance->axis_unit;
  *facts =
      (md_value_facts){.form = form,
                       .extensive = is_scalar ? results->extensive_scalar
                                              : form != MD_PER_ATOM && results->extensive_table,
                       .every = results->every,
                       .rows = form == MD_VECTOR ? results->rows : 0,
                       .unit = unit ? unit : "1",
                       .style = found.instance ? found.instance->style->name : NULL,
                       .is_axis = is_axis};
  if (form == MD_SCALAR && reference->count && results->rows > 0 && !rows_vary(&found)) {
    YOKE_TRY(check_index(words, reference, 0, results->rows, results->columns ? "row" : "element"));
    const bool *extensive = found.instance ? found.instance->extensive_elements : NULL;
    if (extensive) facts->extensive = extensive[reference->index[0] - 1];
    return YOKE_OK;
  }
  const bool has_formula = found.variable && found.variable->style >= MD_VARIABLE_EQUAL;
  if (!has_formula || !simulation->rehearsal || !simulation->script->run.active) return YOKE_OK;
  return rehearse_variable(simulation, words, reference->id, results);
}

// A column of an instance's table; `*stride` apart, and NULL in a rehearsal.
static yoke_status read_column(md_simulation *simulation, const md_reference *reference,
                               md_instance *instance, const double **first, int *stride) {
  const int columns = instance->results.columns;
  *first = NULL;
  *stride = columns ? columns : 1;
  if (simulation->rehearsal) return YOKE_OK;
  YOKE_TRY(md_table_of(instance, first));
  if (columns && instance->results.rows > 0) *first += reference->index[reference->count - 1] - 1;
  return YOKE_OK;
}

static yoke_status read_element(md_simulation *simulation, const md_words *words,
                                const md_reference *reference, const target *found, bool lenient,
                                double *value) {
  md_numbers vector = {0};
  const double *first = NULL;
  int stride = 1;
  const yoke_status status =
      found->instance ? read_column(simulation, reference, found->instance, &first, &stride)
                      : md_variable_vector(simulation, words, reference->id, &vector);
  const int64_t rows = found->instance ? found->instance->results.rows : vector.count;
  if (!found->instance) first = vector.at;
  const bool is_known = status == YOKE_OK && first && reference->index[0] <= rows;
  *value = is_known ? first[(reference->index[0] - 1) * stride] : 0;
  free(vector.at);
  if (is_known || status != YOKE_OK) return status;
  if (simulation->rehearsal && (found->instance || simulation->script->used_stand_in))
    return md_stand_in(simulation, value);
  if (lenient || rows_vary(found)) return YOKE_OK;
  return check_index(words, reference, 0, rows, stride > 1 ? "row" : "element");
}

yoke_status md_reference_scalar(md_simulation *simulation, const md_words *words,
                                const md_reference *reference, bool lenient, double *value) {
  target found;
  YOKE_TRY(find_form(simulation, words, reference, MD_SCALAR, &found, &(int){0}));
  if (reference->count) return read_element(simulation, words, reference, &found, lenient, value);
  if (!found.instance) return md_variable_value(simulation, words, reference->id, value);
  return simulation->rehearsal ? md_stand_in(simulation, value)
                               : md_scalar_of(found.instance, value);
}

yoke_status md_reference_vector(md_simulation *simulation, const md_words *words,
                                const md_reference *reference, md_numbers *vector) {
  target found;
  YOKE_TRY(find_form(simulation, words, reference, MD_VECTOR, &found, &(int){0}));
  if (!found.instance) return md_variable_vector(simulation, words, reference->id, vector);
  const double *first = NULL;
  int stride = 1;
  YOKE_TRY(read_column(simulation, reference, found.instance, &first, &stride));
  YOKE_TRY(md_numbers_resize(simulation->stage, vector, found.instance->results.rows));
  double stand_in = 0;
  if (simulation->rehearsal) YOKE_TRY(md_stand_in(simulation, &stand_in));
  for (int64_t k = 0; k < vector->count; k++) vector->at[k] = first ? first[k * stride] : stand_in;
  return YOKE_OK;
}

yoke_status md_reference_per_atom(md_simulation *simulation, const md_words *words,
                                  const md_reference *reference, md_atom_column *column) {
  target found;
  YOKE_TRY(find_form(simulation, words, reference, MD_PER_ATOM, &found, &(int){0}));
  *column = (md_atom_column){.width = 1};
  if (reference->count)
    *column = (md_atom_column){NULL, found.results.atom_columns, (int32_t)reference->index[0] - 1};
  if (!found.instance)
    return md_variable_per_atom(simulation, words, reference->id, &column->buffer);
  return simulation->rehearsal ? YOKE_OK : md_per_atom_of(found.instance, &column->buffer);
}
