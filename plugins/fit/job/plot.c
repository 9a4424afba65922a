#include "job/plot.h"

#include <math.h>

yoke_status fit_curves_draw(fit_arena *arena, fit_pass *pass, const double *values,
                            yoke_buffer *points, fit_curves *curves) {
  yoke_buffer *model, *residuals;
  YOKE_TRY(fit_pass_curve(pass, values, &model, &residuals));
  *curves = (fit_curves){.arena = arena,
                         .width = (int)(yoke_buffer_row_bytes(points) / sizeof(double)),
                         .points = yoke_buffer_host(points, YOKE_READ),
                         .model = yoke_buffer_host(model, YOKE_READ),
                         .residuals = yoke_buffer_host(residuals, YOKE_READ)};
  FIT_ALLOCATE(arena, curves->scratch, yoke_buffer_rows(points));
  return curves->points && curves->model && curves->residuals ? YOKE_OK : YOKE_FAILED;
}

typedef struct target {
  const fit_curves *curves;
  const fit_set *rows;
  const char *group;
} target;

static yoke_status store_series(const target *self, const char *name, const char *unit,
                                const double *values) {
  const char *path = fit_arena_print(self->curves->arena, "%s/%s", self->group, name);
  if (!path) return YOKE_FAILED;
  return yoke_store_array(
      self->curves->arena->stage,
      YOKE_SPEC(yoke_dataset_spec, .path = path, .type = YOKE_DOUBLE, .unit = unit), values,
      self->rows->count);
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
  fit_arena *arena = self->curves->arena;
  const char *axis = "."; // NeXus for none
  for (int k = 0; k < plot->variable_count; k++) {
    const fit_column *column = plot->variables[k];
    const char *name = fit_arena_print(arena, "%s%s", column->name,
                                       fit_name_index(taken, column->name) < 0 ? "" : ".1");
    if (!name) return YOKE_FAILED;
    YOKE_TRY(store_series(self, name, column->unit, take_column(self, FIT_FIRST_VARIABLE + k)));
    if (k == 0) axis = name;
  }
  return yoke_store_plot(arena->stage, self->group, "observed", axis);
}

yoke_status fit_plot_store(const fit_curves *curves, const fit_plot *plot) {
  const target self = {curves, plot->rows,
                       plot->name ? fit_arena_print(curves->arena, "sets/%s", plot->name) : "data"};
  if (!self.group) return YOKE_FAILED;
  const char *unit = plot->unit, *auxiliary = "curve";
  YOKE_TRY(store_series(&self, "observed", unit, take_column(&self, FIT_Y)));
  if (plot->has_sigma) YOKE_TRY(store_series(&self, "observed_errors", unit, take_sigma(&self)));
  YOKE_TRY(store_series(&self, "curve", unit, curves->model + plot->rows->first));
  YOKE_TRY(store_series(&self, "residual", plot->has_sigma || plot->poisson ? NULL : unit,
                        curves->residuals + plot->rows->first));
  YOKE_TRY(store_variables(&self, plot));
  return yoke_store_texts(curves->arena->stage, self.group, "auxiliary_signals", &auxiliary, 1);
}
