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

yoke_status md_gather_arrays(md_engine *engine, yoke_buffer *chosen, yoke_buffer *const *from,
                             yoke_buffer *const *to, int count) {
  const int64_t rows = yoke_buffer_rows(chosen);
  md_row_words words = {{0}};
  for (int k = 0; k < count; k++) {
    words.of[k] = (int32_t)(yoke_buffer_row_bytes(from[k]) / 4);
    YOKE_TRY(yoke_buffer_reset(to[k], rows));
  }
  yoke_argument arguments[2 + 2 * MD_GATHERED_AT_ONCE] = {YOKE_VALUE(md_row_words, words),
                                                          YOKE_IN(chosen)};
  const yoke_argument none = YOKE_ROWS(chosen, YOKE_READ, 0, 0);
  for (int k = 0; k < MD_GATHERED_AT_ONCE; k++) {
    yoke_argument *pair = arguments + 2 + 2 * k;
    pair[0] = pair[1] = none;
    if (k >= count) continue;
    pair[0] = (yoke_argument)YOKE_ROWS(from[k], YOKE_READ, 0, yoke_buffer_rows(from[k]));
    pair[1] = (yoke_argument)YOKE_OUT(to[k]);
  }
  return yoke_program_launch(engine->programs.rows, "gather_rows", YOKE_GRID(rows), arguments,
                             YOKE_COUNT(arguments));
}

yoke_status md_gather_rows(md_engine *engine, yoke_buffer *chosen, yoke_buffer *from,
                           yoke_buffer *to) {
  return md_gather_arrays(engine, chosen, &from, &to, 1);
}
