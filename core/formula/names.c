// Finds what a name in a formula stands for.
#include "formula/tree.h"

#include <stdio.h>

typedef struct built_in {
  const char *text;
  int arguments;
  yoke_node_kind usual, lammps;
} built_in;

#define ABSENT NODE_KINDS

static const built_in built_ins[] = {
    {"sqrt", 1, NODE_SQRT, NODE_SQRT},
    {"exp", 1, NODE_EXP, NODE_EXP},
    {"ln", 1, NODE_LN, NODE_LN},
    {"log", 1, NODE_LN, NODE_LOG10},
    {"abs", 1, NODE_ABS, NODE_ABS},
    {"sign", 1, NODE_SIGN, NODE_SIGN},
    {"sin", 1, NODE_SIN, NODE_SIN},
    {"cos", 1, NODE_COS, NODE_COS},
    {"tan", 1, NODE_TAN, NODE_TAN},
    {"asin", 1, NODE_ASIN, NODE_ASIN},
    {"acos", 1, NODE_ACOS, NODE_ACOS},
    {"atan", 1, NODE_ATAN, NODE_ATAN},
    {"atan2", 2, NODE_ATAN2, NODE_ATAN2},
    {"ceil", 1, NODE_CEIL, NODE_CEIL},
    {"floor", 1, NODE_FLOOR, NODE_FLOOR},
    {"round", 1, NODE_ROUND, NODE_ROUND_HALF_UP},
    {"ternary", 3, NODE_TERNARY, NODE_TERNARY},
    {"sinh", 1, NODE_SINH, ABSENT},
    {"cosh", 1, NODE_COSH, ABSENT},
    {"tanh", 1, NODE_TANH, ABSENT},
    {"asinh", 1, NODE_ASINH, ABSENT},
    {"acosh", 1, NODE_ACOSH, ABSENT},
    {"atanh", 1, NODE_ATANH, ABSENT},
    {"log10", 1, NODE_LOG10, ABSENT},
    {"log2", 1, NODE_LOG2, ABSENT},
    {"log1p", 1, NODE_LOG1P, ABSENT},
    {"expm1", 1, NODE_EXPM1, ABSENT},
    {"erf", 1, NODE_ERF, ABSENT},
    {"erfc", 1, NODE_ERFC, ABSENT},
    {"gamma", 1, NODE_GAMMA, ABSENT},
    {"lgamma", 1, NODE_LGAMMA, ABSENT},
    {"j0", 1, NODE_J0, ABSENT},
    {"j1", 1, NODE_J1, ABSENT},
    {"y0", 1, NODE_Y0, ABSENT},
    {"y1", 1, NODE_Y1, ABSENT},
    {"i0", 1, NODE_I0, ABSENT},
    {"i1", 1, NODE_I1, ABSENT},
    {"pow", 2, NODE_POWER, ABSENT},
    {"min", 2, NODE_MIN, ABSENT},
    {"max", 2, NODE_MAX, ABSENT},
    {"hypot", 2, NODE_HYPOT, ABSENT},
    {"arcsin", 1, NODE_ASIN, ABSENT},
    {"arccos", 1, NODE_ACOS, ABSENT},
    {"arctan", 1, NODE_ATAN, ABSENT},
    {"arcsinh", 1, NODE_ASINH, ABSENT},
    {"arccosh", 1, NODE_ACOSH, ABSENT},
    {"arctanh", 1, NODE_ATANH, ABSENT},
    {"arctan2", 2, NODE_ATAN2, ABSENT},
    {"fabs", 1, NODE_ABS, ABSENT},
    {"tgamma", 1, NODE_GAMMA, ABSENT},
};

static yoke_node_kind kind_in(const yoke_formula *formula, const built_in *function) {
  return formula->grammar == YOKE_GRAMMAR_LAMMPS ? function->lammps : function->usual;
}

static bool has_pi(const yoke_formula *formula, bool called) {
  return !called && formula->grammar == YOKE_GRAMMAR_USUAL;
}

static bool matches(const char *pattern, const char *word) {
  const size_t stem = strcspn(pattern, "*");
  return strncmp(pattern, word, stem) == 0 && (pattern[stem] == '*') == (word[stem] != '\0');
}

static bool find(const yoke_formula *formula, const yoke_name *names, const char *word, bool called,
                 yoke_meaning *meaning) {
  for (int i = 0; called && i < YOKE_COUNT(built_ins); i++) {
    const built_in *function = &built_ins[i];
    if (kind_in(formula, function) == ABSENT || strcmp(function->text, word) != 0) continue;
    *meaning = (yoke_meaning){
        .kind = kind_in(formula, function),
        .name = {function->text, YOKE_NAME_CALL, function->arguments, function->arguments}};
    return true;
  }
  for (int i = 0; names && names[i].text; i++) {
    if (called != (names[i].kind != YOKE_NAME_VALUE) || !matches(names[i].text, word)) continue;
    *meaning = (yoke_meaning){NODE_SYMBOL, i, names[i]};
    return true;
  }
  *meaning = (yoke_meaning){.kind = NODE_NUMBER, .name = {.text = "pi"}};
  return has_pi(formula, called) && (strcmp(word, "pi") == 0 || strcmp(word, "π") == 0);
}

static const char *nearest(const yoke_formula *formula, const yoke_name *names, const char *word,
                           bool called) {
  const char *best = NULL;
  for (int i = 0; called && i < YOKE_COUNT(built_ins); i++)
    if (kind_in(formula, &built_ins[i]) != ABSENT)
      best = yoke_spelling_nearer(word, best, built_ins[i].text);
  for (int i = 0; names && names[i].text; i++)
    if (called == (names[i].kind != YOKE_NAME_VALUE))
      best = yoke_spelling_nearer(word, best, names[i].text);
  return has_pi(formula, called) ? yoke_spelling_nearer(word, best, "pi") : best;
}

// For a word that is like none of the names, the first few of them help more than the nearest.
static void list_names(const yoke_name *names, char *list, size_t size) {
  size_t length = 0;
  for (; names && names->text; names++) {
    if (names->kind != YOKE_NAME_VALUE) continue;
    const bool fits = length + strlen(names->text) + sizeof " among , ..." < size;
    length += snprintf(list + length, size - length, "%s%s", length ? ", " : " among ",
                       fits ? names->text : "...");
    if (!fits) return;
  }
}

yoke_status yoke_formula_look_up(const yoke_formula *formula, const yoke_name *names,
                                 const char *at, const char *word, bool called,
                                 yoke_meaning *meaning) {
  if (find(formula, names, word, called, meaning)) return YOKE_OK;
  if (find(formula, names, word, !called, meaning))
    return yoke_formula_fail(formula, at, "'%s' is %s", word,
                             called ? "not a function; is an operator missing?"
                                    : "a function and needs parentheses");
  const char *noun = called ? "function" : "name", *best = nearest(formula, names, word, called);
  if (!best) return yoke_formula_fail(formula, at, "unknown %s '%s'", noun, word);
  const bool is_usual = !called && formula->grammar == YOKE_GRAMMAR_USUAL;
  char list[80] = "";
  if (is_usual && yoke_spelling_distance(word, best) >= (int)strlen(word))
    list_names(names, list, sizeof list);
  return yoke_formula_fail(formula, at, "unknown %s '%s'; the nearest known is '%s'%s%s", noun,
                           word, best, list,
                           is_usual && strcmp(word, "e") == 0 ? "; write e^x as exp(x)" : "");
}
