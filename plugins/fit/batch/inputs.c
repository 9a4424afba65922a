#include "batch/inputs.h"

#include "job/shares.h"

#include <inttypes.h>

static bool is_partitioned(const fit_column *column) {
  return column->buffer && !yoke_buffer_describe(column->buffer)->replicated;
}

static int64_t row_size(const fit_column *column) {
  const int64_t *shape = column->row_shape;
  return (shape[0] ? shape[0] : 1) * (shape[1] ? shape[1] : 1);
}

// A buffer's length is not known yet, so its layout must follow from the rest.
static bool is_shared(const batch_problem *problem, const fit_column *column) {
  const int64_t *shape = column->row_shape;
  if (is_partitioned(column) || shape[1]) return false;
  if (shape[0] && (problem->rows == 1 || shape[0] != problem->row_length)) return false;
  return !column->column || column->column->rows == problem->points / row_size(column);
}

static yoke_status find_layout(const batch_problem *problem, batch_input *input) {
  const fit_column *column = input->column;
  const int64_t *shape = column->row_shape, *y_shape = problem->inputs[0].column->row_shape;
  const bool has_one_row = column->column && column->column->rows == 1;
  if (shape[0] == y_shape[0] && shape[1] == y_shape[1])
    input->layout = has_one_row && input->cell != FIT_CELL_Y ? BATCH_SHARED : BATCH_ROW_PER_FIT;
  else if (is_shared(problem, column))
    input->layout = BATCH_SHARED;
  else if (row_size(column) == 1)
    input->layout = BATCH_NUMBER_PER_FIT;
  else
    return FIT_REFUSE(problem->stage, input->origin,
                      "%s must have the shape of y, or that of one of its fits, or one number for "
                      "each fit",
                      column->source);
  return YOKE_OK;
}

yoke_status batch_input_add(batch_problem *problem, const fit_column *column, const char *origin,
                            int cell) {
  if (problem->input_count == BATCH_MAX_INPUTS)
    return FIT_REFUSE(problem->stage, origin, "a batch reads at most %d columns, y among them",
                      BATCH_MAX_INPUTS);
  batch_input *input = &problem->inputs[problem->input_count++];
  *input = (batch_input){.column = column,
                         .origin = origin,
                         .type = column->buffer ? yoke_buffer_describe(column->buffer)->type
                                                : problem->real,
                         .cell = cell};
  return find_layout(problem, input);
}

int64_t batch_input_width(const batch_problem *problem, const batch_input *input) {
  return input->layout == BATCH_NUMBER_PER_FIT ? 1 : problem->points;
}

int64_t batch_input_row(const batch_input *input, batch_share share, int64_t fit) {
  return is_partitioned(input->column) ? fit - share.first : fit;
}

static yoke_status count_rows(const batch_input *input, int64_t *rows) {
  if (input->column->buffer) return yoke_buffer_settle(input->column->buffer, rows);
  *rows = input->column->column->rows;
  return YOKE_OK;
}

static yoke_status follow_partition(const batch_problem *problem, const batch_input *input,
                                    batch_share *share) {
  fit_share part = {0};
  YOKE_TRY(count_rows(input, &part.count));
  YOKE_TRY(fit_locate_part(problem->stage, part.count, &part));
  *share = (batch_share){part.rows, part.first, part.count};
  return YOKE_OK;
}

static yoke_status find_share(const batch_problem *problem, batch_share *share) {
  for (int k = 0; k < problem->input_count; k++)
    if (is_partitioned(problem->inputs[k].column))
      return follow_partition(problem, &problem->inputs[k], share);
  const yoke_comm *comm = yoke_stage_comm(problem->stage);
  const int64_t rank = yoke_comm_rank(comm), ranks = yoke_comm_size(comm);
  YOKE_TRY(count_rows(&problem->inputs[0], &share->total));
  share->first = share->total * rank / ranks;
  share->count = share->total * (rank + 1) / ranks - share->first;
  return YOKE_OK;
}

static yoke_status check_length(const batch_problem *problem, const batch_input *input,
                                batch_share share) {
  const fit_column *column = input->column;
  int64_t rows = 0, wanted = is_partitioned(column) ? share.count : share.total;
  YOKE_TRY(count_rows(input, &rows));
  if (input->layout == BATCH_SHARED) wanted = problem->points / row_size(column);
  if (rows != wanted)
    return FIT_REFUSE(problem->stage, input->origin,
                      "%s has %" PRId64 " rows instead of %" PRId64 "; the batch has %" PRId64
                      " fits of %" PRId64 " points",
                      column->source, rows, wanted, share.total, problem->points);
  if (input->layout == BATCH_SHARED && column->column && !column->row_shape[0] &&
      rows == share.total)
    return FIT_REFUSE(problem->stage, input->origin,
                      "%s could hold a number for each point or for each fit, as there are %" PRId64
                      " of both; store it with the shape [1][points] or [fits][1]",
                      column->source, rows);
  return YOKE_OK;
}

yoke_status batch_inputs_share_out(const batch_problem *problem, batch_share *share) {
  YOKE_TRY(find_share(problem, share));
  yoke_status status = YOKE_OK;
  for (int k = 0; k < problem->input_count && status == YOKE_OK; k++)
    status = check_length(problem, &problem->inputs[k], *share);
  return yoke_comm_agree(yoke_stage_comm(problem->stage), status);
}
