// The formulas of variables and $(...). values/function.h has the names that they may use.
#ifndef MD_SCRIPT_FORMULAS_H
#define MD_SCRIPT_FORMULAS_H

#include "script/variables.h"

yoke_status md_formula_parse(md_words *words, const char *text, yoke_formula **formula);
// Collective. Of a variable that has a formula.
yoke_status md_formula_evaluate(md_simulation *simulation, const md_words *words,
                                const md_variable *variable, double *value);
// Collective. Parses a text and evaluates it.
yoke_status md_formula_compute(md_simulation *simulation, md_words *words, const char *text,
                               double *value);

#endif
