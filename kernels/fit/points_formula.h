// Computes y or sigma from columns. The host appends this to the formula's translation.
#include <yoke/kernel.h>

#ifdef fit_quantity_PREPARED
YOKE_FLAT(fit_compute_cells, (const double *, columns), (double *, cells)) {
  const int64_t item = yoke_item(0), rows = yoke_item_count(0);
  double variables[fit_quantity_VARIABLES + 1], prepared[fit_quantity_PREPARED];
  for (int k = 0; k < fit_quantity_VARIABLES; k++) variables[k] = columns[k * rows + item];
  fit_quantity_prepare(NULL, prepared);
  cells[item] = fit_quantity_value(variables, prepared, NULL);
}
#endif
