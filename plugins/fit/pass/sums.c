// Launches a pass's kernels, which sum over each set's points on this rank.
#include "pass/state.h"

// Enough chunks to fill a GPU, each long enough to be worth its team's reduction.
enum { WANTED_CHUNKS = 1024, LEAST_CHUNK_POINTS = 512 };
enum { JACOBIAN_BYTES = 64 << 20 };

static int64_t divide_up(int64_t a, int64_t b) { return (a + b - 1) / b; }

yoke_status fit_share_out(fit_pass *pass) {
  int64_t stretch = divide_up(yoke_buffer_rows(pass->points), WANTED_CHUNKS), count = 0;
  if (stretch < LEAST_CHUNK_POINTS) stretch = LEAST_CHUNK_POINTS;
  for (int s = 0; s < pass->set_count; s++) count += divide_up(pass->sets[s].count, stretch);
  YOKE_TRY(yoke_buffer_reset(pass->chunks, count));
  YOKE_TRY(yoke_buffer_reset(pass->set_chunks, pass->set_count));
  fit_chunk *chunks = yoke_buffer_host(pass->chunks, YOKE_WRITE);
  fit_set_chunks *ranges = yoke_buffer_host(pass->set_chunks, YOKE_WRITE);
  if (!chunks || !ranges) return YOKE_FAILED;
  for (int32_t s = 0, next = 0; s < pass->set_count; s++) {
    const fit_set *set = &pass->sets[s];
    const int32_t parts = (int32_t)divide_up(set->count, stretch);
    ranges[s] = (fit_set_chunks){next, next + parts, set->model};
    for (int64_t k = 0; k < parts; k++)
      chunks[next++] = (fit_chunk){set->first + set->count * k / parts,
                                   set->first + set->count * (k + 1) / parts, s, set->model};
  }
  return YOKE_OK;
}

yoke_status fit_prepare_sets(fit_pass *pass, const double *values, int slot, const double *shifts,
                             double direction) {
  double *own = yoke_buffer_host(pass->values, YOKE_WRITE);
  if (!own) return YOKE_FAILED;
  for (int s = 0; s < pass->set_count; s++, own += pass->extent.width) {
    const int *parameters = pass->sets[s].parameters;
    const int width = pass->models[pass->sets[s].model]->parameter_count;
    for (int a = 0; a < width; a++) own[a] = values[parameters[a]];
    if (shifts && slot < width) own[slot] += direction * shifts[parameters[slot]];
  }
  return YOKE_LAUNCH(pass->program, "prepare_sets", YOKE_GRID(pass->set_count),
                     YOKE_IN(pass->set_chunks), YOKE_IN(pass->values), YOKE_OUT(pass->prepared),
                     YOKE_OUT(pass->tables));
}

// Gives `count` sums for each set, on the host.
static yoke_status sum_chunks(fit_pass *pass, const char *kernel, int32_t count,
                              const double **sums) {
  const int64_t chunks = yoke_buffer_rows(pass->chunks), total = (int64_t)pass->set_count * count;
  YOKE_TRY(yoke_buffer_reset(pass->partials, chunks * count));
  YOKE_TRY(yoke_buffer_reset(pass->sums, total));
  YOKE_TRY(YOKE_LAUNCH(pass->program, kernel, YOKE_GRID(chunks), YOKE_IN(pass->chunks),
                       YOKE_IN(pass->points), YOKE_IN(pass->prepared), YOKE_IN(pass->tables),
                       YOKE_OUT(pass->partials)));
  YOKE_TRY(YOKE_LAUNCH(pass->program, "combine_chunks",
                       YOKE_SPEC(yoke_grid, .size = {total}, .team_size = 32),
                       YOKE_VALUE(int32_t, count), YOKE_IN(pass->set_chunks),
                       YOKE_IN(pass->partials), YOKE_OUT(pass->sums)));
  *sums = yoke_buffer_host(pass->sums, YOKE_READ);
  return *sums ? YOKE_OK : YOKE_FAILED;
}

// Leaves the product of the set's Jacobian with itself, taken a block of points at a time.
static yoke_status multiply_jacobian(fit_pass *pass, int s) {
  const fit_set *set = &pass->sets[s];
  const int64_t most = JACOBIAN_BYTES / (int64_t)yoke_buffer_row_bytes(pass->jacobian);
  for (int64_t done = 0; done < set->count; done += most) {
    const int64_t rows = set->count - done < most ? set->count - done : most;
    const fit_chunk block = {set->first + done, set->first + done + rows, s, set->model};
    YOKE_TRY(yoke_buffer_reset(pass->jacobian, rows));
    YOKE_TRY(YOKE_LAUNCH(pass->program, "fill_jacobian", YOKE_GRID(rows),
                         YOKE_VALUE(fit_chunk, block), YOKE_IN(pass->points),
                         YOKE_IN(pass->prepared), YOKE_IN(pass->tables), YOKE_OUT(pass->jacobian)));
    YOKE_TRY(yoke_buffer_multiply(pass->product,
                                  YOKE_SPEC(yoke_product, .a = pass->jacobian, .b = pass->jacobian,
                                            .transpose_a = true, .alpha = 1, .beta = done > 0)));
  }
  return YOKE_OK;
}

// Fills `wide_sums` after its first.
static yoke_status sum_wide_set(fit_pass *pass, int s, int width) {
  YOKE_TRY(multiply_jacobian(pass, s));
  const double *row = yoke_buffer_host(pass->product, YOKE_READ);
  if (!row) return YOKE_FAILED;
  double *sum = pass->wide_sums + 1;
  for (int a = 0; a < width; a++, row += pass->extent.width + 1) {
    *sum++ = row[pass->extent.width];
    for (int b = 0; b <= a; b++) *sum++ = row[b];
  }
  return YOKE_OK;
}

yoke_status fit_visit_sums(fit_pass *pass, bool with_slopes, fit_sums_visitor *visit,
                           void *context) {
  const bool at_once = with_slopes && !pass->wide;
  const int32_t count = at_once ? FIT_SUM_COUNT(pass->extent.width) : 1;
  const double *sums = NULL;
  YOKE_TRY(sum_chunks(pass, at_once ? "sum_all" : "sum_objective", count, &sums));
  for (int s = 0; s < pass->set_count; s++, sums += count) {
    const fit_set *set = &pass->sets[s];
    const int width = with_slopes ? pass->models[set->model]->parameter_count : 0;
    if (!set->count) continue;
    if (with_slopes && pass->wide) {
      pass->wide_sums[0] = sums[0];
      YOKE_TRY(sum_wide_set(pass, s, width));
      visit(context, set, width, pass->wide_sums);
    } else {
      visit(context, set, width, sums);
    }
  }
  return YOKE_OK;
}
