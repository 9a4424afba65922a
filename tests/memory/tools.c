#include "tools.h"

extern const yoke_source memory_test_kernels[];

yoke_buffer *make_stored(yoke_stage *stage, const char *name, int64_t rows, yoke_storage storage) {
  yoke_buffer *buffer = NULL;
  ASSERT_OK(stage, yoke_buffer_create(stage,
                                      YOKE_SPEC(yoke_buffer_spec, .name = name, .type = YOKE_UINT32,
                                                .rows = rows, .storage = storage),
                                      &buffer));
  return buffer;
}

yoke_buffer *make(yoke_stage *stage, const char *name, int64_t rows) {
  return make_stored(stage, name, rows, YOKE_MIRRORED);
}

yoke_program *test_kernels(yoke_stage *stage) {
  return fixture_build(stage, memory_test_kernels[0].text);
}

static uint32_t *on_host(yoke_buffer *buffer, yoke_access access, int64_t first, int64_t rows) {
  uint32_t *values = yoke_buffer_host_rows(buffer, access, first, rows);
  ASSERT_OK(yoke_memory_stage_of(buffer), values ? YOKE_OK : YOKE_FAILED);
  return values;
}

void count_on_host(yoke_buffer *buffer, int64_t first, int64_t rows, uint32_t start) {
  uint32_t *values = on_host(buffer, YOKE_WRITE, first, rows);
  for (int64_t i = 0; values && i < rows; i++) values[i] = start + (uint32_t)i;
}

void count_on_device(yoke_buffer *buffer, int64_t first, int64_t rows, uint32_t start) {
  yoke_stage *stage = yoke_memory_stage_of(buffer);
  ASSERT_OK(stage,
            YOKE_LAUNCH(test_kernels(stage), "count_from", YOKE_GRID(rows),
                        YOKE_VALUE(uint32_t, start), YOKE_ROWS(buffer, YOKE_WRITE, first, rows)));
}

void assert_counts(yoke_buffer *buffer, int64_t first, int64_t rows, uint32_t start) {
  const uint32_t *values = on_host(buffer, YOKE_READ, first, rows);
  for (int64_t i = 0; values && i < rows; i++) assert_int_equal(values[i], start + i);
}

yoke_status mix_in(yoke_buffer *from, yoke_buffer *to, yoke_stream *stream) {
  const int64_t rows = yoke_buffer_rows(to) + yoke_buffer_halo_rows(to);
  return YOKE_LAUNCH(test_kernels(yoke_memory_stage_of(to)), "mix_in",
                     YOKE_SPEC(yoke_grid, .size = {rows}, .stream = stream), YOKE_IN(from),
                     YOKE_INOUT(to));
}

yoke_status touch(yoke_buffer *buffer, yoke_access access, int64_t first, int64_t rows) {
  return yoke_buffer_host_rows(buffer, access, first, rows) ? YOKE_OK : YOKE_FAILED;
}

uint32_t row_of(yoke_buffer *buffer, int64_t row) {
  const uint32_t *value = on_host(buffer, YOKE_READ, row, 1);
  return value ? *value : 0;
}
