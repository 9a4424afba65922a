// What one point adds to the objective: chi-square, or with FIT_POISSON the Poisson deviance.
#ifndef FIT_LOSS_H
#define FIT_LOSS_H

#include <yoke/kernel.h>

#ifndef FIT_POISSON
#define FIT_POISSON 0
#endif
#ifndef FIT_DOUBLE
#define FIT_DOUBLE 1
#endif

#if FIT_DOUBLE
typedef double fit_real;
#else
typedef float fit_real;
#endif

// Its reciprocal is still far from overflow.
#define FIT_TINY ((fit_real)(FIT_DOUBLE ? 1e-290 : 1e-30))

// With J the model's slopes, the point adds `pull` J to half the gradient and `stiffness` J J to
// the normal matrix.
typedef struct fit_loss {
  fit_real sum, pull, stiffness;
} fit_loss;

YOKE_FUNCTION fit_loss fit_loss_at(fit_real model, fit_real y, fit_real weight) {
  const fit_real excess = model - y;
  if (!FIT_POISSON) {
    const fit_loss squares = {weight * excess * excess, weight * excess, weight};
    return squares;
  }
  // A model that has underflowed is right about an empty bin.
  const fit_real inverse = model > FIT_TINY ? yoke_fast_reciprocal(model) : 0;
  const bool possible = (model > FIT_TINY) | ((model >= 0) & (y == 0));
  // This form is stationary in the ratio, whose rounding would otherwise be multiplied by y.
  const fit_real ratio = y * inverse;
  const fit_real deviance = 2 * (y * yoke_log(y > 0 ? ratio : 1) - model * (ratio - 1));
  const fit_loss counts = {possible ? deviance : (fit_real)INFINITY, y > 0 ? excess * inverse : 1,
                           inverse};
  return counts;
}

#endif
