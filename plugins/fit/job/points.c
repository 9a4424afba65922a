#include "job/points.h"

#include "sources.h"

_Static_assert((int)FIT_Y == FIT_Y_CELL && (int)FIT_WEIGHT == FIT_SIGMA_CELL &&
                   (int)FIT_FIRST_VARIABLE == FIT_FIRST_VARIABLE_CELL,
               "a point has the layout of the first cells");

static yoke_status build_formula(yoke_stage *stage, const yoke_translation *formula,
                                 yoke_program **program) {
  const char *text = yoke_stage_format(
      stage, "#include <yoke/kernel.h>\n%s\n#include \"fit/points_formula.h\"\n", formula->source);
  if (!text) return YOKE_FAILED;
  const yoke_source quantity = {"fit/quantity.c", text};
  return fit_build_with(stage, quantity.name, quantity, program);
}

static yoke_status prepare_set(yoke_stage *stage, const fit_problem *problem, fit_points *points,
                               int index) {
  fit_cells *cells = &points->cells[index];
  YOKE_TRY(fit_cells_lay_out(stage, problem, &problem->sets[index], cells));
  int64_t rows;
  YOKE_TRY(fit_measure_files(cells, &rows));
  if (rows >= 0 && yoke_stage_only_checks(stage)) YOKE_TRY(fit_cells_check_files(cells, rows));
  for (int cell = FIT_Y_CELL; cell <= FIT_SIGMA_CELL; cell++) {
    const yoke_translation *formula = fit_cells_quantity(cells, cell)->formula;
    if (formula) YOKE_TRY(build_formula(stage, formula, &points->formulas[index][cell]));
  }
  return YOKE_OK;
}

static yoke_status create_buffer(yoke_stage *stage, const char *name, yoke_type type, int width,
                                 yoke_buffer **buffer) {
  return yoke_buffer_create(
      stage, YOKE_SPEC(yoke_buffer_spec, .name = name, .type = type, .row_shape = {width}), buffer);
}

yoke_status fit_points_create(yoke_stage *stage, const fit_problem *problem, fit_points *points) {
  *points = (fit_points){.stage = stage,
                         .set_count = problem->set_count,
                         .width = fit_pass_point_width(problem->models, problem->model_count)};
  FIT_ALLOCATE(stage, points->sets, problem->set_count);
  FIT_ALLOCATE(stage, points->cells, problem->set_count);
  FIT_ALLOCATE(stage, points->shares, problem->set_count);
  FIT_ALLOCATE(stage, points->formulas, problem->set_count);
  for (int i = 0; i < problem->set_count; i++) YOKE_TRY(prepare_set(stage, problem, points, i));
  YOKE_TRY(create_buffer(stage, "points", YOKE_DOUBLE, points->width, &points->buffer));
  YOKE_TRY(create_buffer(stage, "cells", YOKE_DOUBLE, 0, &points->piece));
  YOKE_TRY(create_buffer(stage, "tallies", YOKE_INT64, 2, &points->tallies));
  return yoke_program_build(stage,
                            YOKE_SPEC(yoke_program_spec, .file = "fit/points.c",
                                      .sources = fit_kernels, .collective = true),
                            &points->program);
}

// Some of this rank's rows of a set. `first` counts from the first of its share.
typedef struct piece {
  int set;
  int64_t first, rows;
} piece;

#define CELLS(points, access, part, cell, count)                                                   \
  YOKE_ROWS((points)->piece, access, (cell) * (part).rows, (count) * (part).rows)

static yoke_status widen(const fit_points *points, piece part, int cell, yoke_buffer *buffer) {
  static const char *const kernels[] = {
      [YOKE_BYTE] = "fit_widen_byte",     [YOKE_INT32] = "fit_widen_int32",
      [YOKE_UINT32] = "fit_widen_uint32", [YOKE_INT64] = "fit_widen_int64",
      [YOKE_UINT64] = "fit_widen_uint64", [YOKE_FLOAT] = "fit_widen_float"};
  const yoke_buffer_spec *spec = yoke_buffer_describe(buffer);
  const int64_t first = part.first + (spec->replicated ? points->shares[part.set].first : 0);
  if (spec->type == YOKE_DOUBLE)
    return yoke_buffer_copy(points->piece, cell * part.rows, buffer, first, part.rows);
  return YOKE_LAUNCH(points->program, kernels[spec->type], YOKE_GRID(part.rows),
                     YOKE_ROWS(buffer, YOKE_READ, first, part.rows),
                     CELLS(points, YOKE_WRITE, part, cell, 1));
}

static yoke_status fetch(const fit_points *points, piece part, int cell) {
  const fit_cells *cells = &points->cells[part.set];
  if (cells->columns[cell]->buffer) return widen(points, part, cell, cells->columns[cell]->buffer);
  double *values = yoke_buffer_host_rows(points->piece, YOKE_WRITE, cell * part.rows, part.rows);
  if (!values) return YOKE_FAILED;
  return fit_cells_read(cells, cell, points->shares[part.set].first + part.first, part.rows,
                        values);
}

static yoke_status compute(const fit_points *points, piece part, int cell) {
  const fit_cells *cells = &points->cells[part.set];
  const fit_quantity *quantity = fit_cells_quantity(cells, cell);
  if (!quantity->formula)
    return YOKE_LAUNCH(points->program, "fit_fill", YOKE_GRID(part.rows),
                       YOKE_VALUE(double, quantity->constant),
                       CELLS(points, YOKE_WRITE, part, cell, 1));
  return YOKE_LAUNCH(
      points->formulas[part.set][cell], "fit_compute_cells", YOKE_GRID(part.rows),
      CELLS(points, YOKE_READ, part, cells->first_input[cell], quantity->column_count),
      CELLS(points, YOKE_WRITE, part, cell, 1));
}

static yoke_status load_piece(const fit_points *points, piece part) {
  const fit_cells *cells = &points->cells[part.set];
  YOKE_TRY(yoke_buffer_reset(points->piece, cells->recipe.cell_count * part.rows));
  // Backwards, so that y and sigma come after what they are computed from.
  for (int cell = cells->recipe.cell_count - 1; cell >= 0; cell--)
    YOKE_TRY(cells->columns[cell] ? fetch(points, part, cell) : compute(points, part, cell));
  return YOKE_LAUNCH(
      points->program, "fit_make_points", YOKE_GRID(part.rows),
      YOKE_VALUE(fit_recipe, cells->recipe),
      YOKE_VALUE(int64_t, points->shares[part.set].first + part.first),
      YOKE_VALUE(int32_t, points->width), YOKE_IN(points->piece),
      YOKE_ROWS(points->buffer, YOKE_WRITE, points->sets[part.set].first + part.first, part.rows),
      YOKE_ROWS(points->tallies, YOKE_READ_WRITE, part.set, 1));
}

static yoke_status make_room(fit_points *points) {
  YOKE_TRY(yoke_buffer_reset(points->tallies, points->set_count));
  fit_tally *tallies = yoke_buffer_host(points->tallies, YOKE_WRITE);
  if (!tallies) return YOKE_FAILED;
  int64_t rows = 0;
  for (int i = 0; i < points->set_count; i++) {
    const fit_data_set *set = points->cells[i].set;
    tallies[i] = (fit_tally){0, INT64_MAX};
    points->sets[i] = (fit_set){set->model, set->parameters, rows, points->shares[i].count};
    rows += points->shares[i].count;
  }
  return yoke_buffer_reset(points->buffer, rows);
}

static yoke_status load_shares(fit_points *points) {
  YOKE_TRY(make_room(points));
  for (int i = 0; i < points->set_count; i++) {
    const int64_t most = fit_cells_piece_rows(&points->cells[i]), rows = points->shares[i].count;
    for (int64_t first = 0; first < rows; first += most)
      YOKE_TRY(load_piece(points, (piece){i, first, rows - first < most ? rows - first : most}));
  }
  return YOKE_OK;
}

yoke_status fit_points_load(fit_points *points) {
  yoke_comm *comm = yoke_stage_comm(points->stage);
  YOKE_TRY(fit_deal_rows(points->stage, points->cells, points->set_count, points->shares));
  YOKE_TRY(yoke_comm_agree(comm, load_shares(points)));
  const fit_tally *tallies = yoke_buffer_host(points->tallies, YOKE_READ);
  if (!tallies) return YOKE_FAILED;
  points->used = 0;
  for (int i = 0; i < points->set_count; i++) {
    fit_tally tally = tallies[i];
    YOKE_TRY(yoke_comm_reduce(comm, YOKE_SUM, YOKE_INT64, &tally.used, 1));
    YOKE_TRY(yoke_comm_reduce(comm, YOKE_MINIMUM, YOKE_INT64, &tally.flaw, 1));
    YOKE_TRY(fit_cells_accept(&points->cells[i], tally));
    points->used += tally.used;
  }
  return YOKE_OK;
}

yoke_status fit_points_find_stray(const fit_points *points, yoke_buffer *residuals,
                                  const fit_cells **set, int64_t *row) {
  const double *all = yoke_buffer_host(points->buffer, YOKE_READ);
  const double *misses = yoke_buffer_host(residuals, YOKE_READ);
  if (!all || !misses) return YOKE_FAILED;
  *set = NULL;
  for (int i = 0; i < points->set_count && !*set; i++) {
    *row = INT64_MAX;
    for (int64_t k = points->sets[i].count - 1; k >= 0; k--) {
      const int64_t point = points->sets[i].first + k;
      if (all[point * points->width + FIT_WEIGHT] > 0 && !fit_is_number(misses[point]))
        *row = points->shares[i].first + k;
    }
    YOKE_TRY(yoke_comm_reduce(yoke_stage_comm(points->stage), YOKE_MINIMUM, YOKE_INT64, row, 1));
    if (*row != INT64_MAX) *set = &points->cells[i];
  }
  return YOKE_OK;
}
