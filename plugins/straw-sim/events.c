#include "events.h"

#include <math.h>
#include <yoke/random.h>

#include "columns.h"
#include "straw-sim/shared.h"

#define LONGEST_FLIGHT 1e7
enum { MOST_ROWS = 1 << 28 };

// Both tables start with the columns that name a particle.
enum { EVENT, PARTICLE };
enum { TUBE = PARTICLE + 1, ISOCHRONE, FLIGHT, POINT = FLIGHT };
enum { MOMENTUM = PARTICLE + 1, VERTEX = MOMENTUM + 3 };

typedef struct entry {
  double event, particle;
  sim_pattern_hit hit;
  int32_t pattern; // also its row, until the entries are sorted
} entry;

typedef struct reader {
  yoke_stage *stage;
  const straw_geometry *geometry;
  straw_columns hits, particles;
  entry *entries;
  sim_pattern_hit *pattern_hits;
  sim_pattern *patterns;
  int32_t pattern_count;
} reader;

static int compare_particles(const void *left, const void *right) {
  const entry *a = left, *b = right;
  if (a->event != b->event) return a->event < b->event ? -1 : 1;
  return (a->particle > b->particle) - (a->particle < b->particle);
}

static int compare_entries(const void *left, const void *right) {
  const int order = compare_particles(left, right);
  return order ? order : ((const entry *)left)->pattern - ((const entry *)right)->pattern;
}

static yoke_status read_entry(reader *self, bool has_times, int32_t row) {
  const straw_columns *hits = &self->hits;
  const double *cell = straw_columns_row(hits, row);
  const int32_t tube = straw_geometry_index(self->geometry, cell[TUBE]);
  if (tube < 0)
    return yoke_stage_fail(self->stage, YOKE_BAD_INPUT,
                           "%s: the tracker has no tube %.10g; the option tubes names its table",
                           straw_columns_place(hits, TUBE, row), cell[TUBE]);
  const double flight =
      has_times ? cell[FLIGHT]
                : hypot(hypot(cell[POINT], cell[POINT + 1]), cell[POINT + 2]) / STRAW_LIGHT_SPEED;
  if (flight < 0 || flight > LONGEST_FLIGHT)
    return yoke_stage_fail(self->stage, YOKE_BAD_INPUT, "%s: a flight takes 0 to %g ns, not %g",
                           straw_columns_place(hits, FLIGHT, row), LONGEST_FLIGHT, flight);
  const double radius = fmin(fmax(cell[ISOCHRONE], 0), self->geometry->detector.tube_radius);
  self->entries[row] =
      (entry){cell[EVENT], cell[PARTICLE], {tube, (float)flight, (float)radius}, row};
  return YOKE_OK;
}

static yoke_status read_hits(reader *self, const char *path, sim_events *events) {
  static const char *const timed[] = {"event", "particle", "tube_id", "isochrone", "mc_time", NULL};
  static const char *const placed[] = {"event", "particle", "tube_id", "isochrone",
                                       "mc_x",  "mc_y",     "mc_z",    NULL};
  YOKE_TRY(straw_columns_open(self->stage, path, &self->hits));
  const bool has_times = straw_columns_have(&self->hits, "mc_time");
  YOKE_TRY(straw_columns_read(&self->hits, has_times ? timed : placed, 1, MOST_ROWS));
  const size_t rows = (size_t)self->hits.rows;
  self->entries = yoke_stage_allocate(self->stage, rows, sizeof *self->entries);
  self->pattern_hits = yoke_stage_allocate(self->stage, rows, sizeof *self->pattern_hits);
  self->patterns = yoke_stage_allocate(self->stage, rows, sizeof *self->patterns);
  events->turns = yoke_stage_allocate(self->stage, rows, sizeof *events->turns);
  if (!self->entries || !self->pattern_hits || !self->patterns || !events->turns)
    return YOKE_FAILED;
  for (int32_t row = 0; row < self->hits.rows; row++) YOKE_TRY(read_entry(self, has_times, row));
  qsort(self->entries, rows, sizeof *self->entries, compare_entries);
  return YOKE_OK;
}

static void group_hits(reader *self, sim_events *events) {
  for (int32_t k = 0; k < self->hits.rows; k++) {
    entry *own = &self->entries[k];
    if (!k || own->event != own[-1].event)
      events->turns[events->count++].first_pattern = self->pattern_count;
    if (!k || compare_particles(own, own - 1)) {
      events->turns[events->count - 1].pattern_count++;
      self->patterns[self->pattern_count++] =
          (sim_pattern){.birth = {{NAN, NAN, NAN}, {NAN, NAN, NAN}, 0}, .first_hit = k};
    }
    own->pattern = self->pattern_count - 1;
    self->patterns[own->pattern].hit_count++;
    self->pattern_hits[k] = own->hit;
    events->longest_flight = fmax(events->longest_flight, own->hit.flight);
  }
}

// Particles without hits are passed over.
static yoke_status read_particles(reader *self, const char *path) {
  static const char *const names[] = {"event", "particle", "px", "py", "pz",
                                      "vx",    "vy",       "vz", NULL};
  YOKE_TRY(straw_columns_open(self->stage, path, &self->particles));
  YOKE_TRY(straw_columns_read(&self->particles, names, 1, MOST_ROWS));
  for (int32_t row = 0; row < self->particles.rows; row++) {
    const double *cell = straw_columns_row(&self->particles, row);
    const entry *found =
        bsearch(&(entry){.event = cell[EVENT], .particle = cell[PARTICLE]}, self->entries,
                (size_t)self->hits.rows, sizeof *found, compare_particles);
    for (int axis = 0; found && axis < 3; axis++) {
      self->patterns[found->pattern].birth.momentum[axis] = (float)cell[MOMENTUM + axis];
      self->patterns[found->pattern].birth.vertex[axis] = (float)cell[VERTEX + axis];
    }
  }
  return YOKE_OK;
}

static void shuffle(uint64_t seed, sim_events *events) {
  yoke_random random = yoke_random_start(seed, 0, SIM_DRAW_SHUFFLE);
  for (int32_t last = events->count - 1; last > 0; last--) {
    sim_event *other = &events->turns[yoke_random_below(&random, (uint32_t)last + 1)];
    const sim_event held = *other;
    *other = events->turns[last];
    events->turns[last] = held;
  }
}

static yoke_status read_all(reader *self, sim_events *events) {
  yoke_stage *stage = self->stage;
  const yoke_value *hits = yoke_stage_option(stage, "events");
  const yoke_value *particles = yoke_stage_option(stage, "particles");
  if (particles && !hits)
    return yoke_stage_fail(
        stage, YOKE_BAD_INPUT,
        "%s: particles describes the file of the option events, which is not set",
        yoke_value_origin(particles));
  if (hits) {
    YOKE_TRY(read_hits(self, yoke_value_text(hits), events));
    group_hits(self, events);
    if (particles) YOKE_TRY(read_particles(self, yoke_value_text(particles)));
  }
  YOKE_TRY(straw_share_table(stage, "patterns", self->patterns, self->pattern_count,
                             sizeof *self->patterns, &events->patterns));
  return straw_share_table(stage, "pattern_hits", self->pattern_hits, self->hits.rows,
                           sizeof *self->pattern_hits, &events->hits);
}

yoke_status sim_events_read(yoke_stage *stage, const straw_geometry *geometry, uint64_t seed,
                            sim_events *events) {
  reader self = {.stage = stage, .geometry = geometry};
  const yoke_status status = read_all(&self, events);
  shuffle(seed, events);
  straw_columns_close(&self.hits);
  straw_columns_close(&self.particles);
  free(self.entries);
  free(self.pattern_hits);
  free(self.patterns);
  return status;
}
