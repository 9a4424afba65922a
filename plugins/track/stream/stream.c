#include "stream/stream.h"

#include "stream/display.h"
#include "stream/pipeline.h"

#include <inttypes.h>

typedef struct track_stream {
  straw_geometry geometry;
  track_pipeline pipeline;
  track_display display;
} track_stream;

static yoke_status create_slots(yoke_stage *stage, track_pipeline *pipeline) {
  for (track_slot *slot = pipeline->slots; slot < pipeline->slots + TRACK_SLOTS; slot++) {
    YOKE_TRY(track_rows_create(stage, &slot->rows));
    YOKE_TRY(track_hits_create(stage, &slot->hits));
    YOKE_TRY(track_work_create(stage, &slot->hits, &slot->work));
    YOKE_TRY(track_columns_create(stage, false, &slot->columns));
  }
  YOKE_TRY(yoke_stream_create(stage, &pipeline->uploads));
  return yoke_stream_create(stage, &pipeline->downloads);
}

// Hits that a stage has made belong to its tracker and its field.
static yoke_status adopt_tracker(yoke_stage *stage) {
  static const yoke_option shared[] = {STRAW_OPTIONS};
  const char *maker = track_source_stage(stage);
  for (int k = 0; maker && k < YOKE_COUNT(shared); k++)
    YOKE_TRY(yoke_stage_adopt_option(stage, shared[k].name, maker));
  return YOKE_OK;
}

static yoke_status open_inputs(yoke_stage *stage, track_stream *self) {
  YOKE_TRY(adopt_tracker(stage));
  YOKE_TRY(straw_geometry_load(stage, &self->geometry));
  return track_source_open(stage, &self->geometry, &self->pipeline.source);
}

yoke_status track_stream_create(yoke_stage *stage, const track_finder *finder, void **state) {
  track_stream *self = *state = yoke_stage_allocate(stage, 1, sizeof *self);
  if (!self) return YOKE_FAILED;
  track_pipeline *pipeline = &self->pipeline;
  track_search *search = &pipeline->search;
  pipeline->stage = stage;
  *search = (track_search){.stage = stage, .finder = finder};
  YOKE_TRY(yoke_comm_agree(yoke_stage_comm(stage), open_inputs(stage, self)));
  track_margin margin = {0};
  YOKE_TRY(finder->create(stage, &self->geometry, &search->finder_state, &margin));
  YOKE_TRY(yoke_program_build(stage,
                              YOKE_SPEC(yoke_program_spec, .file = "track/stream.h",
                                        .sources = track_kernels, .collective = true),
                              &search->program));
  YOKE_TRY(track_search_create(search));
  YOKE_TRY(track_cutter_create(&pipeline->source, margin, finder->chunk_hits, &pipeline->cutter));
  YOKE_TRY(track_sorter_create(search->program, &pipeline->cutter, &pipeline->sorter));
  YOKE_TRY(track_output_create(stage, &pipeline->output));
  return create_slots(stage, pipeline);
}

yoke_status track_stream_run(yoke_stage *stage, void *state) {
  track_stream *self = state;
  track_pipeline *pipeline = &self->pipeline;
  YOKE_TIMED(stage, "hand over", track_cutter_begin_batch(&pipeline->cutter));
  if (pipeline->output.is_stored && pipeline->output.wanted > TRACK_HIT_INDEX)
    YOKE_TRY(track_display_add(&self->display, &pipeline->source, pipeline->cutter.seen));
  // Another stage's hits are in memory already, and soon searched again.
  return track_pipeline_run(pipeline, pipeline->source.table != NULL);
}

yoke_status track_stream_flush(yoke_stage *stage, void *state) {
  track_pipeline *pipeline = &((track_stream *)state)->pipeline;
  YOKE_TRY(track_cutter_begin_rest(&pipeline->cutter));
  YOKE_TRY(track_pipeline_run(pipeline, false));
  // Children get a call even where there was no hit.
  return pipeline->output.deliveries ? YOKE_OK : yoke_stage_run_children(stage, 1);
}

yoke_status track_stream_finish(yoke_stage *stage, void *state) {
  const track_pipeline *pipeline = &((track_stream *)state)->pipeline;
  const track_output *output = &pipeline->output;
  YOKE_TRY(track_keeper_publish(&output->keeper, &output->published));
  const int64_t hits = pipeline->cutter.seen;
  int64_t tracks = output->own_tracks;
  YOKE_TRY(yoke_comm_reduce(yoke_stage_comm(stage), YOKE_SUM, YOKE_INT64, &tracks, 1));
  yoke_stage_say(stage, "%" PRId64 " tracks in %" PRId64 " hits", tracks, hits);
  YOKE_TRY(yoke_attribute_numbers(stage, ".", "hits", YOKE_INT64, &hits, YOKE_AS_SCALAR));
  YOKE_TRY(yoke_attribute_numbers(stage, ".", "tracks", YOKE_INT64, &tracks, YOKE_AS_SCALAR));
  return yoke_store_commit(stage);
}

yoke_status track_stream_keep(yoke_stage *stage, void *state, yoke_checkpoint *checkpoint) {
  (void)stage;
  track_stream *self = state;
  YOKE_TRY(YOKE_KEEP(checkpoint, "display_hits", YOKE_INT64, self->display.hits));
  YOKE_TRY(track_cutter_keep(&self->pipeline.cutter, checkpoint));
  return track_output_keep(&self->pipeline.output, checkpoint);
}

void track_stream_destroy(void *state) {
  track_stream *self = state;
  const track_search *search = &self->pipeline.search;
  if (search->finder_state) search->finder->destroy(search->finder_state);
  track_output_destroy(&self->pipeline.output);
  straw_geometry_free(&self->geometry);
  free(self);
}
