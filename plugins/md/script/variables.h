// The script's variables: variables.c keeps and evaluates them, variable_styles.c defines them.
#ifndef MD_SCRIPT_VARIABLES_H
#define MD_SCRIPT_VARIABLES_H

#include "output/number_format.h"
#include "script/command.h"
#include "script/index.h"

typedef enum md_variable_style {
  // These step through values with `next`, and their first definition holds.
  MD_VARIABLE_INDEX,
  MD_VARIABLE_LOOP,
  MD_VARIABLE_FILE,
  MD_VARIABLE_WORLD,
  // These may be defined again.
  MD_VARIABLE_STRING,
  MD_VARIABLE_GETENV,
  MD_VARIABLE_FORMAT,
  MD_VARIABLE_TIMER,
  MD_VARIABLE_INTERNAL,
  MD_VARIABLE_EQUAL,
  MD_VARIABLE_VECTOR,
  MD_VARIABLE_ATOM
} md_variable_style;
extern const char *const md_variable_style_names[];

typedef struct md_variable {
  char *name;
  md_variable_style style;
  int64_t serial; // no two definitions share one, so it can key what is compiled from a formula

  // A formula as typed, the variable that `format` prints, or the values one after another, each
  // with its NUL. NULL for loop, timer and internal, and where a rehearsal awaits the file.
  char *text;
  yoke_formula *formula; // equal, atom and vector, but NULL for a list such as [1,2,3]
  double number;         // internal and timer
  md_number_format format;

  int64_t at, last; // the number of a loop, or the offset of a value in `text`
  int digits;       // a loop is padded to so many
  bool evaluating, holds_stand_in;
} md_variable;

static inline bool md_variable_has_formula(const md_variable *variable) {
  if (variable->style == MD_VARIABLE_VECTOR) return *variable->text != '[';
  return variable->style == MD_VARIABLE_EQUAL || variable->style == MD_VARIABLE_ATOM;
}

typedef struct md_variables {
  md_variable *items;
  int count;
  md_index index;
  int depth; // of formulas that are being evaluated within each other
  int uses;  // of variables, by the outermost of those
  int64_t definitions;
} md_variables;

extern const md_command md_variable_commands[];

// NULL where there is none. Pointers to variables hold until one is next defined or deleted.
md_variable *md_variable_find(const md_simulation *simulation, const char *name);
// Refuses a missing variable, and notes a stand-in that it holds.
yoke_status md_variable_require(md_simulation *simulation, const md_words *words, const char *name,
                                md_variable **variable);
// Around the evaluation of a variable's formula. `enter` refuses one that depends on itself;
// call `leave` only if it succeeded.
yoke_status md_variable_enter(md_simulation *simulation, const md_words *words,
                              md_variable *variable);
void md_variable_leave(md_simulation *simulation, md_variable *variable);

// Collective. What ${name} stands for: the variable's own text, or its value printed to `number`.
yoke_status md_variable_text(md_simulation *simulation, const md_words *words, const char *name,
                             char number[MD_FORMATTED_BYTES], const char **text);

// Takes over what `variable` points to, also on failure, and replaces any other of that name.
yoke_status md_variable_put(md_simulation *simulation, const char *name, md_variable *variable);
// `name` may be the variable's own.
void md_variable_delete(md_simulation *simulation, const char *name);
// Takes its name away: deleting it would move the variables that are being evaluated.
void md_variable_retire(md_simulation *simulation, md_variable *variable);
void md_variable_free(md_variable *variable);

// Defines the job's presets.
yoke_status md_variables_preset(md_simulation *simulation);
// Collective. Those to be restored must be empty.
yoke_status md_variables_keep(md_simulation *simulation, yoke_checkpoint *checkpoint);
void md_variables_free(md_variables *variables);

#endif
