// Compares the results in two outputs: all datasets of numbers outside /run and /timing. Local.
#ifndef YOKE_STORE_COMPARE_H
#define YOKE_STORE_COMPARE_H

#include "base/error.h"

// Fails with the first dataset that one file lacks, or that differs in shape, or in a value by more
// than `tolerance` times its largest. Integers must be equal. `count` is of those compared.
yoke_status yoke_outputs_compare(yoke_error *error, const char *first, const char *second,
                                 double tolerance, int *count);

#endif
