// The tree that a formula is parsed into.
#ifndef YOKE_FORMULA_TREE_H
#define YOKE_FORMULA_TREE_H

#include "base/session.h"

// An operation means the same in both grammars; they differ in which one a text stands for.
typedef enum yoke_node_kind {
  NODE_NUMBER,
  NODE_SYMBOL,
  NODE_NEGATE,
  NODE_NOT,
  NODE_ADD,
  NODE_SUBTRACT,
  NODE_MULTIPLY,
  NODE_DIVIDE,
  NODE_REMAINDER,
  NODE_POWER,
  NODE_LESS,
  NODE_LESS_OR_EQUAL,
  NODE_GREATER,
  NODE_GREATER_OR_EQUAL,
  NODE_EQUAL,
  NODE_UNEQUAL,
  NODE_AND,
  NODE_OR,
  NODE_EXCLUSIVE_OR,
  NODE_SQRT,
  NODE_EXP,
  NODE_LN,
  NODE_LOG10,
  NODE_ABS,
  NODE_SIGN,
  NODE_SIN,
  NODE_COS,
  NODE_TAN,
  NODE_ASIN,
  NODE_ACOS,
  NODE_ATAN,
  NODE_ATAN2,
  NODE_CEIL,
  NODE_FLOOR,
  NODE_ROUND,
  NODE_ROUND_HALF_UP,
  NODE_TERNARY
} yoke_node_kind;

typedef struct yoke_node {
  yoke_node_kind kind;
  const char *at; // in the formula's text
  double number;
  const yoke_symbol *symbol;
  struct yoke_node *parent, *first, *next; // the operands are `first` and its chain of `next`
} yoke_node;

// Each node, symbol and word takes a character of the text, which so bounds the arrays.
struct yoke_formula {
  const yoke_services *services;
  yoke_stage *stage;
  yoke_formula *next; // of the same stage
  yoke_grammar grammar;
  char *text;
  yoke_node *nodes, *root;
  yoke_symbol *symbols;
  const char **words;
  char *strings; // what the symbols and words point to
  int node_count, symbol_count, word_count, string_bytes;
};

// Builds the tree of the formula's text.
yoke_status yoke_formula_grow_tree(yoke_formula *formula, const yoke_name *names);

// Sets a message that goes on with the place `at` in the formula's text.
YOKE_PRINTF(3, 4)
void yoke_formula_set_error(const yoke_formula *formula, const char *at, const char *format, ...);

#define yoke_formula_fail(formula, at, ...)                                                        \
  (yoke_formula_set_error(formula, at, __VA_ARGS__), YOKE_BAD_INPUT)

// What a name stands for: a built-in function, or NODE_SYMBOL and an entry of the caller's names.
typedef struct yoke_meaning {
  yoke_node_kind kind;
  int entry;
  yoke_name name;
} yoke_meaning;

yoke_status yoke_formula_look_up(const yoke_formula *formula, const yoke_name *names,
                                 const char *at, const char *word, bool called,
                                 yoke_meaning *meaning);

#endif
