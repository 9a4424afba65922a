// Stores each set's data with the fitted curve and the residuals. Both calls are collective.
#ifndef FIT_JOB_PLOT_H
#define FIT_JOB_PLOT_H

#include "job/columns.h"
#include "pass/pass.h"

// This rank's points of all sets, on the host.
typedef struct fit_curves {
  yoke_stage *stage;
  int width; // of the points
  const double *points, *model, *residuals;
  double *scratch;
} fit_curves;

yoke_status fit_curves_draw(yoke_stage *stage, fit_pass *pass, const double *values,
                            yoke_buffer *points, fit_curves *curves);

typedef struct fit_plot {
  const char *name; // NULL in a fit without sets
  const fit_set *rows;
  const char *label, *unit; // of what is observed; either may be NULL
  bool has_sigma, poisson;
  int variable_count;
  const fit_column *const *variables; // for their names and units
} fit_plot;

yoke_status fit_plot_store(const fit_curves *curves, const fit_plot *plot);

#endif
