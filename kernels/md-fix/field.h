#ifndef MD_FIX_FIELD_H
#define MD_FIX_FIELD_H

#include <yoke/kernel.h>

#include "md-fix/shared.h"

YOKE_FUNCTION void field_at(const vector_field *field, const double *x, const double *y,
                            const double *z, int64_t i, double vector[3]) {
  vector[0] = field->forms[0] == FOR_EACH_ATOM ? x[i] : field->uniform[0];
  vector[1] = field->forms[1] == FOR_EACH_ATOM ? y[i] : field->uniform[1];
  vector[2] = field->forms[2] == FOR_EACH_ATOM ? z[i] : field->uniform[2];
}

#endif
