// Writes fit/batch_formulas.h for a problem, and compiles the kernel with it.
#ifndef FIT_BATCH_SOURCE_H
#define FIT_BATCH_SOURCE_H

#include "batch/problem.h"

// Collective.
yoke_status batch_source_build(batch_problem *problem, yoke_program **program);

#endif
