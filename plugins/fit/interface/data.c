// Brings the caller's points to the device, and the curve through them back.
#include "interface/solver.h"
#include "job/plot.h"

static int64_t clamp(int64_t value, int64_t least, int64_t most) {
  return value < least ? least : value > most ? most : value;
}

static const yoke_fit_points *points_of(const yoke_fit_solver *self, const yoke_fit_points *all,
                                        int set) {
  return (const void *)((const char *)all + set * self->given.points_size);
}

static void write_point(const yoke_fit_points *from, const yoke_translation *model, int64_t i,
                        double *point) {
  point[FIT_Y] = from->y[i];
  point[FIT_WEIGHT] = from->sigma ? from->scale / (from->sigma[i] * from->sigma[i]) : from->scale;
  for (int k = 0; k < model->variable_count; k++) {
    const yoke_fit_column *column = &from->variables[model->variables[k]];
    point[FIT_FIRST_VARIABLE + k] = column->values ? column->values[i] : column->constant;
  }
}

yoke_status fit_load_points(yoke_fit_solver *self, const yoke_fit_points *points) {
  const yoke_comm *comm = yoke_stage_comm(self->stage);
  const int rank = yoke_comm_rank(comm), ranks = yoke_comm_size(comm);
  int64_t total = self->counted = 0;
  for (int s = 0; s < self->given.set_count; s++) {
    total += points_of(self, points, s)->count;
    self->counted += points_of(self, points, s)->counted;
  }
  const int64_t first = total * rank / ranks, count = total * (rank + 1) / ranks - first;
  self->first_point = first;
  self->results.point_count = total;

  const int width = fit_pass_point_width(self->problem.models, self->problem.model_count);
  YOKE_TRY(yoke_buffer_reset(self->points, count));
  double *rows = yoke_buffer_host(self->points, YOKE_WRITE);
  if (!rows) return YOKE_FAILED;
  int64_t start = -first; // of a set, in this rank's rows
  for (int s = 0; s < self->given.set_count; s++) {
    const yoke_fit_points *given = points_of(self, points, s);
    fit_set *set = &self->sets[s];
    set->first = clamp(start, 0, count);
    set->count = clamp(start + given->count, 0, count) - set->first;
    for (int64_t row = set->first; row < set->first + set->count; row++)
      write_point(given, self->translations[s], row - start, rows + row * width);
    start += given->count;
  }
  return fit_pass_load(self->pass, self->sets, self->given.set_count, self->points,
                       self->given.parameter_count, &self->summed);
}

yoke_status fit_predict_points(yoke_fit_solver *self, double *values) {
  yoke_buffer *model, *residuals;
  YOKE_TRY(fit_pass_curve(self->pass, self->values, &model, &residuals));
  const double *curve = yoke_buffer_host(model, YOKE_READ);
  if (!curve) return YOKE_FAILED;
  memset(values, 0, self->results.point_count * sizeof *values);
  memcpy(values + self->first_point, curve, yoke_buffer_rows(self->points) * sizeof *values);
  return yoke_comm_reduce(yoke_stage_comm(self->stage), YOKE_SUM, YOKE_DOUBLE, values,
                          self->results.point_count);
}

yoke_status fit_store_points(yoke_fit_solver *self) {
  const fit_column axis = {.name = self->given.variables[0], .unit = self->given.axis_unit};
  const fit_column *const variables[] = {&axis};
  fit_curves curves;
  YOKE_TRY(fit_curves_draw(self->stage, self->pass, self->values, self->points, &curves));
  for (int s = 0; s < self->given.set_count; s++) {
    const yoke_translation *model = self->translations[s];
    const fit_plot plot = {.name = fit_given_set(self, s)->name,
                           .rows = &self->sets[s],
                           .has_sigma = !self->given.poisson,
                           .poisson = self->given.poisson,
                           .variable_count = model->variable_count > 0 && model->variables[0] == 0,
                           .variables = variables};
    YOKE_TRY(fit_plot_store(&curves, &plot));
  }
  return YOKE_OK;
}
