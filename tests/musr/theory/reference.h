// The theory functions on the host, written plainly and without the kernels' rearrangements.
#ifndef YOKE_TESTS_MUSR_THEORY_REFERENCE_H
#define YOKE_TESTS_MUSR_THEORY_REFERENCE_H

#include "rig.h"

// For a line without a shift.
double reference_closed_form(rig_line line, double t);

// For the Kubo-Toyabe functions, which are Gaussian if the name has a g.
// These two are musrfit's algorithms.
void reference_static(rig_line line, const double *times, int count, double *values);
void reference_coarse(rig_line line, const double times[RIG_TIMES], double values[RIG_TIMES]);
// The strong-collision equation by Richardson's extrapolation, at whole multiples of `step`.
void reference_collisions(rig_line line, double step, const double times[RIG_TIMES],
                          double values[RIG_TIMES]);

#endif
