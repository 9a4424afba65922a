#include "engine/scratch.h"

#include <stdio.h>

yoke_status md_scratch_like(md_scratch *scratch, const yoke_buffer *model, yoke_buffer **buffer) {
  const size_t bytes = yoke_buffer_row_bytes(model);
  for (int k = 0; k < scratch->count; k++) {
    *buffer = scratch->buffers[k];
    if (yoke_buffer_row_bytes(*buffer) == bytes) return YOKE_OK;
  }
  if (bytes % 4 || scratch->count == MD_MAX_ROW_SIZES)
    return yoke_stage_fail(scratch->stage, YOKE_FAILED,
                           "md cannot move the %zu-byte rows of '%s': rows must be a multiple of 4 "
                           "bytes, in at most %d different sizes",
                           bytes, yoke_buffer_describe(model)->name, MD_MAX_ROW_SIZES);
  char name[64];
  snprintf(name, sizeof name, "%s of %zu bytes", scratch->purpose, bytes);
  YOKE_TRY(yoke_buffer_create(
      scratch->stage,
      YOKE_SPEC(yoke_buffer_spec, .name = name, .type = YOKE_BYTE, .row_shape = {(int64_t)bytes}),
      buffer));
  scratch->buffers[scratch->count++] = *buffer;
  return YOKE_OK;
}
