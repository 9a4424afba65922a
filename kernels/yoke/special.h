// Special functions, which keep their argument's type as those of <yoke/maths.h> do.
//
//   yoke_erf, yoke_erfc
//   yoke_gamma, yoke_lgamma (the logarithm of its magnitude), yoke_digamma
//   yoke_j0, yoke_j1, yoke_y0, yoke_y1     Bessel functions
//   yoke_i0, yoke_i1                       modified Bessel functions of the first kind
#ifndef YOKE_SPECIAL_H
#define YOKE_SPECIAL_H

#include <yoke/kernel.h>

#define yoke_erf(x) YOKE_MATHS_1(erf, x)
#define yoke_erfc(x) YOKE_MATHS_1(erfc, x)
#define yoke_gamma(x) YOKE_MATHS_1(tgamma, x)
#define yoke_lgamma(x) YOKE_MATHS_1(lgamma, x)
#define yoke_j0(x) YOKE_MATHS_1(j0, x)
#define yoke_j1(x) YOKE_MATHS_1(j1, x)
#define yoke_y0(x) YOKE_MATHS_1(y0, x)
#define yoke_y1(x) YOKE_MATHS_1(y1, x)

// The rest is missing from some back end's library.
#define yoke_digamma(x) YOKE_MATHS_1(yoke_digamma_of, x)
#define yoke_i0(x) YOKE_MATHS_2(yoke_bessel_i, x, 0)
#define yoke_i1(x) YOKE_MATHS_2(yoke_bessel_i, x, 1)

// NOLINTBEGIN(bugprone-macro-parentheses): `real` is a type.

// Reflection and recurrence lead to x >= 12, where Stirling's series (DLMF 5.11.2) is exact.
#define YOKE_DEFINE_DIGAMMA(name, real)                                                            \
  YOKE_FUNCTION real name(real x) {                                                                \
    const real pi = (real)3.14159265358979323846;                                                  \
    real sum = 0;                                                                                  \
    if (x < 0) {                                                                                   \
      sum = -pi / yoke_tan(pi * (x - yoke_rint(x)));                                               \
      x = 1 - x;                                                                                   \
    }                                                                                              \
    while (x < 12) sum -= 1 / x++;                                                                 \
    const real u = 1 / (x * x);                                                                    \
    real tail = (real)(691.0 / 32760) - u * (real)(1.0 / 12);                                      \
    tail = (real)(1.0 / 240) - u * ((real)(1.0 / 132) - u * tail);                                 \
    tail = (real)(1.0 / 120) - u * ((real)(1.0 / 252) - u * tail);                                 \
    return sum + yoke_log(x) - 1 / (2 * x) - u * ((real)(1.0 / 12) - u * tail);                    \
  }

// Of order 0 or 1: the power series (DLMF 10.25.2), or from `far` on the asymptotic one (10.40.1),
// whose terms there fall below `epsilon` before they grow again.
#define YOKE_DEFINE_BESSEL_I(name, real, far, epsilon)                                             \
  YOKE_FUNCTION real name(real x, real order) {                                                    \
    const real size = yoke_abs(x);                                                                 \
    const bool is_near = size < (far);                                                             \
    const real step = is_near ? x * x / 4 : 1 / (8 * size);                                        \
    real term = 1, sum = 1;                                                                        \
    for (int i = 1; yoke_abs(term) > (epsilon)*sum; i++) {                                         \
      const real k = (real)i, odd = 2 * k - 1;                                                     \
      term *= is_near ? step / (k * (k + order)) : step * (odd * odd - 4 * order) / k;             \
      sum += term;                                                                                 \
    }                                                                                              \
    if (is_near) return order == 0 ? sum : sum * x / 2;                                            \
    const real half = yoke_exp(size / 2); /* the whole would overflow before the result does */    \
    const real value = size == INFINITY                                                            \
                           ? size                                                                  \
                           : half * (sum / yoke_sqrt((real)6.28318530717958647693 * size)) * half; \
    return order != 0 && x < 0 ? -value : value;                                                   \
  }

// NOLINTEND(bugprone-macro-parentheses)

YOKE_DEFINE_DIGAMMA(yoke_digamma_of, double)
YOKE_DEFINE_DIGAMMA(YOKE_FLOAT_NAME(yoke_digamma_of), float)
YOKE_DEFINE_BESSEL_I(yoke_bessel_i, double, 20, 1e-16)
YOKE_DEFINE_BESSEL_I(YOKE_FLOAT_NAME(yoke_bessel_i), float, 10, 5e-8f)

#endif
