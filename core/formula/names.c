// Finds what a name in a formula stands for.
#include "formula/tree.h"

typedef struct built_in {
  const char *text;
  int arguments;
  yoke_node_kind usual, lammps;
} built_in;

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
};

static bool matches(const char *pattern, const char *word) {
  const size_t stem = strcspn(pattern, "*");
  return strncmp(pattern, word, stem) == 0 && (pattern[stem] == '*') == (word[stem] != '\0');
}

static bool find(const yoke_formula *formula, const yoke_name *names, const char *word, bool called,
                 yoke_meaning *meaning) {
  for (int i = 0; called && i < YOKE_COUNT(built_ins); i++) {
    const built_in *function = &built_ins[i];
    if (strcmp(function->text, word) != 0) continue;
    *meaning = (yoke_meaning){
        .kind = formula->grammar == YOKE_GRAMMAR_LAMMPS ? function->lammps : function->usual,
        .name = {function->text, YOKE_NAME_CALL, function->arguments, function->arguments}};
    return true;
  }
  for (int i = 0; names && names[i].text; i++) {
    if (called != (names[i].kind != YOKE_NAME_VALUE) || !matches(names[i].text, word)) continue;
    *meaning = (yoke_meaning){NODE_SYMBOL, i, names[i]};
    return true;
  }
  return false;
}

static const char *nearest(const yoke_name *names, const char *word, bool called) {
  const char *best = NULL;
  for (int i = 0; called && i < YOKE_COUNT(built_ins); i++)
    best = yoke_spelling_nearer(word, best, built_ins[i].text);
  for (int i = 0; names && names[i].text; i++)
    if (called == (names[i].kind != YOKE_NAME_VALUE))
      best = yoke_spelling_nearer(word, best, names[i].text);
  return best;
}

yoke_status yoke_formula_look_up(const yoke_formula *formula, const yoke_name *names,
                                 const char *at, const char *word, bool called,
                                 yoke_meaning *meaning) {
  if (find(formula, names, word, called, meaning)) return YOKE_OK;
  if (find(formula, names, word, !called, meaning))
    return yoke_formula_fail(formula, at, "'%s' is %s", word,
                             called ? "not a function; is an operator missing?"
                                    : "a function and needs parentheses");
  const char *noun = called ? "function" : "name", *best = nearest(names, word, called);
  if (!best) return yoke_formula_fail(formula, at, "unknown %s '%s'", noun, word);
  return yoke_formula_fail(formula, at, "unknown %s '%s'; the nearest known is '%s'", noun, word,
                           best);
}
