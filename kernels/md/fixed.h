// Sums that many items add to, in fixed point so that their order does not matter.
#ifndef MD_FIXED_H
#define MD_FIXED_H

#include "md/site.h"

// As fine as the arithmetic before it. Double precision, in which overlapping atoms are minimised,
// has a second word for what is too large for the first.
enum { MD_FIXED_WORDS = MD_DOUBLE ? 2 : 1 };
#define MD_UNITS_PER_ONE ((md_real)(MD_DOUBLE ? 0x1p44 : 0x1p32))
#define MD_LARGE_UNIT ((md_real)0x1p12)
#define MD_LARGEST_ADDEND ((md_real)(MD_DOUBLE ? 0x1p68 : 0x1p28))

typedef struct md_fixed {
  int64_t words[MD_FIXED_WORDS];
} md_fixed;

// Zero, with `fits` cleared, for a value that is too large or no number.
YOKE_FUNCTION md_fixed md_fixed_of(md_real value, bool *fits) {
  md_fixed x = {{0}};
  *fits &= yoke_abs(value) < MD_LARGEST_ADDEND;
  if (!*fits) return x;
  const md_real large = MD_DOUBLE ? yoke_rint(value / MD_LARGE_UNIT) : 0;
  x.words[MD_FIXED_WORDS - 1] = (int64_t)large;
  x.words[0] = (int64_t)yoke_rint((value - large * MD_LARGE_UNIT) * MD_UNITS_PER_ONE);
  return x;
}

YOKE_FUNCTION void md_add_fixed(md_fixed *sum, md_fixed x) {
  yoke_atomic_add_int64(&sum->words[0], x.words[0]);
  if (MD_FIXED_WORDS > 1 && x.words[MD_FIXED_WORDS - 1])
    yoke_atomic_add_int64(&sum->words[MD_FIXED_WORDS - 1], x.words[MD_FIXED_WORDS - 1]);
}

YOKE_FUNCTION double md_fixed_value(md_fixed x) {
  return (double)x.words[0] / MD_UNITS_PER_ONE +
         (MD_FIXED_WORDS > 1 ? (double)x.words[MD_FIXED_WORDS - 1] * MD_LARGE_UNIT : 0);
}

#endif
