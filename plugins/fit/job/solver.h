// Solves a described problem, and prints, stores and publishes the results. Both are collective.
#ifndef FIT_JOB_SOLVER_H
#define FIT_JOB_SOLVER_H

#include "job/problem.h"

typedef struct fit_solver fit_solver;

// Compiles the kernels and launches none. The solver lasts as long as the stage, and keeps
// `problem`.
yoke_status fit_solver_create(yoke_stage *stage, const fit_problem *problem, fit_solver **solver);
// Once. A fit that is singular or has not converged is reported in full, and then fails.
yoke_status fit_solver_run(fit_solver *solver);

// Local. Takes NULL too.
void fit_solver_destroy(fit_solver *solver);

#endif
