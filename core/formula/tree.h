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
  NODE_TERNARY,
  NODE_SINH,
  NODE_COSH,
  NODE_TANH,
  NODE_ASINH,
  NODE_ACOSH,
  NODE_ATANH,
  NODE_LOG2,
  NODE_LOG1P,
  NODE_EXPM1,
  NODE_MIN,
  NODE_MAX,
  NODE_HYPOT,
  NODE_ERF,
  NODE_ERFC,
  NODE_GAMMA,
  NODE_LGAMMA,
  NODE_J0,
  NODE_J1,
  NODE_Y0,
  NODE_Y1,
  NODE_I0,
  NODE_I1,

  // Only in the graph that a formula is translated through.
  NODE_VARIABLE,
  NODE_PARAMETER,
  NODE_RECIPROCAL,
  NODE_EXP2,
  NODE_DIGAMMA,
  NODE_NAN_TO_ZERO,
  NODE_TABLE,      // of a plugin's function, for its operands
  NODE_CALL,       // of a plugin's function; its table, if any, follows the arguments
  NODE_CALL_SLOPE, // of its operand, a call, by one argument
  NODE_KINDS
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
  yoke_formula *next, *previous; // of the same stage
  yoke_grammar grammar;
  char *text;
  yoke_node *nodes, *root;
  yoke_symbol *symbols;
  const char **words;
  char *strings; // what the symbols and words point to
  int node_count, symbol_count, word_count, string_bytes;
  yoke_translation translation; // owns its arrays

  // Of a radial translation, for computing `prepared` on the host.
  struct yoke_term *terms;
  int term_count, *prepared_terms;
};

// Builds the tree of the formula's text.
yoke_status yoke_formula_grow_tree(yoke_formula *formula, const yoke_name *names);

// The value of an operation on one or two numbers.
double yoke_node_apply(yoke_node_kind kind, double a, double b);

// The same as kernel source, in which A, B and C stand for the operands.
const char *yoke_node_pattern(yoke_node_kind kind);

// The bytes of the name that the text starts with. The usual grammar has Greek and Latin-1 letters.
size_t yoke_formula_name_length(const char *text, yoke_grammar grammar);
// Says what is wrong with the character at `at`, which is not ASCII.
void yoke_formula_explain_character(const yoke_formula *formula, const char *at,
                                    const char *wanted);

static inline bool yoke_continues_character(char byte) { return (byte & 0xc0) == 0x80; }

// Sets a message that goes on with the place `at` in the formula's text.
YOKE_PRINTF(3, 4)
void yoke_formula_set_error(const yoke_formula *formula, const char *at, const char *format, ...);

#define yoke_formula_fail(formula, at, ...)                                                        \
  (yoke_formula_set_error(formula, at, __VA_ARGS__), YOKE_BAD_INPUT)

// What a name stands for: a built-in function, NODE_NUMBER for pi, or NODE_SYMBOL and an entry of
// the caller's names.
typedef struct yoke_meaning {
  yoke_node_kind kind;
  int entry;
  yoke_name name;
} yoke_meaning;

yoke_status yoke_formula_look_up(const yoke_formula *formula, const yoke_name *names,
                                 const char *at, const char *word, bool called,
                                 yoke_meaning *meaning);

#endif
