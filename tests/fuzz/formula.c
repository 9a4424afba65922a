// Formulas in both grammars: parsed, evaluated, differentiated and written as kernel source.
// The first line is the formula, and further ones define f and g.
#include "fuzz/fuzz.h"

#include "base/services.h"
#include "base/session.h"
#include "formula/formula.h"

#include <string.h>

static yoke_status resolve(void *context, const yoke_symbol *symbol, const double *arguments,
                           double *value) {
  (void)context;
  *value = symbol->count && !symbol->words ? arguments[symbol->count - 1] : 0.5 + symbol->entry;
  return YOKE_OK;
}

static void evaluate(yoke_stage *stage, const char *text, yoke_grammar grammar) {
  static const yoke_name names[] = {
      {"x", YOKE_NAME_VALUE, 0, 2},         {"a", YOKE_NAME_VALUE, 0, 0},
      {"v_*", YOKE_NAME_VALUE, 0, 1},       {"ramp", YOKE_NAME_CALL, 0, 20},
      {"count", YOKE_NAME_WORD_CALL, 1, 2}, {0}};
  yoke_formula *formula = NULL;
  const yoke_formula_spec *spec =
      YOKE_SPEC(yoke_formula_spec, .text = text, .grammar = grammar, .names = names);
  if (yoke_formula_parse(stage, spec, &formula) != YOKE_OK) return;
  (void)yoke_formula_evaluate(formula, resolve, NULL, &(double){0});
  const char **spellings = yoke_stage_reserve(stage, strlen(text), sizeof *spellings);
  const yoke_symbol *symbol = NULL;
  for (int k = 0; spellings && (symbol = yoke_formula_symbol(formula, k)); k++)
    spellings[k] = symbol->count && !symbol->words ? "g(@0)" : "y";
  char *body = NULL;
  if (!spellings || yoke_formula_transcribe(formula, spellings, &body) != YOKE_OK) abort();
  free(body);
}

static void translate(yoke_stage *stage, const char *text, const yoke_definition *definitions) {
  const yoke_translation_spec spec = {sizeof spec,
                                      .prefix = "model",
                                      .type = YOKE_DOUBLE,
                                      .text = text,
                                      .origin = "input",
                                      .variables = (const char *const[]){"x", NULL},
                                      .parameters = (const char *const[]){"a", "b", "c", NULL},
                                      .definitions = definitions};
  const yoke_translation *translation = NULL;
  yoke_formula *radial = NULL;
  (void)yoke_formula_translate(stage, &spec, &translation);
  if (yoke_formula_translate_radial(stage, &spec, &radial, &translation) != YOKE_OK) return;
  double *prepared = yoke_stage_reserve(stage, translation->prepared_count, sizeof *prepared);
  if (prepared) yoke_formula_prepare(radial, (const double[]){2, -1, 0}, prepared);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  yoke_session session = {.services = &yoke_core_services};
  yoke_stage stage = {.services = session.services, .session = &session, .name = "fuzz"};
  char *copy = strndup((const char *)bytes, size), *rest = copy;
  if (!copy) abort();
  const char *text = strsep(&rest, "\n");
  yoke_definition definitions[3] = {0};
  for (int k = 0; k < 2 && rest && *rest; k++)
    definitions[k] = (yoke_definition){k ? "g" : "f", strsep(&rest, "\n"), "input"};
  evaluate(&stage, text, YOKE_GRAMMAR_USUAL);
  evaluate(&stage, text, YOKE_GRAMMAR_LAMMPS);
  translate(&stage, text, definitions);
  yoke_formula_release_stage(&stage);
  yoke_arena_clear(&stage.arena);
  free(copy);
  return 0;
}
