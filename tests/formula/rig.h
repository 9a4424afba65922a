// Runs many translated formulas in one program. They have the variables x and y, and the
// parameters a, b and c.
#ifndef YOKE_TESTS_FORMULA_RIG_H
#define YOKE_TESTS_FORMULA_RIG_H

#include "support/fixture.h"

enum { RIG_VARIABLES = 2, RIG_PARAMETERS = 3, RIG_INPUTS = RIG_VARIABLES + RIG_PARAMETERS };

extern const char *const rig_names[RIG_INPUTS];

// One formula at one point. Trials that follow each other with one text and type share their code.
typedef struct rig_trial {
  const char *text;
  yoke_type type;
  double inputs[RIG_INPUTS]; // x, y, a, b, c
  double value, value_with_slopes, slopes[RIG_PARAMETERS];
} rig_trial;

// Fills in the results. The lists may be NULL.
void rig_run(yoke_stage *stage, const yoke_definition *definitions,
             const yoke_function *const *functions, rig_trial *trials, int count);

#endif
