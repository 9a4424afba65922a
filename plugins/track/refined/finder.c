// The host side of the refined finder: its workspace, and the order of its kernels.
#include "map.h"
#include "setup.h"
#include "stream/scratch.h"

// The kernels that search are long and uneven, so small teams leave fewer lanes idle at their end.
enum { INDEX_TEAM = 256, SEARCH_TEAM = 64 };

enum { SPARE_ROOM = 64 };
_Static_assert(REFINED_GUESSES <= 3, "see make_room");

#define WORDS(type) ((int)(sizeof(type) / sizeof(int32_t)))

typedef struct refined {
  const straw_geometry *geometry;
  refined_plan plan;
  bool is_cramped; // the usual room has run out once
  yoke_program *program;
  yoke_buffer *areas, *runs;
  yoke_buffer *starts, *entries, *owners, *leg_at, *legs; // these last for a chunk
  // These last for a round.
  yoke_buffer *counts, *anchors, *seeds, *candidates, *queues[REFINED_QUEUES];
  yoke_buffer *seed_bids, *axial_bids, *bids;
} refined;

static yoke_status create_workspace(yoke_stage *stage, refined *self) {
  const struct {
    const char *name;
    int width;
    yoke_buffer **buffer;
  } all[] = {{"areas", WORDS(refined_area), &self->areas},
             {"runs", 0, &self->runs},
             {"bin starts", 0, &self->starts},
             {"entries", WORDS(refined_entry), &self->entries},
             {"owners", 0, &self->owners},
             {"leg at", 0, &self->leg_at},
             {"legs", WORDS(refined_leg), &self->legs},
             {"counts", WORDS(refined_counts), &self->counts},
             {"to follow", REFINED_CLASSES, &self->queues[REFINED_TO_FOLLOW]},
             {"to climb", REFINED_CLASSES, &self->queues[REFINED_TO_CLIMB]},
             {"to fit", REFINED_CLASSES, &self->queues[REFINED_TO_FIT]},
             {"axial bids", WORDS(int64_t), &self->axial_bids},
             {"anchors", 0, &self->anchors},
             {"seeds", WORDS(refined_seed), &self->seeds},
             {"seed bids", WORDS(int64_t), &self->seed_bids},
             {"candidates", WORDS(refined_candidate), &self->candidates},
             {"bids", WORDS(int64_t), &self->bids}};
  for (int k = 0; k < YOKE_COUNT(all); k++)
    YOKE_TRY(track_scratch(stage, all[k].name, all[k].width, all[k].buffer));
  return YOKE_OK;
}

static yoke_status draw_map(refined *self) {
  refined_setup *setup = &self->plan.setup;
  YOKE_TRY(yoke_buffer_reset(self->areas, refined_map_plan(&self->geometry->detector, setup)));
  refined_area *areas = yoke_buffer_host(self->areas, YOKE_WRITE);
  if (!areas) return YOKE_FAILED;
  YOKE_TRY(yoke_buffer_reset(self->runs, refined_map_draw(self->geometry, setup, areas, NULL)));
  refined_run *runs = yoke_buffer_host(self->runs, YOKE_WRITE);
  if (!runs) return YOKE_FAILED;
  refined_map_draw(self->geometry, setup, areas, runs);
  return YOKE_OK;
}

static yoke_status create(yoke_stage *stage, const straw_geometry *geometry, void **state,
                          track_margin *margin) {
  refined *self = *state = yoke_stage_allocate(stage, 1, sizeof *self);
  if (!self) return YOKE_FAILED;
  self->geometry = geometry;
  self->plan = refined_plan_read(stage, &geometry->detector);
  *margin = self->plan.margin;
  YOKE_TRY(create_workspace(stage, self));
  YOKE_TRY(draw_map(self));
  return yoke_program_build(stage,
                            YOKE_SPEC(yoke_program_spec, .file = "track/refined.c",
                                      .sources = track_kernels, .collective = true),
                            &self->program);
}

static int64_t pages_of(int64_t hits) { return (hits + REFINED_HALF_PAGE - 1) / REFINED_HALF_PAGE; }

// A seed has three hits to itself for at most as many candidates, and a leg has its own too. So
// room for one of each for each hit cannot run out, but a quarter of that is usually ample.
static yoke_status make_room(refined *self, int64_t hits) {
  yoke_buffer *for_each_hit[] = {self->owners,    self->leg_at,     self->anchors, self->seeds,
                                 self->seed_bids, self->axial_bids, self->bids,    NULL};
  for (int k = 0; for_each_hit[k]; k++) YOKE_TRY(yoke_buffer_reset(for_each_hit[k], hits));
  const int64_t room = self->is_cramped ? hits : hits / 4 + SPARE_ROOM;
  YOKE_TRY(yoke_buffer_reset(self->candidates, room));
  YOKE_TRY(yoke_buffer_reset(self->legs, room));
  for (int k = 0; k < REFINED_QUEUES; k++) YOKE_TRY(yoke_buffer_reset(self->queues[k], room));
  YOKE_TRY(yoke_buffer_reset(self->counts, 1));
  YOKE_TRY(yoke_buffer_reset(self->entries, pages_of(hits) * REFINED_PAGE_HITS));
  const int64_t starts = pages_of(hits) * (self->plan.setup.bin_count + 1); // of 16 bits each
  return yoke_buffer_reset(self->starts, (starts + 1) / 2);
}

#define SETUP YOKE_VALUE(refined_setup, self->plan.setup)
#define ROUND YOKE_VALUE(refined_round, round)
#define HIT_COUNT YOKE_VALUE(int32_t, work->chunk.hits)
#define FOR_EACH(buffer)                                                                           \
  YOKE_SPEC(yoke_grid, .size = {yoke_buffer_rows(buffer)}, .team_size = SEARCH_TEAM)
// As REFINED_SCENE_PARAMETERS.
#define SCENE                                                                                      \
  SETUP, ROUND, HIT_COUNT, YOKE_IN(self->geometry->buffers.tubes),                                 \
      YOKE_IN(self->geometry->buffers.isochrones), YOKE_IN(self->areas), YOKE_IN(self->runs),      \
      YOKE_IN(work->tick), YOKE_IN(self->starts), YOKE_IN(self->entries), YOKE_IN(self->owners)

static yoke_status index_hits(refined *self, const track_work *work) {
  return YOKE_LAUNCH(self->program, "refined_index",
                     YOKE_SPEC(yoke_grid, .size = {pages_of(work->chunk.hits)},
                               .team_size = INDEX_TEAM,
                               .shared_bytes = (self->plan.setup.bin_count + 1) * sizeof(int32_t)),
                     SETUP, HIT_COUNT, YOKE_IN(work->tick), YOKE_IN(work->tube),
                     YOKE_OUT(self->starts), YOKE_OUT(self->entries), YOKE_OUT(self->owners),
                     YOKE_OUT(self->leg_at), YOKE_INOUT(work->tallies));
}

static yoke_status find_seeds(refined *self, const track_work *work, refined_round round) {
  YOKE_TRY(yoke_buffer_zero(self->counts));
  YOKE_TRY(YOKE_LAUNCH(self->program, "refined_list", YOKE_GRID(work->chunk.hits), ROUND,
                       YOKE_IN(self->geometry->buffers.tubes), YOKE_IN(work->tube),
                       YOKE_IN(self->owners), YOKE_OUT(self->anchors), YOKE_OUT(self->seed_bids),
                       YOKE_OUT(self->axial_bids), YOKE_OUT(self->bids), YOKE_INOUT(self->counts)));
  YOKE_TRY(YOKE_LAUNCH(self->program, "refined_sow", FOR_EACH(self->seeds), SCENE,
                       YOKE_IN(work->tube), YOKE_IN(self->anchors), YOKE_IN(self->counts),
                       YOKE_OUT(self->seeds), YOKE_INOUT(self->seed_bids)));
  return YOKE_LAUNCH(self->program, "refined_elect", YOKE_GRID(work->chunk.hits), ROUND,
                     YOKE_IN(self->seeds), YOKE_IN(self->seed_bids), YOKE_INOUT(self->owners),
                     YOKE_OUT(self->candidates), YOKE_INOUT(self->counts),
                     YOKE_OUT(self->queues[REFINED_TO_FOLLOW]), YOKE_INOUT(work->tallies));
}

static yoke_status find_circles(refined *self, const track_work *work, refined_round round) {
  YOKE_TRY(YOKE_LAUNCH(self->program, "refined_follow", FOR_EACH(self->candidates), SCENE,
                       YOKE_IN(self->counts), YOKE_IN(self->queues[REFINED_TO_FOLLOW]),
                       YOKE_INOUT(self->candidates), YOKE_INOUT(self->axial_bids)));
  return YOKE_LAUNCH(self->program, "refined_sift", FOR_EACH(self->candidates), ROUND,
                     YOKE_IN(self->axial_bids), YOKE_INOUT(self->candidates),
                     YOKE_INOUT(self->counts), YOKE_OUT(self->queues[REFINED_TO_CLIMB]));
}

static yoke_status find_legs(refined *self, const track_work *work, refined_round round,
                             yoke_access to_legs) {
  const yoke_grid *grid = FOR_EACH(self->candidates);
  YOKE_TRY(YOKE_LAUNCH(self->program, "refined_climb", grid, SCENE,
                       YOKE_IN(self->queues[REFINED_TO_CLIMB]), YOKE_INOUT(self->candidates),
                       YOKE_INOUT(self->counts), YOKE_OUT(self->queues[REFINED_TO_FIT])));
  YOKE_TRY(YOKE_LAUNCH(self->program, "refined_fit", grid, SCENE, YOKE_IN(self->counts),
                       YOKE_IN(self->queues[REFINED_TO_FIT]), YOKE_INOUT(self->candidates),
                       YOKE_INOUT(self->bids)));
  return YOKE_LAUNCH(self->program, "refined_accept", grid, SETUP, ROUND, YOKE_IN(self->counts),
                     YOKE_IN(self->candidates), YOKE_IN(self->bids), YOKE_INOUT(self->owners),
                     YOKE_INOUT(self->leg_at), YOKE_ROWS(self->legs, to_legs, 0, YOKE_ALL_ROWS),
                     YOKE_INOUT(work->tallies));
}

static yoke_status merge_legs(refined *self, const track_work *work) {
  YOKE_TRY(YOKE_LAUNCH(self->program, "refined_link", FOR_EACH(self->legs), SETUP, HIT_COUNT,
                       YOKE_IN(work->tick), YOKE_IN(self->leg_at), YOKE_IN(work->tallies),
                       YOKE_INOUT(self->legs)));
  return YOKE_LAUNCH(self->program, "refined_root", FOR_EACH(self->legs), YOKE_IN(work->tallies),
                     YOKE_INOUT(self->legs));
}

static yoke_status report_tracks(refined *self, const track_work *work) {
  YOKE_TRY(YOKE_LAUNCH(self->program, "refined_count", YOKE_GRID(work->chunk.hits),
                       YOKE_IN(self->owners), YOKE_INOUT(self->legs)));
  YOKE_TRY(YOKE_LAUNCH(self->program, "refined_report", FOR_EACH(self->legs), SETUP,
                       YOKE_VALUE(track_chunk, work->chunk), YOKE_IN(work->tick),
                       YOKE_INOUT(self->legs), YOKE_INOUT(work->tallies), YOKE_INOUT(work->found)));
  return YOKE_LAUNCH(self->program, "refined_fill", YOKE_GRID(work->chunk.hits),
                     YOKE_IN(self->owners), YOKE_INOUT(self->legs), YOKE_INOUT(work->found_hits));
}

static yoke_status find(yoke_stage *stage, void *state, const track_work *work) {
  (void)stage;
  refined *self = state;
  YOKE_TRY(make_room(self, work->chunk.hits));
  YOKE_TRY(index_hits(self, work));
  for (int k = 0; k < self->plan.round_count; k++) {
    refined_round round = self->plan.rounds[k];
    round.room = (int32_t)yoke_buffer_rows(self->candidates);
    YOKE_TRY(find_seeds(self, work, round));
    YOKE_TRY(find_circles(self, work, round));
    YOKE_TRY(find_legs(self, work, round, k ? YOKE_READ_WRITE : YOKE_WRITE));
  }
  YOKE_TRY(merge_legs(self, work));
  return report_tracks(self, work);
}

static yoke_status review(yoke_stage *stage, void *state, const int32_t *tallies, bool *again) {
  refined *self = state;
  const refined_setup *setup = &self->plan.setup;
  *again = tallies[REFINED_TALLY_CRAMPED];
  self->is_cramped |= *again;
  if (!tallies[REFINED_TALLY_CROWDED]) return YOKE_OK;
  return yoke_stage_fail(stage, YOKE_BAD_INPUT,
                         "%s: over %d hits lie within %d ns, more than the method refined can tell "
                         "apart; check that the times are in ns, or leave that burst out",
                         yoke_stage_name(stage), REFINED_FARTHEST,
                         (int)track_greatest(setup->before, setup->after) / TRACK_TICKS_PER_NS);
}

// Each kernel that searches lasts as long as its longest walk, which a large chunk makes up for.
const track_finder track_refined_finder = {create, find, review, free, .chunk_hits = 4000000};
