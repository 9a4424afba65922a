// Compares a stage's results in two outputs: all datasets of numbers in its group. Local.
#ifndef YOKE_STORE_COMPARE_H
#define YOKE_STORE_COMPARE_H

#include "base/error.h"

// Comparisons add to it.
typedef struct yoke_agreement {
  int count;          // of the datasets
  double widest;      // of their differences, each over its dataset's largest value
  bool first_has_nan; // where the outputs were found to differ
} yoke_agreement;

// Fails with the first dataset that one file lacks, or that differs in shape, or in a value by more
// than `tolerance` times its largest. Integers must be equal.
yoke_status yoke_outputs_compare(yoke_error *error, const char *first, const char *second,
                                 const char *stage, double tolerance, yoke_agreement *agreement);

#endif
