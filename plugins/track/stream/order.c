#include "stream/order.h"

#include "stream/faults.h"
#include "stream/scratch.h"

enum { BINNED_HIT_WORDS = 4, TEAM_SIZE = 256 };

yoke_status track_hits_create(yoke_stage *stage, track_hits *hits) {
  YOKE_TRY(track_scratch(stage, "ordered ticks", 0, &hits->tick));
  YOKE_TRY(track_scratch(stage, "ordered tubes", 0, &hits->tube));
  YOKE_TRY(track_scratch(stage, "ordered rows", 0, &hits->row));
  YOKE_TRY(track_scratch(stage, "faults", 0, &hits->faults));
  return yoke_buffer_reset(hits->faults, TRACK_FAULT_COUNT);
}

yoke_status track_sorter_create(yoke_program *program, const track_cutter *cutter,
                                track_sorter *sorter) {
  *sorter =
      (track_sorter){.program = program, .source = cutter->source, .disorder = cutter->disorder};
  yoke_stage *stage = cutter->source->stage;
  YOKE_TRY(track_scratch(stage, "hits in bins", 0, &sorter->counts));
  YOKE_TRY(track_scratch(stage, "starts of bins", 0, &sorter->starts));
  YOKE_TRY(track_scratch(stage, "converted hits", BINNED_HIT_WORDS, &sorter->converted));
  YOKE_TRY(track_scratch(stage, "binned hits", BINNED_HIT_WORDS, &sorter->binned));
  return track_scratch(stage, "latest ticks", 0, &sorter->tile_latest);
}

// About a bin for each hit.
static track_sorting plan_sorting(const track_sorter *sorter, const track_cut *cut) {
  const straw_detector *detector = &sorter->source->geometry->detector;
  const track_chunk *chunk = &cut->chunk;
  int32_t shift = 0;
  while (shift < TRACK_WIDEST_BIN_SHIFT && chunk->ticks >> shift > chunk->hits) shift++;
  return (track_sorting){.origin = cut->origin,
                         .hits = chunk->hits,
                         .ticks = chunk->ticks,
                         .bin_shift = shift,
                         .bins = (chunk->ticks >> shift) + 1,
                         .disorder = (int32_t)sorter->disorder,
                         .first_id = detector->first_id,
                         .id_count = detector->id_count};
}

static yoke_status bin_hits(track_sorter *sorter, track_sorting sorting, const track_rows *rows,
                            yoke_buffer *faults) {
  const int64_t tiles = (sorting.hits + TRACK_TILE_HITS - 1) / TRACK_TILE_HITS;
  const yoke_grid *teams = YOKE_SPEC(yoke_grid, .size = {tiles}, .team_size = TEAM_SIZE);
  YOKE_TRY(yoke_buffer_reset(sorter->counts, sorting.bins + 1));
  YOKE_TRY(yoke_buffer_reset(sorter->converted, sorting.hits));
  YOKE_TRY(yoke_buffer_reset(sorter->tile_latest, tiles));
  YOKE_TRY(YOKE_LAUNCH(sorter->program, "track_clear_bins", YOKE_GRID(sorting.bins + 1),
                       YOKE_OUT(sorter->counts), YOKE_OUT(faults)));
  YOKE_TRY(YOKE_LAUNCH(sorter->program, "track_bin_hits", teams, YOKE_VALUE(track_sorting, sorting),
                       YOKE_IN(sorter->source->geometry->buffers.index_of_id), YOKE_IN(rows->time),
                       YOKE_IN(rows->tube), YOKE_INOUT(sorter->counts), YOKE_OUT(sorter->converted),
                       YOKE_OUT(sorter->tile_latest), YOKE_INOUT(faults)));
  return YOKE_LAUNCH(sorter->program, "track_check_order", teams,
                     YOKE_VALUE(track_sorting, sorting), YOKE_IN(sorter->converted),
                     YOKE_IN(sorter->tile_latest), YOKE_INOUT(faults));
}

yoke_status track_sorter_order(track_sorter *sorter, const track_cut *cut, const track_rows *rows,
                               const track_hits *hits) {
  const track_sorting sorting = plan_sorting(sorter, cut);
  YOKE_TRY(bin_hits(sorter, sorting, rows, hits->faults));
  YOKE_TRY(yoke_buffer_scan(sorter->counts, sorter->starts));
  yoke_buffer *const filled[] = {sorter->binned, hits->tick, hits->tube, hits->row, NULL};
  for (int k = 0; filled[k]; k++) YOKE_TRY(yoke_buffer_reset(filled[k], sorting.hits));
  YOKE_TRY(YOKE_LAUNCH(sorter->program, "track_fill_bins", YOKE_GRID(sorting.hits),
                       YOKE_VALUE(track_sorting, sorting), YOKE_IN(sorter->converted),
                       YOKE_IN(sorter->starts), YOKE_OUT(sorter->binned)));
  return YOKE_LAUNCH(sorter->program, "track_order_bins", YOKE_GRID(sorting.hits),
                     YOKE_VALUE(track_sorting, sorting), YOKE_IN(sorter->binned),
                     YOKE_IN(sorter->starts), YOKE_OUT(hits->tick), YOKE_OUT(hits->tube),
                     YOKE_OUT(hits->row), YOKE_INOUT(hits->faults));
}

yoke_status track_sorter_accept(track_sorter *sorter, const track_cut *cut,
                                const track_hits *hits) {
  const int32_t *faults = yoke_buffer_host(hits->faults, YOKE_READ);
  if (!faults) return YOKE_FAILED;
  if (!faults[TRACK_FAULT_ROW] && !faults[TRACK_FAULT_CROWD]) return YOKE_OK;
  return track_refuse_rows(sorter->source, sorter->disorder, cut->first_row + cut->chunk.hits,
                           cut->first_row + faults[TRACK_FAULT_CROWD] - 1);
}
