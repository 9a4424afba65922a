// `method: triplet`: cuts a chunk into bunches, and runs them by one of four strategies.
#include "finder.h"

#include "stream/scratch.h"
#include "track/triplet_span.h"
#include "triplet/options.h"
#include "triplet/settings.h"
#include "triplet/tables.h"
#include "triplet/workspace.h"

#include <string.h>

typedef enum strategy { TEAM, STREAMS, THREADS, DEVICE } strategy;

const char *const triplet_strategies[] = {"team", "streams", "threads", "device", NULL};
const char *const triplet_bunchings[] = {"device", "host", NULL};
const char *const triplet_associations[] = {"sector-rows", "every-hit", NULL};

enum {
  MOST_TEAMS = 384,     // more than a card runs at once
  MOST_LAUNCHERS = 192, // CUDA lets 2048 launches from the device be pending; a bunch has 8
};

typedef struct finder {
  const straw_geometry *geometry;
  strategy strategy;
  bool bunches_on_host;
  int32_t bunch_length;
  triplet_settings settings;
  int streams, threads;
  triplet_tables tables;
  triplet_workspace workspace;
  yoke_buffer *spans;
  yoke_program *program;
  bool is_index_shared; // in that program
} finder;

// What every kernel but make_bunches takes after a first number of its own.
#define ARGUMENTS(self, work)                                                                      \
  YOKE_VALUE(track_chunk, (work)->chunk), YOKE_VALUE(triplet_layout, (self)->workspace.layout),    \
      YOKE_IN((self)->geometry->buffers.tubes), YOKE_IN((self)->tables.wires),                     \
      YOKE_IN((self)->geometry->buffers.sector_rows), YOKE_IN((self)->tables.panels),              \
      YOKE_IN((self)->geometry->buffers.skewlet_bins),                                             \
      YOKE_IN((self)->geometry->buffers.neighbour_offsets),                                        \
      YOKE_IN((self)->geometry->buffers.neighbours),                                               \
      YOKE_ROWS((work)->tick, YOKE_READ, 0, (work)->chunk.hits),                                   \
      YOKE_ROWS((work)->tube, YOKE_READ, 0, (work)->chunk.hits), YOKE_IN((self)->spans),           \
      YOKE_OUT((self)->workspace.buffer), YOKE_INOUT((work)->tallies), YOKE_INOUT((work)->found),  \
      YOKE_INOUT((work)->found_hits)

static int32_t integer_of(yoke_stage *stage, const char *name) {
  return (int32_t)yoke_option_integer(stage, name);
}

static int choice_of(yoke_stage *stage, const char *name, const char *const *choices) {
  int choice = 0;
  while (choices[choice + 1] && strcmp(choices[choice], yoke_option_text(stage, name)) != 0)
    choice++;
  return choice;
}

static bool can_share_index(const finder *self) {
  return self->strategy == TEAM && triplet_workspace_shared_bytes(&self->workspace);
}

static yoke_status build_program(yoke_stage *stage, finder *self, bool is_collective) {
  static const int kernels_of[] = {[TEAM] = TRIPLET_TEAM,
                                   [STREAMS] = TRIPLET_HOST,
                                   [THREADS] = TRIPLET_HOST,
                                   [DEVICE] = TRIPLET_DEVICE};
  self->is_index_shared = can_share_index(self);
  const yoke_constant constants[] = {YOKE_INT_CONSTANT("STRATEGY", kernels_of[self->strategy]),
                                     YOKE_INT_CONSTANT("IS_INDEX_SHARED", self->is_index_shared)};
  const yoke_status status = yoke_program_build(
      stage,
      YOKE_SPEC(yoke_program_spec, .file = "track/triplet.c", .sources = track_kernels,
                .collective = is_collective, .launches = self->strategy == DEVICE,
                .constants = constants, .constant_count = YOKE_COUNT(constants)),
      &self->program);
  if (status == YOKE_BAD_INPUT)
    return yoke_stage_fail(stage, status, "%s: %s; choose another `strategy`",
                           yoke_value_origin(yoke_stage_option(stage, "strategy")),
                           yoke_stage_error(stage));
  YOKE_TRY(status);
  return yoke_program_set_table(self->program, "triplet_table", &self->settings,
                                sizeof self->settings);
}

static yoke_status create(yoke_stage *stage, const straw_geometry *geometry, void **state,
                          track_margin *margin) {
  finder *self = *state = yoke_stage_allocate(stage, 1, sizeof *self);
  if (!self) return YOKE_FAILED;
  *self = (finder){.geometry = geometry,
                   .strategy = choice_of(stage, "strategy", triplet_strategies),
                   .bunches_on_host = choice_of(stage, "bunching", triplet_bunchings),
                   .bunch_length = integer_of(stage, "bunch_length"),
                   .streams = integer_of(stage, "bunch_streams"),
                   .threads = integer_of(stage, "bunch_threads")};
  YOKE_TRY(triplet_settings_read(stage, geometry, &self->settings));
  *margin = (track_margin){TRIPLET_LIVES_BEFORE * self->settings.lifetime,
                           TRIPLET_LIVES_AFTER * self->settings.lifetime};
  YOKE_TRY(triplet_tables_create(stage, geometry, &self->tables));
  self->settings.panel_count = (int32_t)yoke_buffer_rows(self->tables.panels);
  YOKE_TRY(
      triplet_workspace_create(stage, &geometry->detector, self->bunch_length, &self->workspace));
  YOKE_TRY(triplet_buffer_create(stage, "triplet_bunches", sizeof(triplet_span), 0, &self->spans));
  return build_program(stage, self, true);
}

static yoke_status make_bunches(finder *self, const track_work *work, int32_t count) {
  const int32_t hits = work->chunk.hits;
  YOKE_TRY(yoke_buffer_reset(self->spans, count));
  if (!self->bunches_on_host)
    return YOKE_LAUNCH(self->program, "make_bunches", YOKE_GRID(count), YOKE_VALUE(int32_t, hits),
                       YOKE_VALUE(int32_t, self->bunch_length),
                       YOKE_ROWS(work->tick, YOKE_READ, 0, hits), YOKE_OUT(self->spans));
  const int32_t *ticks = yoke_buffer_host_rows(work->tick, YOKE_READ, 0, hits);
  triplet_span *spans = ticks ? yoke_buffer_host(self->spans, YOKE_WRITE) : NULL;
  if (!spans) return YOKE_FAILED;
  for (int32_t bunch = 0; bunch < count; bunch++)
    spans[bunch] = triplet_span_of(ticks, hits, bunch, self->bunch_length, self->settings.lifetime);
  return YOKE_OK;
}

static yoke_status run_in_teams(finder *self, const track_work *work, int64_t count) {
  YOKE_TRY(triplet_workspace_reserve(&self->workspace, track_least(count, MOST_TEAMS)));
  return YOKE_LAUNCH(self->program, "run_bunches",
                     YOKE_SPEC(yoke_grid, .size = {self->workspace.layout.slots},
                               .team_size = TRIPLET_TEAM_SIZE,
                               .shared_bytes = triplet_workspace_shared_bytes(&self->workspace)),
                     YOKE_VALUE(int64_t, count), ARGUMENTS(self, work));
}

// Each stream has a slot of the workspace.
static yoke_status run_in_streams(finder *self, const track_work *work, int64_t count,
                                  int threads) {
#define LINK(stage) {#stage, 1},
  static const yoke_link links[] = {TRIPLET_STAGES(LINK)};
  YOKE_TRY(triplet_workspace_reserve(&self->workspace, track_least(count, self->streams)));
  const int streams = self->workspace.layout.slots;
  const yoke_argument arguments[] = {ARGUMENTS(self, work)};
  return yoke_program_launch_chains(
      self->program,
      YOKE_SPEC(yoke_chains, .links = links, .link_count = YOKE_COUNT(links), .count = count,
                .streams = streams, .threads = (int)track_least(threads, streams),
                .team_size = TRIPLET_TEAM_SIZE),
      arguments, YOKE_COUNT(arguments));
}

// A launch ends when all that it has launched has ended, which frees the slots for the next.
static yoke_status run_from_device(finder *self, const track_work *work, int64_t count) {
  YOKE_TRY(triplet_workspace_reserve(&self->workspace, track_least(count, MOST_LAUNCHERS)));
  const int64_t slots = self->workspace.layout.slots;
  for (int64_t first = 0; first < count; first += slots)
    YOKE_TRY(YOKE_LAUNCH(self->program, "launch_bunches",
                         YOKE_GRID(track_least(slots, count - first)), YOKE_VALUE(int64_t, first),
                         ARGUMENTS(self, work)));
  return YOKE_OK;
}

static yoke_status find(yoke_stage *stage, void *state, const track_work *work) {
  finder *self = state;
  if (self->is_index_shared != can_share_index(self)) YOKE_TRY(build_program(stage, self, false));
  const int32_t count = (work->chunk.hits - 1) / self->bunch_length + 1;
  YOKE_TRY(make_bunches(self, work, count));
  switch (self->strategy) {
  case STREAMS: return run_in_streams(self, work, count, 1);
  case THREADS: return run_in_streams(self, work, count, self->threads);
  case DEVICE: return run_from_device(self, work, count);
  default: return run_in_teams(self, work, count);
  }
}

static yoke_status review(yoke_stage *stage, void *state, const int32_t *tallies, bool *again) {
  finder *self = state;
  return triplet_workspace_review(stage, &self->workspace, tallies, again);
}

const track_finder track_triplet_finder = {create, find, review, free, .chunk_hits = 2000000};
