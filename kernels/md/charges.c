// Charges as the pair kernels gather them: scaled so that the product of two is an energy times a
// length.
#include "md/site.h"

YOKE_FLAT(scale_charges, (double, scale), (const double *, charges), (md_real *, scaled)) {
  const int64_t i = yoke_item(0);
  scaled[i] = (md_real)(scale * charges[i]);
}
