#include "engine/exact.h"

#include <math.h>

extern const yoke_source md_kernels[];

enum { TEAM_SIZE = 128, ROWS_PER_ITEM = 128 };

// Leaves the sign to the last digit alone.
static void carry(md_exact *sum) {
  for (int k = 0; k + 1 < MD_EXACT_DIGITS; k++) {
    sum->words[k + 1] += sum->words[k] >> MD_EXACT_DIGIT_BITS;
    sum->words[k] &= UINT32_MAX;
  }
}

static double value_of(md_exact sum) {
  const int64_t *words = sum.words;
  if (words[MD_EXACT_NAN] || (words[MD_EXACT_ABOVE] && words[MD_EXACT_BELOW])) return NAN;
  if (words[MD_EXACT_ABOVE]) return INFINITY;
  if (words[MD_EXACT_BELOW]) return -INFINITY;
  carry(&sum);
  const int sign = words[MD_EXACT_DIGITS - 1] < 0 ? -1 : 1;
  for (int k = 0; k < MD_EXACT_DIGITS; k++) sum.words[k] *= sign;
  carry(&sum);
  double value = 0;
  for (int k = 0; k < MD_EXACT_DIGITS; k++)
    value += ldexp((double)words[k], k * MD_EXACT_DIGIT_BITS + MD_EXACT_LEAST_EXPONENT);
  return sign * value;
}

yoke_status md_exact_reduce(yoke_comm *comm, md_exact *sums, int count, double *values) {
  for (int k = 0; k < count; k++) carry(&sums[k]);
  YOKE_TRY(yoke_comm_reduce(comm, YOKE_SUM, YOKE_INT64, sums, (int64_t)count * MD_EXACT_WORDS));
  for (int k = 0; k < count; k++) values[k] = value_of(sums[k]);
  return YOKE_OK;
}

yoke_status md_exact_open(md_exact_summer *summer, yoke_stage *stage) {
  summer->stage = stage;
  YOKE_TRY(yoke_buffer_create(stage,
                              YOKE_SPEC(yoke_buffer_spec, .name = "exact sums", .type = YOKE_INT64,
                                        .row_shape = {MD_EXACT_WORDS}),
                              &summer->sums));
  return yoke_program_build(
      stage, YOKE_SPEC(yoke_program_spec, .file = "md/exact.c", .sources = md_kernels),
      &summer->program);
}

void md_exact_close(md_exact_summer *summer) {
  if (summer->sums) yoke_buffer_destroy(summer->sums);
}

static yoke_status clear(md_exact_summer *summer, int64_t count) {
  YOKE_TRY(yoke_buffer_reset(summer->sums, count));
  return yoke_buffer_zero(summer->sums);
}

yoke_status md_exact_team_size(md_exact_summer *summer, int64_t *size) {
  if (!summer->team_size) {
    YOKE_TRY(clear(summer, 1));
    YOKE_TRY(YOKE_LAUNCH(summer->program, "tell_team_size",
                         YOKE_SPEC(yoke_grid, .size = {1}, .team_size = TEAM_SIZE),
                         YOKE_INOUT(summer->sums)));
    const md_exact *answer = yoke_buffer_host(summer->sums, YOKE_READ);
    if (!answer) return YOKE_FAILED;
    summer->team_size = answer->words[0];
  }
  *size = summer->team_size;
  return YOKE_OK;
}

yoke_status md_exact_sum_rows(md_exact_summer *summer, yoke_buffer *rows, double *values) {
  const int32_t columns = (int32_t)(yoke_buffer_row_bytes(rows) / sizeof *values);
  const int64_t count = yoke_buffer_rows(rows), items = (count / ROWS_PER_ITEM + 1) * columns;
  YOKE_TRY(clear(summer, columns));
  YOKE_TRY(YOKE_LAUNCH(summer->program, "add_columns", YOKE_GRID(items),
                       YOKE_VALUE(int64_t, count * columns), YOKE_VALUE(int64_t, items),
                       YOKE_VALUE(int32_t, columns), YOKE_IN(rows), YOKE_INOUT(summer->sums)));
  md_exact *sums = yoke_buffer_host(summer->sums, YOKE_READ_WRITE);
  return sums ? md_exact_reduce(yoke_stage_comm(summer->stage), sums, columns, values)
              : YOKE_FAILED;
}
