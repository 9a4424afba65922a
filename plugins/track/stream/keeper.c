#include "stream/keeper.h"

yoke_status track_keeper_open(yoke_stage *stage, const track_columns *published,
                              track_keeper *keeper) {
  for (int k = 0; k < TRACK_COLUMN_COUNT; k++) {
    yoke_buffer_spec spec = *yoke_buffer_describe(published->of[k]);
    const char *later = yoke_stage_reader(stage, spec.name, YOKE_READ_AFTERWARDS);
    const char *misplaced = yoke_stage_reader(stage, spec.name, YOKE_READ_MEANWHILE);
    if (!misplaced && k == TRACK_HIT_OFFSET) misplaced = later;
    if (misplaced)
      return yoke_stage_fail(stage, YOKE_BAD_INPUT,
                             "%s would find nothing in %s/%s; put it under `each` of %s", misplaced,
                             yoke_stage_name(stage), spec.name, yoke_stage_name(stage));
    spec.name = "kept tracks";
    if (later) YOKE_TRY(yoke_buffer_create(stage, &spec, &keeper->whole[k]));
  }
  return YOKE_OK;
}

yoke_status track_keeper_add(track_keeper *keeper, const track_columns *columns) {
  for (int k = 0; k < TRACK_COLUMN_COUNT; k++) {
    yoke_buffer *whole = keeper->whole[k];
    if (!whole) continue;
    const int64_t kept = keeper->rows[k], rows = yoke_buffer_rows(columns->of[k]);
    if (kept + rows > yoke_buffer_rows(whole)) YOKE_TRY(yoke_buffer_resize(whole, 2 * kept + rows));
    YOKE_TRY(yoke_buffer_copy(whole, kept, columns->of[k], 0, rows));
    keeper->rows[k] += rows;
  }
  return YOKE_OK;
}

yoke_status track_keeper_publish(const track_keeper *keeper, const track_columns *published) {
  for (int k = 0; k < TRACK_COLUMN_COUNT; k++) {
    if (!keeper->whole[k]) continue;
    YOKE_TRY(yoke_buffer_resize(keeper->whole[k], keeper->rows[k]));
    YOKE_TRY(yoke_buffer_swap(keeper->whole[k], published->of[k]));
  }
  return YOKE_OK;
}

yoke_status track_keeper_keep(yoke_stage *stage, track_keeper *keeper,
                              yoke_checkpoint *checkpoint) {
  const int ranks = yoke_checkpoint_ranks(checkpoint);
  if (keeper->whole[TRACK_HIT_INDEX] && keeper->whole[TRACK_HIT_COUNT] &&
      yoke_checkpoint_restores(checkpoint) && ranks != yoke_comm_size(yoke_stage_comm(stage)))
    return yoke_stage_fail(stage, YOKE_BAD_INPUT,
                           "%s: a later stage reads each rank's hit lists, so restart on %d ranks",
                           yoke_stage_name(stage), ranks);
  YOKE_TRY(yoke_checkpoint_group(checkpoint, "kept", &checkpoint));
  for (int k = 0; k < TRACK_COLUMN_COUNT; k++) {
    if (!keeper->whole[k]) continue;
    YOKE_TRY(yoke_buffer_resize(keeper->whole[k], keeper->rows[k]));
    YOKE_TRY(yoke_checkpoint_buffer(checkpoint, track_ports[k].name, keeper->whole[k]));
    keeper->rows[k] = yoke_buffer_rows(keeper->whole[k]);
  }
  return YOKE_OK;
}
