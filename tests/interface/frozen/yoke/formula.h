// Formulas that users write: parsed once into a tree, and evaluated on the host.
//
// Built in are numbers, + - * / ^, comparisons, ! && ||, and the functions sqrt exp ln log abs sign
// sin cos tan asin acos atan atan2 ceil floor round ternary. The usual grammar adds pi, c ? a : b
// and the other functions of docs/formulas.md. All other names are the caller's.
#ifndef YOKE_FORMULA_H
#define YOKE_FORMULA_H

#include <yoke/base.h>

enum {
  YOKE_FORMULA_MAX_LENGTH = 262144, // bytes
  YOKE_FORMULA_MAX_DEPTH = 100,     // parentheses, calls and signs within each other
  YOKE_FORMULA_MAX_ARGUMENTS = 8    // of a call, or indices of a name
};

typedef enum yoke_grammar {
  // -2^2 is -4 and 2^3^2 is 512; ** means ^; log is natural; 1/0 and sqrt(-1) follow IEEE 754.
  YOKE_GRAMMAR_USUAL,
  // -2^2 is 4 and 2^3^2 is 64; % and |^ exist; log is decimal; 1/0 and sqrt(-1) are errors.
  YOKE_GRAMMAR_LAMMPS
} yoke_grammar;

typedef enum yoke_name_kind {
  YOKE_NAME_VALUE,    // pe, x[3], c_a[1][2]: the indices are formulas
  YOKE_NAME_CALL,     // ramp(1,2): the arguments are formulas
  YOKE_NAME_WORD_CALL // count(all,top): the arguments stay text
} yoke_name_kind;

// A name that formulas may use. The same text may be listed as a value and as a call.
typedef struct yoke_name {
  const char *text; // a final * stands for any ending: "v_*"
  yoke_name_kind kind;
  int fewest, most; // indices or arguments
} yoke_name;

typedef struct yoke_formula_spec {
  size_t struct_size;
  const char *text;
  yoke_grammar grammar;
  const yoke_name *names; // ends with a NULL text; NULL for none
} yoke_formula_spec;

// One use of one of the caller's names. It lives as long as its formula.
typedef struct yoke_symbol {
  const char *text;         // as written: "v_x"
  int entry;                // its place in the spec's `names`
  int count;                // of indices or arguments
  const char *const *words; // a word call's arguments, without blanks around them
  int index;                // as yoke_formula_symbol counts
} yoke_symbol;

// Gives a symbol's value, or fails with a message. `arguments` holds the evaluated indices or
// arguments, except in a word call. It may evaluate formulas itself, and must guard against cycles.
typedef yoke_status yoke_resolver(void *context, const yoke_symbol *symbol, const double *arguments,
                                  double *value);

// Errors are YOKE_BAD_INPUT and give the column, and for an unknown name the nearest known one.
// The caller puts the file and line in front.
YOKE_API yoke_status yoke_formula_parse(yoke_stage *stage, const yoke_formula_spec *spec,
                                        yoke_formula **formula);
// Frees a formula before its stage ends.
YOKE_API void yoke_formula_destroy(yoke_formula *formula);

// The symbols in the order in which they are evaluated, and NULL after the last.
YOKE_API const yoke_symbol *yoke_formula_symbol(const yoke_formula *formula, int index);

// Evaluates from left to right. Only ternary skips an operand; && and || do not.
YOKE_API yoke_status yoke_formula_evaluate(const yoke_formula *formula, yoke_resolver *resolve,
                                           void *context, double *value);
// The same for the part that one symbol makes up with its indices or arguments.
YOKE_API yoke_status yoke_formula_evaluate_symbol(const yoke_formula *formula, int index,
                                                  yoke_resolver *resolve, void *context,
                                                  double *value);

// The formula as statements of a kernel, which end by defining the double `result`. Nothing that
// the user typed is copied into them, and 1/0 and sqrt(-1) follow IEEE 754. `spellings` has an
// expression for each symbol, in which @0, @1... stand for its indices or arguments. The caller
// frees `body`.
YOKE_API yoke_status yoke_formula_transcribe(const yoke_formula *formula,
                                             const char *const *spellings, char **body);

#endif
