#include "job/plot.h"

#include <math.h>

yoke_status fit_curves_draw(yoke_stage *stage, fit_pass *pass, const double *values,
                            yoke_buffer *points, fit_curves *curves) {
  yoke_buffer *model, *residuals;
  YOKE_TRY(fit_pass_curve(pass, values, &model, &residuals));
  *curves = (fit_curves){.stage = stage,
                         .width = (int)(yoke_buffer_row_bytes(points) / sizeof(double)),
                         .points = yoke_buffer_host(points, YOKE_READ),
                         .model = yoke_buffer_host(model, YOKE_READ),
                         .residuals = yoke_buffer_host(residuals, YOKE_READ)};
  FIT_ALLOCATE(stage, curves->scratch, yoke_buffer_rows(points));
  return curves->points && curves->model && curves->residuals ? YOKE_OK : YOKE_FAILED;
}

typedef struct target {
  const fit_curves *curves;
  const fit_set *rows;
  const char *group;
} target;

static yoke_status store_series(const target *self, const char *name, const char *unit,
                                const double *values) {
  const char *path = yoke_stage_format(self->curves->stage, "%s/%s", self->group, name);
  if (!path) return YOKE_FAILED;
  return yoke_store_array(
      self->curves->stage,
      YOKE_SPEC(yoke_dataset_spec, .path = path, .type = YOKE_DOUBLE, .unit = unit), values,
      self->rows->count);
}

static yoke_status label_observed(const target *self, const char *label) {
  const char *path = yoke_stage_format(self->curves->stage, "%s/observed", self->group);
  return path ? yoke_attribute_text(self->curves->stage, path, "long_name", label) : YOKE_FAILED;
}

static double *take_column(const target *self, int column) {
  const fit_curves *curves = self->curves;
  for (int64_t i = 0; i < self->rows->count; i++)
    curves->scratch[i] = curves->points[(self->rows->first + i) * curves->width + column];
  return curves->scratch;
}

static const double *take_sigma(const target *self) {
  double *values = take_column(self, FIT_WEIGHT);
  for (int64_t i = 0; i < self->rows->count; i++)
    values[i] = values[i] > 0 ? 1 / sqrt(values[i]) : NAN;
  return values;
}

static yoke_status store_variables(const target *self, const fit_plot *plot) {
  static const char *const taken[] = {"observed", "observed_errors", "curve", "residual", NULL};
  yoke_stage *stage = self->curves->stage;
  const char *axis = "."; // NeXus for none
  for (int k = 0; k < plot->variable_count; k++) {
    const fit_column *column = plot->variables[k];
    const char *name = yoke_stage_format(stage, "%s%s", column->name,
                                         fit_name_index(taken, column->name) < 0 ? "" : ".1");
    if (!name) return YOKE_FAILED;
    YOKE_TRY(store_series(self, name, column->unit, take_column(self, FIT_FIRST_VARIABLE + k)));
    if (k == 0) axis = name;
  }
  return yoke_store_plot(stage, self->group, "observed", axis);
}

yoke_status fit_plot_store(const fit_curves *curves, const fit_plot *plot) {
  const target self = {curves, plot->rows,
                       plot->name ? yoke_stage_format(curves->stage, "sets/%s", plot->name)
                                  : "data"};
  if (!self.group) return YOKE_FAILED;
  const char *unit = plot->unit, *auxiliary = "curve";
  YOKE_TRY(store_series(&self, "observed", unit, take_column(&self, FIT_Y)));
  if (plot->label) YOKE_TRY(label_observed(&self, plot->label));
  if (plot->has_sigma) YOKE_TRY(store_series(&self, "observed_errors", unit, take_sigma(&self)));
  YOKE_TRY(store_series(&self, "curve", unit, curves->model + plot->rows->first));
  YOKE_TRY(store_series(&self, "residual", plot->has_sigma || plot->poisson ? NULL : unit,
                        curves->residuals + plot->rows->first));
  YOKE_TRY(store_variables(&self, plot));
  return yoke_attribute_texts(curves->stage, self.group, "auxiliary_signals", &auxiliary, 1);
}
