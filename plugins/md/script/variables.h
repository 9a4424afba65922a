// Variables of the styles index, string and equal.
#ifndef MD_SCRIPT_VARIABLES_H
#define MD_SCRIPT_VARIABLES_H

#include "output/number_format.h"
#include "script/command.h"

typedef struct md_variables {
  struct md_variable *items;
  int count;
  int depth; // of formulas that are being evaluated within each other
} md_variables;

extern const md_command md_variable_commands[];

// Defines the job's presets.
yoke_status md_variables_preset(md_simulation *simulation);
void md_variables_free(md_variables *variables);

// Collective. What ${name} stands for: the variable's own text, or its value printed to `number`.
yoke_status md_variable_text(md_simulation *simulation, const md_words *words, const char *name,
                             char number[MD_FORMATTED_BYTES], const char **text);

#endif
