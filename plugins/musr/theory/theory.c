// From a THEORY line to a call of one of the functions in functions.c.
#include "theory/theory.h"

#include <string.h>
#include <strings.h>
#include <yoke/spelling.h>

enum { FIRST = 1, SECOND = 2, FIFTH = 16 }; // the argument that is a phase

static const musr_theory THEORIES[] = {
    {"const", "c", 1, 1, 0},
    {"asymmetry", "a", 1, 1, 0},
    {"simplExpo", "se", 1, 2, 0},
    {"generExpo", "ge", 2, 3, 0},
    {"simpleGss", "sg", 1, 2, 0},
    {"statGssKt", "stg", 1, 2, 0},
    {"statExpKT", "sekt", 1, 2, 0},
    {"statGssKTLF", "sgktlf", 2, 3, 0},
    {"statExpKTLF", "sektlf", 2, 3, 0},
    {"dynGssKTLF", "dgktlf", 3, 4, 0},
    {"dynExpKTLF", "dektlf", 3, 4, 0},
    {"combiLGKT", "lgkt", 2, 3, 0},
    {"strKT", "skt", 2, 3, 0},
    {"spinGlass", "spg", 3, 4, 0},
    {"rdAnisoHf", "rahf", 2, 3, 0},
    {"abragam", "ab", 2, 3, 0},
    {"TFieldCos", "tf", 2, 3, FIRST},
    {"internFld", "if", 5, 6, SECOND},
    {"internFldGK", "ifgk", 5, 6, 0},
    {"internFldLL", "ifll", 5, 6, 0},
    {"bessel", "b", 2, 3, FIRST},
    {"internBsl", "ib", 5, 6, SECOND},
    {"skewedGss", "skg", 4, 5, FIRST},
    {"staticNKZF", "snkzf", 2, 3, 0},
    {"staticNKTF", "snktf", 4, 5, FIRST},
    {"dynamicNKZF", "dnkzf", 3, 4, 0},
    {"dynamicNKTF", "dnktf", 5, 6, FIRST},
    {"muMinusExpTF", "mmsetf", 6, 7, FIFTH},
    {"polynom", "p", 2, MUSR_THEORY_MAX_ARGUMENTS, 0},
};

const musr_theory *musr_theory_find(const char *name) {
  for (const musr_theory *theory = THEORIES; theory < THEORIES + YOKE_COUNT(THEORIES); theory++)
    if (strcasecmp(name, theory->name) == 0 || strcasecmp(name, theory->abbreviation) == 0)
      return theory;
  return NULL;
}

static bool is(const musr_theory *theory, const char *name) {
  return strcmp(theory->name, name) == 0;
}

static yoke_status refuse_name(yoke_stage *stage, const char *origin, const char *name) {
  if (strcasecmp(name, "userFcn") == 0 || strcasecmp(name, "u") == 0)
    return yoke_stage_fail(stage, YOKE_BAD_INPUT,
                           "%s: userFcn loads a C++ class through ROOT, which yoke cannot run; "
                           "write the model as a formula of the fit plugin, or add the function to "
                           "those formulas with a plugin (see docs/formulas.md)",
                           origin);
  const char *nearest = NULL;
  for (int i = 0; i < YOKE_COUNT(THEORIES); i++) {
    nearest = yoke_spelling_nearer(name, nearest, THEORIES[i].name);
    nearest = yoke_spelling_nearer(name, nearest, THEORIES[i].abbreviation);
  }
  return yoke_stage_fail(stage, YOKE_BAD_INPUT,
                         "%s: there is no theory function '%.80s'; the nearest is '%s', and "
                         "docs/musr-theory.md lists them",
                         origin, name, nearest);
}

yoke_status musr_theory_look_up(yoke_stage *stage, const char *origin, const char *name, int count,
                                const musr_theory **theory) {
  const musr_theory *found = *theory = musr_theory_find(name);
  if (!found) return refuse_name(stage, origin, name);
  if (count >= found->fewest && count <= found->most) return YOKE_OK;
  if (is(found, "polynom"))
    return yoke_stage_fail(stage, YOKE_BAD_INPUT,
                           "%s: polynom takes a time shift and 1 to %d coefficients, but the line "
                           "has %d in all",
                           origin, found->most - 1, count);
  return yoke_stage_fail(stage, YOKE_BAD_INPUT, "%s: %s takes %d argument%s%s, not %d", origin,
                         found->name, found->fewest, found->fewest == 1 ? "" : "s",
                         found->most > found->fewest ? " and an optional time shift" : "", count);
}

// Horner's scheme, since a call has room for only a few coefficients.
static void write_polynomial(FILE *formula, const char *time, const char *const *arguments,
                             int count) {
  for (int i = 1; i < count - 1; i++)
    fprintf(formula, "((%s) + ((%s) - (%s))*", arguments[i], time, arguments[0]);
  fprintf(formula, "(%s)", arguments[count - 1]);
  for (int i = 1; i < count - 1; i++) fputc(')', formula);
}

static bool uses_textbook_form(const musr_theory *theory, bool is_shifted, musr_quirks *quirks) {
  if (is(theory, "internFldLL"))
    return !musr_follow_quirk(quirks, MUSR_QUIRK_LORENTZ_FIELD_RATE, true);
  const bool is_gauss = is(theory, "dynGssKTLF");
  if (!is_gauss && !is(theory, "dynExpKTLF")) return false;
  musr_follow_quirk(quirks, MUSR_QUIRK_DYNAMIC_GAUSS_TIME, is_gauss && is_shifted);
  return !musr_follow_quirk(quirks, MUSR_QUIRK_COARSE_KUBO_TOYABE, true);
}

// Whether the function needs the time and its shift apart.
static bool takes_shift(const musr_theory *theory) {
  const yoke_function *const *function = musr_theory_functions;
  while (!is(theory, (*function)->name)) function++;
  return (*function)->optional_count > 0;
}

void musr_theory_write_call(FILE *formula, const musr_theory *theory, const char *time,
                            const char *const *arguments, int count, musr_quirks *quirks) {
  if (is(theory, "polynom")) {
    write_polynomial(formula, time, arguments, count);
    return;
  }
  const bool is_shifted = count > theory->fewest;
  const bool is_textbook = uses_textbook_form(theory, is_shifted, quirks);
  fprintf(formula, "%s%s((%s)", theory->name, is_textbook ? "_textbook" : "", time);
  if (is_shifted && (is_textbook || !takes_shift(theory)))
    fprintf(formula, " - (%s)", arguments[--count]);
  for (int i = 0; i < count; i++) fprintf(formula, ", %s", arguments[i]);
  fputc(')', formula);
}
