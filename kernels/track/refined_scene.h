// The hits of a chunk, and how to find those near a place and a time.
#ifndef TRACK_REFINED_SCENE_H
#define TRACK_REFINED_SCENE_H

#include <yoke/kernel.h>

#include "straws/lookup.h"
#include "track/refined_shared.h"

// The first parameters of each kernel that searches, and the scene that it makes of them.
#define REFINED_SCENE_PARAMETERS                                                                   \
  (refined_setup, setup), (refined_round, round), (int32_t, hit_count),                            \
      (const straw_tube *, tubes), (const straw_isochrone *, isochrones),                          \
      (const refined_area *, areas), (const refined_run *, runs), (const int32_t *, ticks),        \
      (const uint16_t *, starts), (const refined_entry *, entries), (const int32_t *, owners)
#define REFINED_SCENE(anchor)                                                                      \
  {                                                                                                \
    &setup, round.blur, tubes, isochrones, areas, runs, starts, entries, owners,                   \
        window_around(&setup, ticks, hit_count, anchor)                                            \
  }

typedef struct window {
  int32_t anchor, tick;
  int32_t first_half, last_half;
} window;

typedef struct scene {
  const refined_setup *setup;
  float blur;
  const straw_tube *tubes;
  const straw_isochrone *isochrones;
  const refined_area *areas;
  const refined_run *runs;
  const uint16_t *starts; // of each bin's entries in a page
  const refined_entry *entries;
  const int32_t *owners;
  window when;
} scene;

// Whole half pages: from that of the earliest hit within reach to that of the latest.
YOKE_FUNCTION window window_around(const refined_setup *setup, const int32_t *ticks,
                                   int32_t hit_count, int32_t anchor) {
  const int32_t lowest = yoke_max(anchor - REFINED_FARTHEST, 0) / REFINED_HALF_PAGE;
  const int32_t highest = yoke_min(anchor + REFINED_FARTHEST, hit_count - 1) / REFINED_HALF_PAGE;
  window when = {anchor, ticks[anchor], anchor / REFINED_HALF_PAGE, anchor / REFINED_HALF_PAGE};
  while (when.first_half > lowest &&
         ticks[when.first_half * REFINED_HALF_PAGE - 1] >= when.tick - setup->before)
    when.first_half--;
  while (when.last_half < highest &&
         ticks[(when.last_half + 1) * REFINED_HALF_PAGE] <= when.tick + setup->after)
    when.last_half++;
  return when;
}

YOKE_FUNCTION float square(float x) { return x * x; }
YOKE_FUNCTION float length_of(float x, float y) { return yoke_fast_sqrt(x * x + y * y); }
YOKE_FUNCTION float divide(float x, float y) { return x * yoke_fast_reciprocal(y); }
YOKE_FUNCTION float clamp(float x, float low, float high) {
  return yoke_min(yoke_max(x, low), high);
}

// The cells at the map's edge are outside the detector, and stand for all beyond.
YOKE_FUNCTION refined_area area_at(const scene *in, float x, float y) {
  const int32_t side = in->setup->map_side;
  const float middle = 0.5F * side, last = side - 1,
              scale = in->setup->inverse_pitch / REFINED_CELL;
  const int32_t column = (int32_t)clamp(x * scale + middle, 0, last);
  const int32_t row = (int32_t)clamp(y * scale + middle, 0, last);
  return in->areas[row * side + column];
}

YOKE_FUNCTION refined_area area_of_tube(const scene *in, int32_t tube) {
  return in->areas[in->setup->map_side * in->setup->map_side + tube];
}

typedef struct straw_hit {
  int32_t position, tube;
  float x, y, slope_x, slope_y; // of the wire, as in straw_tube but for z = 0
  float time;                   // after the anchor's tick, less the flight from the beam
} straw_hit;

YOKE_FUNCTION straw_hit hit_in(const scene *in, int32_t position, int32_t tube, int32_t tick) {
  const straw_tube *wire = &in->tubes[tube];
  const float time = (float)(tick - in->when.tick) * (1.0F / TRACK_TICKS_PER_NS) -
                     length_of(wire->x, wire->y) * (float)(1 / STRAW_LIGHT_SPEED);
  const straw_hit hit = {position,
                         tube,
                         wire->x - wire->slope_x * in->setup->z_middle,
                         wire->y - wire->slope_y * in->setup->z_middle,
                         wire->slope_x,
                         wire->slope_y,
                         time};
  return hit;
}

YOKE_FUNCTION bool is_free(const scene *in, const straw_hit *hit) {
  return in->owners[hit->position] < 0;
}

// Goes through the hits in some runs of tubes and a span of time. Their order depends on where the
// pages begin, so no result may depend on it.
typedef struct search {
  int32_t run, first_run, end_run, page;
  int32_t entry, end_entry;
  int32_t earliest, latest; // ticks
} search;

YOKE_FUNCTION search search_for(const scene *in, int32_t first_run, int32_t run_count,
                                float earliest, float latest) {
  const float before = -in->setup->before, after = in->setup->after;
  const search all = {first_run,
                      first_run,
                      first_run + run_count,
                      in->when.first_half,
                      0,
                      0,
                      in->when.tick + (int32_t)clamp(earliest * TRACK_TICKS_PER_NS, before, after),
                      in->when.tick + (int32_t)clamp(latest * TRACK_TICKS_PER_NS, before, after)};
  return all;
}

YOKE_FUNCTION bool open_next_run(const scene *in, search *at) {
  if (at->run == at->end_run) {
    if (at->page + 1 >= in->when.last_half || at->run == at->first_run) return false;
    at->page += 2;
    at->run = at->first_run;
  }
  const refined_run run = in->runs[at->run++];
  const uint16_t *starts = in->starts + (int64_t)at->page * (in->setup->bin_count + 1);
  at->entry = at->page * REFINED_PAGE_HITS + starts[run.first];
  at->end_entry = at->page * REFINED_PAGE_HITS + starts[run.end];
  return true;
}

YOKE_FUNCTION bool next_hit(const scene *in, search *at, straw_hit *hit) {
  refined_entry entry;
  do {
    while (at->entry == at->end_entry)
      if (!open_next_run(in, at)) return false;
    entry = in->entries[at->entry++];
  } while (entry.tick < at->earliest || entry.tick > at->latest);
  *hit = hit_in(in, at->page * REFINED_HALF_PAGE + entry.place, entry.tube, entry.tick);
  return true;
}

typedef struct drift_circle {
  float radius, variance;
  float speed; // of the radius, with the drift time
} drift_circle;

// Beyond both ends of the drift curve it goes on straight, so that a fit is led back.
YOKE_FUNCTION drift_circle circle_after(const scene *in, float time) {
  const float steps = time * in->setup->drift.steps_per_ns;
  const int32_t step = (int32_t)clamp(steps, 0, STRAW_DRIFT_STEPS - 1);
  const straw_isochrone below = in->isochrones[step];
  const float rise = in->isochrones[step + 1].radius - below.radius;
  const drift_circle circle = {below.radius + (steps - step) * rise, square(below.error) + in->blur,
                               rise * in->setup->drift.steps_per_ns};
  return circle;
}

// In tube radii: a fitted time has its error.
#define NARROWEST_CIRCLE (-0.1F)
#define WIDEST_CIRCLE 1.04F

YOKE_FUNCTION bool can_be_drift(const refined_setup *setup, drift_circle circle) {
  return circle.radius > NARROWEST_CIRCLE * setup->tube_radius &&
         circle.radius < WIDEST_CIRCLE * setup->tube_radius;
}

#endif
