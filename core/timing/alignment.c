// There is a moment at which all ranks are inside a reduction. So the times at which two ranks
// enter and leave it bound the offset of their clocks, and many reductions bound it closely.
#include "timing/alignment.h"

#include "timing/timers.h"

#include <math.h>
#include <string.h>

enum { ROUNDS = 32 };

yoke_status yoke_alignment_measure(yoke_session *session, yoke_alignment *alignment) {
  double own[ROUNDS + 1], first[ROUNDS + 1];
  own[0] = yoke_timers_now(session->timers);
  for (int round = 1; round <= ROUNDS; round++) {
    YOKE_TRY(yoke_comm_agree(session->world, YOKE_OK));
    own[round] = yoke_timers_now(session->timers);
  }
  memcpy(first, own, sizeof first);
  YOKE_TRY(yoke_comm_broadcast(session->world, 0, first, sizeof first));
  double least = -INFINITY, most = INFINITY;
  for (int round = 1; round <= ROUNDS; round++) {
    least = fmax(least, first[round - 1] - own[round]);
    most = fmin(most, first[round] - own[round - 1]);
  }
  const double error = yoke_comm_rank(session->world) ? fabs(most - least) / 2 : 0;
  *alignment = (yoke_alignment){own[ROUNDS], (least + most) / 2, error};
  return YOKE_OK;
}

double yoke_alignment_apply(const yoke_alignment *first, const yoke_alignment *last,
                            double seconds) {
  const double part = (seconds - first->seconds) / (last->seconds - first->seconds);
  return seconds + first->offset + part * (last->offset - first->offset);
}
