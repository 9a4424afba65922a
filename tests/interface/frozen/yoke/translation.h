// Turns a user's formula, and its symbolic derivatives, into kernel source.
// The source is written from the parsed tree: nothing that the user typed is copied into it.
#ifndef YOKE_TRANSLATION_H
#define YOKE_TRANSLATION_H

#include <yoke/base.h>

enum { YOKE_TRANSLATION_MAX_TERMS = 1 << 20 }; // distinct operations, derivatives included

// A named sub-formula. `origin` starts messages about it: "job.yaml:7".
typedef struct yoke_definition {
  const char *name, *text, *origin;
} yoke_definition;

// A function that a plugin adds to formulas. Its `source`, in the kernel dialect, defines
//
//   YOKE_FUNCTION double NAME(const double *arguments, const double *table, double *slopes)
//
// which returns the value and, unless `slopes` is NULL, writes the derivative by each argument.
// It must accept any numbers, NaN too: both branches of a conditional are computed.
// With a `table_size` it also defines
//
//   YOKE_FUNCTION void NAME_table(const double *arguments, double *table)
//
// which all members of a team call once for each set of parameters. That may read only the
// `table_arguments`, and a formula may not pass anything that depends on a variable for those.
//
// A function may have a `formula` in place of a source. That is put in for each call, so it is
// differentiated and simplified with the rest. It can use its `argument_names`, the built-in
// functions, and the functions that come before it in the list.
typedef struct yoke_function {
  size_t struct_size;
  const char *name, *help;
  int argument_count;
  int optional_count; // a call may leave out so many arguments at the end, which are then 0
  const char *source;
  int table_size;           // in doubles
  uint32_t table_arguments; // a bit for each
  const char *formula;
  const char *const *argument_names;
} yoke_function;

// Lists end with NULL, or with a NULL name, and may themselves be NULL.
typedef struct yoke_translation_spec {
  size_t struct_size;
  const char *prefix; // of the names in the source; the plugin's choice, never the user's
  yoke_type type;     // `real` below: YOKE_FLOAT or YOKE_DOUBLE
  const char *text, *origin;
  const char *const *variables;  // differ from point to point
  const char *const *parameters; // derivatives are by these
  const yoke_definition *definitions;
  const yoke_function *const *functions;
} yoke_translation_spec;

// The source defines these, where `variables` and `parameters` hold only those that the formula
// uses, in the order of the lists below. Sources with different prefixes can share a program.
//
//   PREFIX_VARIABLES, PREFIX_PARAMETERS, PREFIX_TABLE_SIZE     macros with the counts below
//   PREFIX_PREPARED                                            a macro; at least 1
//   void PREFIX_prepare(const real *parameters, real *prepared)      all that needs no variable
//   void PREFIX_tabulate(const real *prepared, double *tables)       by all members of a team
//   real PREFIX_value(const real *variables, const real *prepared, const double *tables)
//   real PREFIX_slopes(const real *variables, const real *prepared, const double *tables,
//                      real *slopes)                                 also returns the value
//
// Where there are tables, PREFIX_tabulate ends with a barrier; else it is empty.
typedef struct yoke_translation {
  const char *source;
  int variable_count, parameter_count;
  const int *variables, *parameters; // rising indices into the spec's lists
  int prepared_count, table_size;
} yoke_translation;

// The stage owns the result. Errors are YOKE_BAD_INPUT and start with the origin and the column.
YOKE_API yoke_status yoke_formula_translate(yoke_stage *stage, const yoke_translation_spec *spec,
                                            const yoke_translation **translation);

// The same for a function of one variable, a distance r, for kernels that have its square at hand.
// Even powers of r take no square root, and the fixed factors of each power are joined into one.
// The spec has no `functions`. Its `type` is not used: define PREFIX_real before the source.
// variables[0] is r^2, and PREFIX_slopes writes one slope: the derivative by r, over r.
// The translation lasts until the formula is destroyed.
YOKE_API yoke_status yoke_formula_translate_radial(yoke_stage *stage,
                                                   const yoke_translation_spec *spec,
                                                   yoke_formula **formula,
                                                   const yoke_translation **translation);
// What that translation's PREFIX_prepare gives, on the host, from all of the spec's parameters.
YOKE_API void yoke_formula_prepare(yoke_formula *formula, const double *parameters,
                                   double *prepared);

#endif
