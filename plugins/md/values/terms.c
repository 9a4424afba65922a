// References and attributes in formulas, and the functions of a vector.
#include "values/attribute.h"
#include "values/function.h"

#include <math.h>

md_words *md_call_open(const md_call *call, md_call_words *room) {
  room->texts[0] = (char *)call->symbol->text;
  for (int k = 0; k < call->symbol->count; k++) room->texts[1 + k] = (char *)call->symbol->words[k];
  room->words = *call->words;
  room->words.words = room->texts;
  room->words.count = 1 + call->symbol->count;
  room->words.next = 1;
  return &room->words;
}

static yoke_status read_index(const md_call *call, int which, int64_t *index) {
  const double given = call->arguments ? call->arguments[which] : 1;
  const bool is_valid = given >= 1 && given <= (double)MD_LAST_STEP;
  *index = is_valid ? (int64_t)given : 1;
  if (is_valid || call->simulation->script->used_stand_in) return YOKE_OK;
  return md_refuse(call->words, "an index of %s is %g; they count from 1", call->symbol->text,
                   given);
}

bool md_symbol_is_reference(const yoke_symbol *symbol) { return md_is_reference(symbol->text); }

yoke_status md_call_reference(const md_call *call, md_reference *reference) {
  const char *text = call->symbol->text;
  *reference = (md_reference){.sigil = (char)tolower(*text), .count = call->symbol->count};
  if (snprintf(reference->id, MD_ID_BYTES, "%s", text + strlen("c_")) >= MD_ID_BYTES)
    return md_refuse(call->words, "the name in '%.20s...' is longer than %d bytes", text,
                     MD_ID_BYTES - 1);
  for (int k = 0; k < reference->count; k++) YOKE_TRY(read_index(call, k, &reference->index[k]));
  return YOKE_OK;
}

// One atom's value: the first index is its id.
static yoke_status pick(const md_call *call, md_reference reference, double *value) {
  const int64_t id = reference.index[0];
  md_atom_column column;
  reference.index[0] = reference.index[1];
  reference.count--;
  YOKE_TRY(md_reference_per_atom(call->simulation, call->words, &reference, &column));
  if (call->simulation->rehearsal) return md_stand_in(call->simulation, value);
  return md_pick_atom(call->simulation, call->words, column, id, value);
}

// C_ID and F_ID always mean an atom's value, and the others where they have no global one.
static yoke_status reference(const md_call *call, int of_atom, double *value) {
  md_reference whole;
  int global = 0, per_atom = 0;
  YOKE_TRY(md_call_reference(call, &whole));
  if (whole.count && !of_atom) {
    md_reference column = whole;
    column.count--;
    YOKE_TRY(md_reference_form(call->simulation, call->words, &whole, MD_SCALAR, &global));
    YOKE_TRY(md_reference_form(call->simulation, call->words, &column, MD_PER_ATOM, &per_atom));
  }
  if (of_atom || (per_atom && !global)) return pick(call, whole, value);
  return md_reference_scalar(call->simulation, call->words, &whole, false, value);
}

static yoke_status attribute(const md_call *call, int datum, double *value) {
  (void)datum;
  md_simulation *simulation = call->simulation;
  const char *name = call->symbol->text;
  if (!call->symbol->count)
    return md_refuse(call->words,
                     "%s differs from atom to atom; use an atom-style variable, or %s[ID]", name,
                     name);
  int64_t id = 0;
  md_atom_column column;
  YOKE_TRY(read_index(call, 0, &id));
  YOKE_TRY(md_attribute_require(simulation, call->words, md_attribute_named(name)));
  YOKE_TRY(md_values_prepare(simulation, call->words));
  if (simulation->rehearsal) return md_stand_in(simulation, value);
  YOKE_TRY(md_attribute_column(simulation, call->words, md_attribute_named(name),
                               md_values_of(simulation)->attribute, &column));
  return md_pick_atom(simulation, call->words, column, id, value);
}

static yoke_status read_vector(const md_call *call, md_numbers *vector) {
  md_call_words room;
  md_words *words = md_call_open(call, &room);
  md_reference argument;
  if (!md_is_reference(md_words_peek(words)))
    return md_refuse(words, "the argument must be c_ID, f_ID or v_name, not '%s'",
                     md_words_peek(words));
  YOKE_TRY(md_reference_take(call->simulation, words, MD_VECTOR, &argument, NULL));
  return md_reference_vector(call->simulation, call->words, &argument, vector);
}

enum { SUM, LEAST, GREATEST, AVERAGE, TRAPEZOID, SLOPE };

static double summarise(const double *y, int64_t count, int kind) {
  const double n = (double)count;
  double sum = 0, moment = 0, least = MD_FAR, greatest = -MD_FAR;
  for (int64_t k = 0; k < count; k++) {
    sum += kind == TRAPEZOID && (k == 0 || k == count - 1) ? y[k] / 2 : y[k];
    moment += ((double)k - (n - 1) / 2) * y[k];
    least = k ? fmin(least, y[k]) : y[k];
    greatest = k ? fmax(greatest, y[k]) : y[k];
  }
  switch (kind) {
  case LEAST: return least;
  case GREATEST: return greatest;
  case AVERAGE: return sum / n;
  case TRAPEZOID: return count > 1 ? sum : 0;
  case SLOPE: return count > 1 ? 12 * moment / (n * (n * n - 1)) : MD_FAR;
  default: return sum;
  }
}

static yoke_status summary(const md_call *call, int kind, double *value) {
  md_numbers vector = {0};
  const yoke_status status = read_vector(call, &vector);
  if (status == YOKE_OK) *value = summarise(vector.at, vector.count, kind);
  free(vector.at);
  return status;
}

static yoke_status sorting(const md_call *call, int datum, double *value) {
  (void)datum;
  *value = 0;
  return md_refuse(call->words, "%s() gives a vector, so it needs a vector-style variable",
                   call->symbol->text);
}

bool md_symbol_sorts(const yoke_symbol *symbol) {
  const md_function *function = md_function_of(symbol);
  return function && function->evaluate == sorting;
}

static int compare_numbers(const void *first, const void *second) {
  const double a = *(const double *)first, b = *(const double *)second;
  return isnan(a) || isnan(b) ? !isnan(b) - !isnan(a) : (a > b) - (a < b);
}

static int compare_reversed(const void *a, const void *b) { return compare_numbers(b, a); }

yoke_status md_call_sort(const md_call *call, md_numbers *vector) {
  YOKE_TRY(read_vector(call, vector));
  qsort(vector->at, vector->count, sizeof *vector->at,
        md_function_of(call->symbol)->datum ? compare_reversed : compare_numbers);
  return YOKE_OK;
}

#define ATTRIBUTE(name, kernel)                                                                    \
  { {name, YOKE_NAME_VALUE, 0, 1}, attribute, 0, kernel }

const md_function md_term_functions[] = {
    {{"v_*", YOKE_NAME_VALUE, 0, 1}, reference, false, NULL},
    {{"c_*", YOKE_NAME_VALUE, 0, 2}, reference, false, NULL},
    {{"f_*", YOKE_NAME_VALUE, 0, 2}, reference, false, NULL},
    {{"C_*", YOKE_NAME_VALUE, 1, 2}, reference, true, NULL},
    {{"F_*", YOKE_NAME_VALUE, 1, 2}, reference, true, NULL},
    ATTRIBUTE("id", "(double)id[i]"),
    ATTRIBUTE("type", "type[i]"),
    ATTRIBUTE("mass", "mass[type[i] - 1]"),
    ATTRIBUTE("q", "input#[i]"),
    ATTRIBUTE("mol", "(double)input#[i]"),
    ATTRIBUTE("x", "position[3 * i]"),
    ATTRIBUTE("y", "position[3 * i + 1]"),
    ATTRIBUTE("z", "position[3 * i + 2]"),
    ATTRIBUTE("vx", "velocity[3 * i]"),
    ATTRIBUTE("vy", "velocity[3 * i + 1]"),
    ATTRIBUTE("vz", "velocity[3 * i + 2]"),
    ATTRIBUTE("fx", "force[3 * i]"),
    ATTRIBUTE("fy", "force[3 * i + 1]"),
    ATTRIBUTE("fz", "force[3 * i + 2]"),
    {{"sum", YOKE_NAME_WORD_CALL, 1, 1}, summary, SUM, NULL},
    {{"min", YOKE_NAME_WORD_CALL, 1, 1}, summary, LEAST, NULL},
    {{"max", YOKE_NAME_WORD_CALL, 1, 1}, summary, GREATEST, NULL},
    {{"ave", YOKE_NAME_WORD_CALL, 1, 1}, summary, AVERAGE, NULL},
    {{"trap", YOKE_NAME_WORD_CALL, 1, 1}, summary, TRAPEZOID, NULL},
    {{"slope", YOKE_NAME_WORD_CALL, 1, 1}, summary, SLOPE, NULL},
    {{"sort", YOKE_NAME_WORD_CALL, 1, 1}, sorting, false, NULL},
    {{"rsort", YOKE_NAME_WORD_CALL, 1, 1}, sorting, true, NULL},
    {{0}, NULL, 0, NULL},
};
