// The life of a formula, and its messages.
#include "formula/formula.h"

#include "base/spec.h"
#include "formula/tree.h"

enum { QUOTED_BYTES = 120 };

void yoke_formula_set_error(const yoke_formula *formula, const char *at, const char *format, ...) {
  yoke_error *error = &formula->stage->session->error;
  va_list values;
  va_start(values, format);
  yoke_error_vset(error, format, values);
  va_end(values);
  int column = 1;
  for (const char *byte = formula->text; byte < at; byte++)
    column += !yoke_continues_character(*byte);
  // Of a long formula, the part around the place.
  const char *begin = at - formula->text < QUOTED_BYTES ? formula->text : at - QUOTED_BYTES / 2;
  while (begin > formula->text && yoke_continues_character(*begin)) begin--;
  int length = (int)strnlen(begin, QUOTED_BYTES);
  while (length > 0 && yoke_continues_character(begin[length])) length--;
  while (length > 0 && begin[length - 1] == '\n') length--;
  yoke_error_set(error, "column %d of the formula '%s%.*s%s': %s", column,
                 begin > formula->text ? "..." : "", length, begin,
                 strlen(begin) > QUOTED_BYTES ? "..." : "", error->message);
}

static yoke_status fill(yoke_formula *formula, const yoke_formula_spec *spec, size_t length) {
  yoke_error *error = &formula->stage->session->error;
  formula->text = yoke_allocate(error, length + 1, 1);
  formula->nodes = yoke_allocate(error, length, sizeof *formula->nodes);
  formula->symbols = yoke_allocate(error, length, sizeof *formula->symbols);
  formula->words = yoke_allocate(error, length, sizeof *formula->words);
  formula->strings = yoke_allocate(error, length, 2); // each string has a terminator
  if (!formula->text || !formula->nodes || !formula->symbols || !formula->words ||
      !formula->strings)
    return YOKE_FAILED;
  memcpy(formula->text, spec->text, length);
  return yoke_formula_grow_tree(formula, spec->names);
}

yoke_status yoke_formula_parse(yoke_stage *stage, const yoke_formula_spec *spec,
                               yoke_formula **formula) {
  yoke_error *error = &stage->session->error;
  yoke_formula_spec own;
  YOKE_SPEC_COPY(&own, spec);
  *formula = NULL;
  if (!own.text) own.text = "";
  const size_t length = strnlen(own.text, YOKE_FORMULA_MAX_LENGTH + 1);
  if (length > YOKE_FORMULA_MAX_LENGTH)
    return yoke_fail(error, YOKE_BAD_INPUT, "a formula may have at most %d characters; split it up",
                     YOKE_FORMULA_MAX_LENGTH);

  yoke_formula *made = yoke_allocate(error, 1, sizeof *made);
  if (!made) return YOKE_FAILED;
  *made = (yoke_formula){
      .services = stage->services, .stage = stage, .next = stage->formulas, .grammar = own.grammar};
  if (made->next) made->next->previous = made;
  stage->formulas = made;
  const yoke_status status = fill(made, &own, length);
  if (status == YOKE_OK)
    *formula = made;
  else
    yoke_formula_destroy(made);
  return status;
}

const yoke_symbol *yoke_formula_symbol(const yoke_formula *formula, int index) {
  return index >= 0 && index < formula->symbol_count ? &formula->symbols[index] : NULL;
}

static void free_formula(yoke_formula *formula) {
  free(formula->text);
  free(formula->nodes);
  free(formula->symbols);
  free(formula->words);
  free(formula->strings);
  free((void *)formula->translation.source);
  free((void *)formula->translation.variables);
  free((void *)formula->translation.parameters);
  free(formula->terms);
  free(formula->prepared_terms);
  free(formula);
}

void yoke_formula_destroy(yoke_formula *formula) {
  *(formula->previous ? &formula->previous->next : &formula->stage->formulas) = formula->next;
  if (formula->next) formula->next->previous = formula->previous;
  free_formula(formula);
}

void yoke_formula_release_stage(yoke_stage *stage) {
  while (stage->formulas) {
    yoke_formula *formula = stage->formulas;
    stage->formulas = formula->next;
    free_formula(formula);
  }
}
