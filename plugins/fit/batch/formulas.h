// Translates a batch's model, start values and bounds, and adds the columns that they use as
// inputs.
#ifndef FIT_BATCH_FORMULAS_H
#define FIT_BATCH_FORMULAS_H

#include "batch/problem.h"

yoke_status batch_formulas_translate(batch_problem *problem);
// Likewise, for a `sigma` that names no column.
yoke_status batch_formulas_translate_sigma(batch_problem *problem);

#endif
