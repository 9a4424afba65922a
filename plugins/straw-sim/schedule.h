// When the collisions happen, and how many particles each has. A cursor can walk to any collision
// from any other and finds the same there, since its clock is a sum of integers.
#ifndef STRAW_SIM_SCHEDULE_H
#define STRAW_SIM_SCHEDULE_H

#include "events.h"
#include "settings.h"

typedef struct sim_cursor {
  const sim_settings *settings;
  const sim_events *events;
  int64_t collision, first_particle;
  int64_t clock;     // at the collision, counted only while the beam is on
  int64_t wait;      // since the collision before
  sim_event content; // when generating, only its count has a meaning
} sim_cursor;

// At collision 0.
sim_cursor sim_cursor_start(const sim_settings *settings, const sim_events *events);
void sim_cursor_seek(sim_cursor *cursor, int64_t collision);
double sim_cursor_time(const sim_cursor *cursor);
// Collective. Spares a restarted job the walk from collision 0.
yoke_status sim_cursor_keep(sim_cursor *cursor, yoke_checkpoint *checkpoint);

#endif
