// What migration, sorting and the halo have in common.
#include "engine/state.h"

yoke_status md_announce(md_engine *engine, md_traffic *traffic) {
  YOKE_TRY(yoke_comm_exchange_counts(engine->comm, traffic->sent, traffic->received));
  traffic->sent_total = traffic->received_total = 0;
  for (int rank = 0; rank < engine->ranks; rank++) {
    traffic->sent_total += traffic->sent[rank];
    traffic->received_total += traffic->received[rank];
  }
  return YOKE_OK;
}

yoke_status md_gather_rows(md_engine *engine, yoke_buffer *chosen, yoke_buffer *from,
                           yoke_buffer *to) {
  const int32_t words = (int32_t)(yoke_buffer_row_bytes(from) / 4);
  const int64_t rows = yoke_buffer_rows(chosen);
  YOKE_TRY(yoke_buffer_reset(to, rows));
  return YOKE_LAUNCH(engine->programs.rows, "gather_rows", YOKE_GRID(rows),
                     YOKE_VALUE(int32_t, words), YOKE_VALUE(int32_t, words), YOKE_VALUE(int32_t, 0),
                     YOKE_IN(chosen), YOKE_ROWS(from, YOKE_READ, 0, yoke_buffer_rows(from)),
                     YOKE_OUT(to));
}
