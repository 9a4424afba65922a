#include "slice.h"

#include <math.h>

extern const yoke_source straw_sim_kernels[];

enum { MOST_RAW_HITS = 1 << 28, FIRST_LOOK_BACK = 16, LONGEST_LOOK_BACK = 4096 }; // in dead times

const yoke_port sim_columns[] = {
    {"tube_id", "of each hit"},
    {"time", "of each hit, rising"},
    {"particle", "that made each hit, counted through the stream; -1 for noise"},
    {"isochrone", "each hit's drift radius, with its error"},
    {"collision", "of each particle, counted through the stream"},
    {"collision_time", "of each particle"},
    {"charge", "of each particle; 0 in mixed events"},
    {"momentum", "with which each particle starts"},
    {"vertex", "where it starts"},
    {0}};

static yoke_status create_columns(sim_slicer *self) {
  static const struct {
    yoke_type type;
    int64_t width;
    const char *unit;
  } kinds[SIM_COLUMNS] = {
      [SIM_TUBE_ID] = {YOKE_INT32, 0, NULL},   [SIM_TIME] = {YOKE_DOUBLE, 0, "ns"},
      [SIM_PARTICLE] = {YOKE_INT64, 0, NULL},  [SIM_ISOCHRONE] = {YOKE_FLOAT, 0, "cm"},
      [SIM_COLLISION] = {YOKE_INT64, 0, NULL}, [SIM_COLLISION_TIME] = {YOKE_DOUBLE, 0, "ns"},
      [SIM_CHARGE] = {YOKE_INT32, 0, NULL},    [SIM_MOMENTUM] = {YOKE_FLOAT, 3, "GeV/c"},
      [SIM_VERTEX] = {YOKE_FLOAT, 3, "cm"}};
  for (int k = 0; k < SIM_COLUMNS; k++)
    YOKE_TRY(yoke_buffer_create(self->stage,
                                YOKE_SPEC(yoke_buffer_spec, .name = sim_columns[k].name,
                                          .type = kinds[k].type, .row_shape = {kinds[k].width},
                                          .unit = kinds[k].unit),
                                &self->columns[k]));
  return YOKE_OK;
}

static yoke_status create_workspace(sim_slicer *self) {
  const struct {
    const char *name;
    yoke_buffer **buffer;
    yoke_type type;
    int64_t width, rows;
  } parts[] = {{"collisions", &self->collisions, YOKE_BYTE, sizeof(sim_collision), 0},
               {"tallies", &self->tallies, YOKE_INT64, 0, SIM_TALLY_COUNT},
               {"raw_hits", &self->hits, YOKE_BYTE, sizeof(sim_hit), 0},
               {"bucketed_hits", &self->bucketed, YOKE_BYTE, sizeof(sim_hit), 0},
               {"counts", &self->counts, YOKE_INT32, 0, 0},
               {"starts", &self->starts, YOKE_INT32, 0, 0},
               {"next", &self->next, YOKE_INT32, 0, 0}};
  for (int k = 0; k < YOKE_COUNT(parts); k++)
    YOKE_TRY(
        yoke_buffer_create(self->stage,
                           YOKE_SPEC(yoke_buffer_spec, .name = parts[k].name, .type = parts[k].type,
                                     .row_shape = {parts[k].width}, .rows = parts[k].rows),
                           parts[k].buffer));
  return YOKE_OK;
}

yoke_status sim_slicer_create(yoke_stage *stage, sim_slicer *self) {
  self->stage = stage;
  YOKE_TRY(sim_settings_read(stage, &self->settings));
  YOKE_TRY(straw_geometry_load(stage, &self->geometry));
  YOKE_TRY(sim_events_read(stage, &self->geometry, self->settings.seed, &self->events));
  self->cursor = sim_cursor_start(&self->settings, &self->events);
  self->look_back = FIRST_LOOK_BACK * self->settings.dead_time;
  self->hits_per_particle = self->geometry.detector.row_count;
  YOKE_TRY(create_columns(self));
  YOKE_TRY(create_workspace(self));
  return yoke_program_build(stage,
                            YOKE_SPEC(yoke_program_spec, .file = "straw-sim/slice.c",
                                      .sources = straw_sim_kernels, .collective = true),
                            &self->program);
}

void sim_slicer_free(sim_slicer *self) {
  straw_geometry_free(&self->geometry);
  free(self->events.turns);
}

typedef struct slice {
  sim_window window;
  int32_t particles, first_own; // of the window, and the first of them that is the slice's
  int64_t raw_hits;
} slice;

static yoke_status check_size(const sim_slicer *self, double hits) {
  if (hits <= MOST_RAW_HITS) return YOKE_OK;
  return yoke_stage_fail(self->stage, YOKE_BAD_INPUT,
                         "%s: a batch needs room for %.3g hits, and may have %d; lower batch%s",
                         yoke_stage_name(self->stage), hits, MOST_RAW_HITS,
                         self->settings.noise > 0 ? " or noise" : "");
}

// Lists the collisions that matter to the slice.
static yoke_status open_window(sim_slicer *self, int64_t first, int64_t end, slice *own) {
  const sim_settings *settings = &self->settings;
  sim_cursor *cursor = &self->cursor;
  const double flight = self->events.count ? self->events.longest_flight : SIM_LONGEST_FLIGHT;
  const double delay = 1.001 * (flight + self->geometry.detector.drift.longest); // past rounding
  sim_cursor_seek(cursor, first);
  const int64_t first_own = cursor->first_particle;
  const double begin = first ? sim_cursor_time(cursor) : settings->start;
  const double opening = fmax(begin - self->look_back, settings->start);
  while (cursor->collision > 0 && sim_cursor_time(cursor) + delay >= opening)
    sim_cursor_seek(cursor, cursor->collision - 1);
  sim_window *window = &own->window;
  *window = (sim_window){.seed = settings->seed,
                         .start = settings->start,
                         .opening = opening,
                         .begin = begin,
                         .dead_time = settings->dead_time,
                         .first_collision = cursor->collision,
                         .first_particle = cursor->first_particle,
                         .collision_count = (int32_t)(end - cursor->collision)};
  YOKE_TRY(yoke_buffer_reset(self->collisions, window->collision_count));
  sim_collision *list = yoke_buffer_host(self->collisions, YOKE_WRITE);
  if (!list) return YOKE_FAILED;
  for (; cursor->collision < end; sim_cursor_seek(cursor, cursor->collision + 1))
    *list++ = (sim_collision){sim_cursor_time(cursor),
                              (int32_t)(cursor->first_particle - window->first_particle),
                              cursor->content.first_pattern};
  window->end = end < settings->collisions ? sim_cursor_time(cursor) : list[-1].time + delay;
  YOKE_TRY(check_size(self, (double)(cursor->first_particle - window->first_particle)));
  own->particles = (int32_t)(cursor->first_particle - window->first_particle);
  own->first_own = (int32_t)(first_own - window->first_particle);
  return YOKE_OK;
}

static yoke_status launch_sources(sim_slicer *self, const slice *own, double noise_rate) {
  const straw_geometry *geometry = &self->geometry;
  const sim_window window = own->window;
  YOKE_TRY(yoke_buffer_reset(self->hits, window.room));
  YOKE_TRY(yoke_buffer_zero(self->tallies));
  if (self->events.count)
    YOKE_TRY(YOKE_LAUNCH(
        self->program, "sim_mix", YOKE_GRID(own->particles), YOKE_VALUE(sim_window, window),
        YOKE_VALUE(straw_drift, geometry->detector.drift), YOKE_IN(self->collisions),
        YOKE_IN(self->events.patterns), YOKE_IN(self->events.hits), YOKE_OUT(self->hits),
        YOKE_INOUT(self->tallies)));
  else
    YOKE_TRY(YOKE_LAUNCH(
        self->program, "sim_trace", YOKE_GRID(own->particles), YOKE_VALUE(sim_window, window),
        YOKE_VALUE(sim_physics, self->settings.physics),
        YOKE_VALUE(straw_detector, geometry->detector), YOKE_IN(self->collisions),
        YOKE_IN(geometry->buffers.sector_rows), YOKE_IN(geometry->buffers.tubes),
        YOKE_IN(geometry->buffers.isochrones), YOKE_OUT(self->hits), YOKE_INOUT(self->tallies)));
  if (noise_rate == 0) return YOKE_OK;
  // With a cell to spare on each side, for hits that rounding moves across a border.
  const double length = SIM_NOISE_PER_CELL / noise_rate;
  const int64_t first = (int64_t)fmax((window.opening - window.start) / length - 1, 0);
  const int64_t end = (int64_t)((window.end - window.start) / length) + 2;
  return YOKE_LAUNCH(self->program, "sim_add_noise", YOKE_GRID(end - first),
                     YOKE_VALUE(sim_window, window), YOKE_VALUE(int64_t, first),
                     YOKE_VALUE(double, length), YOKE_VALUE(int32_t, geometry->detector.tube_count),
                     YOKE_INOUT(self->hits), YOKE_INOUT(self->tallies));
}

// Again with more room, if that runs out.
static yoke_status make_raw_hits(sim_slicer *self, slice *own) {
  const double noise_rate = self->settings.noise * self->geometry.detector.tube_count;
  const double noise = noise_rate * (own->window.end - own->window.opening);
  double room = 1.02 * noise + self->hits_per_particle * own->particles;
  for (;;) {
    YOKE_TRY(check_size(self, room));
    own->window.room = (int64_t)room;
    YOKE_TRY(launch_sources(self, own, noise_rate));
    const int64_t *tallies = yoke_buffer_host(self->tallies, YOKE_READ);
    if (!tallies) return YOKE_FAILED;
    own->raw_hits = tallies[SIM_TALLY_RAW];
    if (own->raw_hits <= own->window.room) return yoke_buffer_resize(self->hits, own->raw_hits);
    room = (double)own->raw_hits;
    self->hits_per_particle *= 1.25;
  }
}

static yoke_status order_hits(sim_slicer *self, const slice *own) {
  const yoke_grid *grid = YOKE_GRID(own->raw_hits);
  const yoke_argument window = YOKE_VALUE(sim_window, own->window);
  YOKE_TRY(yoke_buffer_reset(self->bucketed, own->raw_hits));
  YOKE_TRY(yoke_buffer_reset(self->counts, own->raw_hits));
  YOKE_TRY(yoke_buffer_zero(self->counts));
  YOKE_TRY(YOKE_LAUNCH(self->program, "sim_count_buckets", grid, window, YOKE_INOUT(self->hits),
                       YOKE_INOUT(self->counts)));
  YOKE_TRY(yoke_buffer_scan(self->counts, self->starts));
  YOKE_TRY(YOKE_LAUNCH(self->program, "sim_fill_buckets", grid, window, YOKE_IN(self->hits),
                       YOKE_IN(self->starts), YOKE_OUT(self->bucketed)));
  return YOKE_LAUNCH(self->program, "sim_order_buckets", grid, window, YOKE_IN(self->bucketed),
                     YOKE_IN(self->starts), YOKE_IN(self->counts), YOKE_OUT(self->hits));
}

// Leaves in `counts` whether each hit is kept, and in `starts` its row.
static yoke_status apply_dead_time(sim_slicer *self, const slice *own) {
  const yoke_grid *grid = YOKE_GRID(own->raw_hits);
  yoke_buffer *follows = self->starts;
  YOKE_TRY(yoke_buffer_reset(self->next, own->raw_hits));
  YOKE_TRY(yoke_buffer_zero(follows));
  YOKE_TRY(YOKE_LAUNCH(self->program, "sim_chain_hits", grid,
                       YOKE_VALUE(double, own->window.dead_time), YOKE_IN(self->hits),
                       YOKE_OUT(self->next), YOKE_INOUT(follows)));
  YOKE_TRY(YOKE_LAUNCH(self->program, "sim_walk_chains", grid, YOKE_VALUE(sim_window, own->window),
                       YOKE_IN(self->hits), YOKE_IN(self->next), YOKE_IN(follows),
                       YOKE_OUT(self->counts), YOKE_INOUT(self->tallies)));
  YOKE_TRY(yoke_buffer_scan(self->counts, self->starts));
  return YOKE_LAUNCH(self->program, "sim_count_kept", YOKE_GRID(own->raw_hits > 0),
                     YOKE_VALUE(int64_t, own->raw_hits), YOKE_IN(self->counts),
                     YOKE_IN(self->starts), YOKE_INOUT(self->tallies));
}

static yoke_status size_columns(sim_slicer *self, int64_t hits, int64_t particles) {
  for (int k = 0; k < SIM_COLUMNS; k++)
    YOKE_TRY(yoke_buffer_reset(self->columns[k], k < SIM_COLLISION ? hits : particles));
  return YOKE_OK;
}

static yoke_status fill_columns(sim_slicer *self, const slice *own, int64_t hits) {
  yoke_buffer *const *columns = self->columns;
  const int32_t particles = own->particles - own->first_own;
  self->settled = own->window.first_particle;
  YOKE_TRY(size_columns(self, hits, particles));
  YOKE_TRY(YOKE_LAUNCH(self->program, "sim_list_hits", YOKE_GRID(own->raw_hits),
                       YOKE_VALUE(int64_t, own->window.first_particle), YOKE_IN(self->hits),
                       YOKE_IN(self->counts), YOKE_IN(self->starts),
                       YOKE_IN(self->geometry.buffers.tubes), YOKE_OUT(columns[SIM_TUBE_ID]),
                       YOKE_OUT(columns[SIM_TIME]), YOKE_OUT(columns[SIM_PARTICLE]),
                       YOKE_OUT(columns[SIM_ISOCHRONE])));
  return YOKE_LAUNCH(self->program, "sim_list_particles", YOKE_GRID(particles),
                     YOKE_VALUE(sim_window, own->window),
                     YOKE_VALUE(sim_physics, self->settings.physics),
                     YOKE_VALUE(int32_t, own->first_own), YOKE_IN(self->collisions),
                     YOKE_IN(self->events.patterns), YOKE_OUT(columns[SIM_COLLISION]),
                     YOKE_OUT(columns[SIM_COLLISION_TIME]), YOKE_OUT(columns[SIM_CHARGE]),
                     YOKE_OUT(columns[SIM_MOMENTUM]), YOKE_OUT(columns[SIM_VERTEX]));
}

// Whether a tube is dead can be told only from a moment at which it has rested for a dead time.
// The window opens ever earlier until it holds such a moment for each tube.
yoke_status sim_slicer_make(sim_slicer *self, int64_t first, int64_t end) {
  if (first == end) return size_columns(self, 0, 0);
  for (;;) {
    slice own;
    YOKE_TRY(open_window(self, first, end, &own));
    YOKE_TRY(make_raw_hits(self, &own));
    YOKE_TRY(order_hits(self, &own));
    YOKE_TRY(apply_dead_time(self, &own));
    const int64_t *tallies = yoke_buffer_host(self->tallies, YOKE_READ);
    if (!tallies) return YOKE_FAILED;
    if (!tallies[SIM_TALLY_UNDECIDED]) return fill_columns(self, &own, tallies[SIM_TALLY_KEPT]);
    self->look_back *= 2;
    if (self->look_back > LONGEST_LOOK_BACK * self->settings.dead_time)
      return yoke_stage_fail(
          self->stage, YOKE_BAD_INPUT,
          "%s: a tube gets no rest in %d dead times; lower rate, noise or dead_time",
          yoke_stage_name(self->stage), LONGEST_LOOK_BACK);
  }
}
