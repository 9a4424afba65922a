#include "schedule.h"

#include <math.h>
#include <yoke/random.h>

#define TICKS_PER_NS 1024.0

static void draw(sim_cursor *cursor) {
  const sim_settings *settings = cursor->settings;
  const sim_events *events = cursor->events;
  yoke_random random =
      yoke_random_start(settings->seed, (uint64_t)cursor->collision, SIM_DRAW_COLLISION);
  cursor->wait = llround(-log(yoke_random_double(&random)) * settings->spacing * TICKS_PER_NS);
  cursor->content = events->count
                        ? events->turns[cursor->collision % events->count]
                        : (sim_event){0, yoke_random_poisson(&random, settings->multiplicity)};
}

sim_cursor sim_cursor_start(const sim_settings *settings, const sim_events *events) {
  sim_cursor cursor = {.settings = settings, .events = events};
  draw(&cursor);
  cursor.clock = cursor.wait;
  return cursor;
}

void sim_cursor_seek(sim_cursor *cursor, int64_t collision) {
  while (cursor->collision < collision) {
    cursor->first_particle += cursor->content.pattern_count;
    cursor->collision++;
    draw(cursor);
    cursor->clock += cursor->wait;
  }
  while (cursor->collision > collision) {
    cursor->clock -= cursor->wait;
    cursor->collision--;
    draw(cursor);
    cursor->first_particle -= cursor->content.pattern_count;
  }
}

double sim_cursor_time(const sim_cursor *cursor) {
  const sim_settings *settings = cursor->settings;
  const double beam = (double)cursor->clock / TICKS_PER_NS;
  return settings->start + (beam + floor(beam / settings->burst) * settings->gap);
}

yoke_status sim_cursor_keep(sim_cursor *cursor, yoke_checkpoint *checkpoint) {
  YOKE_TRY(YOKE_KEEP(checkpoint, "cursor/collision", YOKE_INT64, cursor->collision));
  YOKE_TRY(YOKE_KEEP(checkpoint, "cursor/first_particle", YOKE_INT64, cursor->first_particle));
  YOKE_TRY(YOKE_KEEP(checkpoint, "cursor/clock", YOKE_INT64, cursor->clock));
  draw(cursor);
  return YOKE_OK;
}
