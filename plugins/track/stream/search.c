#include "stream/search.h"

#include "stream/scratch.h"
#include "track/stream_layout.h"

enum { HITS_FOR_A_TRACK = 12, SPARE_ROWS = 64, MOST_ROOM = 1 << 30 };

yoke_status track_search_create(track_search *search) {
  yoke_stage *stage = search->stage;
  search->has_field = yoke_option_real(stage, "field") != 0;
  YOKE_TRY(track_scratch(stage, "tracks in buckets", 0, &search->counts));
  YOKE_TRY(track_scratch(stage, "starts of buckets", 0, &search->starts));
  YOKE_TRY(track_scratch(stage, "places in buckets", 0, &search->places));
  YOKE_TRY(track_scratch(stage, "bucketed tracks", 0, &search->bucketed));
  YOKE_TRY(track_scratch(stage, "order of tracks", 0, &search->order));
  return track_scratch(stage, "lengths of tracks", 0, &search->lengths);
}

yoke_status track_work_create(yoke_stage *stage, const track_hits *hits, track_work *work) {
  *work = (track_work){.tick = hits->tick, .tube = hits->tube};
  YOKE_TRY(track_scratch(stage, "found", sizeof(track_found) / sizeof(int32_t), &work->found));
  YOKE_TRY(track_scratch(stage, "found hits", 0, &work->found_hits));
  YOKE_TRY(track_scratch(stage, "tallies", 0, &work->tallies));
  return yoke_buffer_reset(work->tallies, TRACK_TALLY_COUNT);
}

yoke_status track_search_find(track_search *search, const track_cut *cut, track_work *work) {
  const int64_t hits = cut->chunk.hits;
  search->track_room = track_greatest(search->track_room, hits / HITS_FOR_A_TRACK + SPARE_ROWS);
  search->hit_room = track_greatest(search->hit_room, hits + hits / 2 + SPARE_ROWS);
  work->chunk = cut->chunk;
  work->chunk.track_room = (int32_t)search->track_room;
  work->chunk.hit_room = (int32_t)search->hit_room;
  YOKE_TRY(yoke_buffer_reset(work->found, search->track_room));
  YOKE_TRY(yoke_buffer_reset(work->found_hits, search->hit_room));
  YOKE_TRY(YOKE_LAUNCH(search->program, "track_clear_tallies", YOKE_GRID(TRACK_TALLY_COUNT),
                       YOKE_OUT(work->tallies), YOKE_OUT(work->found), YOKE_OUT(work->found_hits)));
  return search->finder->find(search->stage, search->finder_state, work);
}

static yoke_status make_room(yoke_stage *stage, int64_t needed, int64_t granted, int64_t *room,
                             bool *again) {
  if (needed < 0 || needed > MOST_ROOM)
    return yoke_stage_fail(stage, YOKE_FAILED,
                           "%s: a chunk's tracks have over %d hits; lower the option chunk_hits",
                           yoke_stage_name(stage), MOST_ROOM);
  if (needed <= granted) return YOKE_OK;
  *room = track_greatest(*room, needed + needed / 4);
  *again = true;
  return YOKE_OK;
}

yoke_status track_search_review(track_search *search, const track_work *work, bool *again) {
  yoke_stage *stage = search->stage;
  const int32_t *tallies = yoke_buffer_host(work->tallies, YOKE_READ);
  if (!tallies) return YOKE_FAILED;
  *again = false;
  if (search->finder->review)
    YOKE_TRY(search->finder->review(stage, search->finder_state, tallies, again));
  YOKE_TRY(make_room(stage, tallies[TRACK_TALLY_TRACKS], work->chunk.track_room,
                     &search->track_room, again));
  return make_room(stage, tallies[TRACK_TALLY_HITS], work->chunk.hit_room, &search->hit_room,
                   again);
}

// The number of tracks wavers from chunk to chunk, and new storage would stall the device.
static yoke_status reset_amply(yoke_buffer *buffer, int64_t rows, int64_t room) {
  YOKE_TRY(yoke_buffer_reset(buffer, room + 1));
  return yoke_buffer_reset(buffer, rows);
}

static yoke_status order_tracks(track_search *search, const track_work *work, int64_t tracks) {
  yoke_program *program = search->program;
  const int64_t room = search->track_room;
  YOKE_TRY(yoke_buffer_reset(search->counts, (work->chunk.hits >> TRACK_BUCKET_SHIFT) + 2));
  YOKE_TRY(reset_amply(search->places, tracks, room));
  YOKE_TRY(reset_amply(search->bucketed, tracks, room));
  YOKE_TRY(reset_amply(search->order, tracks, room));
  YOKE_TRY(reset_amply(search->lengths, tracks + 1, room));
  YOKE_TRY(yoke_buffer_zero(search->counts));
  YOKE_TRY(YOKE_LAUNCH(program, "track_count_buckets", YOKE_GRID(tracks), YOKE_IN(work->found),
                       YOKE_INOUT(search->counts), YOKE_OUT(search->places)));
  YOKE_TRY(yoke_buffer_scan(search->counts, search->starts));
  YOKE_TRY(YOKE_LAUNCH(program, "track_fill_buckets", YOKE_GRID(tracks), YOKE_IN(work->found),
                       YOKE_IN(search->starts), YOKE_IN(search->places),
                       YOKE_OUT(search->bucketed)));
  return YOKE_LAUNCH(program, "track_order_buckets", YOKE_GRID(tracks), YOKE_IN(work->found),
                     YOKE_IN(search->starts), YOKE_IN(search->bucketed), YOKE_OUT(search->order),
                     YOKE_OUT(search->lengths));
}

yoke_status track_search_pack(track_search *search, const track_cut *cut, const track_hits *hits,
                              const track_work *work, const track_columns *columns) {
  const int32_t *tallies = yoke_buffer_host(work->tallies, YOKE_READ);
  if (!tallies) return YOKE_FAILED;
  const int64_t tracks = tallies[TRACK_TALLY_TRACKS];
  if (tracks == 0) return track_columns_clear(columns);
  yoke_buffer *const *column = columns->of;
  for (int k = 0; k < TRACK_COLUMN_COUNT; k++)
    YOKE_TRY(k == TRACK_HIT_INDEX
                 ? reset_amply(column[k], tallies[TRACK_TALLY_HITS], search->hit_room)
                 : reset_amply(column[k], tracks, search->track_room));
  YOKE_TRY(order_tracks(search, work, tracks));
  YOKE_TRY(yoke_buffer_scan(search->lengths, column[TRACK_HIT_OFFSET]));
  YOKE_TRY(YOKE_LAUNCH(search->program, "track_write_columns", YOKE_GRID(tracks),
                       YOKE_VALUE(int64_t, cut->origin), YOKE_VALUE(int32_t, search->has_field),
                       YOKE_IN(work->found), YOKE_IN(search->order), YOKE_IN(hits->tick),
                       YOKE_OUT(column[TRACK_CHARGE]), YOKE_OUT(column[TRACK_PT]),
                       YOKE_OUT(column[TRACK_AZIMUTH]), YOKE_OUT(column[TRACK_PZ]),
                       YOKE_OUT(column[TRACK_TIME]), YOKE_OUT(column[TRACK_CHI2]),
                       YOKE_OUT(column[TRACK_NDF]), YOKE_OUT(column[TRACK_HIT_COUNT])));
  return YOKE_LAUNCH(search->program, "track_write_hits", YOKE_GRID(tracks * TRACK_LIST_ITEMS),
                     YOKE_VALUE(int64_t, cut->first_row), YOKE_IN(work->found),
                     YOKE_IN(search->order), YOKE_IN(work->found_hits), YOKE_IN(hits->row),
                     YOKE_IN(column[TRACK_HIT_OFFSET]), YOKE_OUT(column[TRACK_HIT_INDEX]));
}
