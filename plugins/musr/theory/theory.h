// musrfit's built-in theory functions, as calls in yoke's formulas.
#ifndef MUSR_THEORY_THEORY_H
#define MUSR_THEORY_THEORY_H

#include "quirks.h"

#include <stdio.h>

enum { MUSR_THEORY_MAX_ARGUMENTS = 32 }; // only polynom takes more than 7

// What a THEORY line can name.
typedef struct musr_theory {
  const char *name, *abbreviation;
  int fewest, most; // arguments; the one that is optional, except in polynom, is a time shift
  uint32_t phases;  // a bit for each argument that is an angle in degrees; bit 0 is the first
} musr_theory;

// By name or abbreviation, in any case. NULL for anything else, userFcn included.
const musr_theory *musr_theory_find(const char *name);

// The same for a line with so many arguments. An unknown name, userFcn or a wrong count is
// YOKE_BAD_INPUT, with a message that starts with `origin`: "sample.msr:12".
yoke_status musr_theory_look_up(yoke_stage *stage, const char *origin, const char *name, int count,
                                const musr_theory **theory);

// Writes the formula of one line, in a form that can stand as a factor. `time` and the `arguments`
// are formulas themselves, and `count` has passed musr_theory_look_up.
void musr_theory_write_call(FILE *formula, const musr_theory *theory, const char *time,
                            const char *const *arguments, int count, musr_quirks *quirks);

// The functions that those formulas call, for translations and for the offer to fit. Ends with
// NULL.
extern const yoke_function *const musr_theory_functions[];

#endif
