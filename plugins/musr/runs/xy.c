// Tables of x, y and error.
#include "runs/preparation.h"

#include <math.h>

static yoke_status find_columns(const musr_preparation *job, const musr_column **x,
                                const musr_column **y) {
  const musr_run *run = job->run;
  const musr_data *data = job->data[0];
  if (data->fixed_columns) {
    *x = &data->columns[0];
    *y = &data->columns[1];
    return YOKE_OK;
  }
  if (!run->columns_line && data->column_count > 0)
    return musr_refuse_at(job->stage, job->input, run->line,
                          "add a line 'xy-data x y' that chooses two columns of %s", data->path);
  musr_source source = run->files[0].source;
  if (run->columns_line) source.line = run->columns_line;
  YOKE_TRY(musr_data_column(job->stage, data, &source, run->x_column, x));
  return musr_data_column(job->stage, data, &source, run->y_column, y);
}

// Packed rows are summed, and stand midway between their first row and the next group's.
yoke_status musr_prepare_xy(const musr_preparation *job) {
  const musr_column *x, *y;
  YOKE_TRY(find_columns(job, &x, &y));
  const int packing = job->run->packing;
  const int64_t rows = job->data[0]->rows;
  YOKE_TRY(musr_spectrum_allocate(job, packing == 1 ? rows : (rows - 1) / packing));
  musr_spectrum *spectrum = job->spectrum;
  for (int64_t k = 0, row = 0; k < spectrum->count; k++) {
    spectrum->x[k] = packing == 1 ? x->values[k] : (x->values[row] + x->values[row + packing]) / 2;
    for (int i = 0; i < packing; i++, row++) {
      spectrum->y[k] += y->values[row];
      spectrum->error[k] = hypot(spectrum->error[k], y->errors[row]);
    }
  }
  return YOKE_OK;
}

yoke_status musr_select_rows(yoke_stage *stage, const musr_spectrum *spectrum,
                             const musr_range *range, musr_quirks *quirks, musr_points *points) {
  const musr_input *input = spectrum->selection->input;
  const int run_line = spectrum->selection->run->line;
  if (range->start.from_good_bin || range->end.from_good_bin)
    return musr_refuse_at(stage, input, range->line,
                          "the x-y data of line %d has no good bins; give the range in x",
                          run_line);
  musr_window inside = {0, -1}, musrfit = {0, spectrum->count - 1};
  for (int64_t row = 0; row < spectrum->count; row++) {
    const double x = spectrum->x[row];
    if (x < range->start.value) musrfit.first = row;
    if (x < range->end.value) musrfit.last = row;
    if (x < range->start.value || x > range->end.value) continue;
    if (points->counted++ == 0) inside.first = row;
    inside.last = row;
  }
  if (points->counted == 0) return YOKE_OK;
  const bool in_one_piece = inside.last - inside.first + 1 == points->counted;
  const bool differs = musrfit.first != inside.first || musrfit.last != inside.last;
  const bool as_musrfit = musr_follow_quirk(quirks, MUSR_QUIRK_XY_RANGE, differs || !in_one_piece);
  const musr_window rows = as_musrfit ? musrfit : inside;
  if (as_musrfit ? rows.first > rows.last : !in_one_piece)
    return musr_refuse_at(
        stage, input, range->line,
        "this range needs the rows of the run at line %d in order; sort them by x", run_line);
  points->first = rows.first;
  points->count = rows.last - rows.first + 1;
  return YOKE_OK;
}
