// Queues of candidates, sorted roughly by what they will cost.
#ifndef TRACK_REFINED_QUEUE_H
#define TRACK_REFINED_QUEUE_H

#include "track/refined_scene.h"

#define BUSY_LANES 65536 // that a large GPU runs at once

// The more a track runs along the rows rather than across them, the more hits it has.
YOKE_FUNCTION float cost_of(const refined_pose *pose) {
  return REFINED_CLASSES *
         divide(yoke_abs(pose->x * pose->uy - pose->y * pose->ux), length_of(pose->x, pose->y));
}

// `cost` is in classes; all beyond the last are in that.
YOKE_FUNCTION void enqueue(refined_round round, int32_t *counts, int32_t *queue, float cost,
                           int32_t candidate) {
  const int kind = (int)yoke_min(yoke_max(cost, 0.0F), REFINED_CLASSES - 1.0F);
  queue[(int64_t)kind * round.room + yoke_atomic_add_int32(&counts[kind], 1)] = candidate;
}

// The candidate for a kernel's item, or -1. A short queue leaves lanes idle in each wave rather
// than whole processors: a wave's time grows with the number of its lanes that go their own ways.
YOKE_FUNCTION int32_t dequeue(refined_round round, const int32_t *counts, const int32_t *queue,
                              int64_t lane) {
  int32_t total = 1;
  for (int kind = 0; kind < REFINED_CLASSES; kind++) total += counts[kind];
  const int32_t spacing =
      yoke_max(yoke_min(yoke_min(round.room, BUSY_LANES) / total, YOKE_LANES / 2), 1);
  if ((int32_t)lane % spacing) return -1;
  int32_t item = (int32_t)lane / spacing;
  for (int kind = REFINED_CLASSES - 1; kind >= 0; item -= counts[kind--])
    if (item < counts[kind]) return queue[(int64_t)kind * round.room + item];
  return -1;
}

#endif
