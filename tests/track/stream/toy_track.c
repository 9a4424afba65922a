// The stream of the plugin `track`, around the finder of toy_kernel.h.
#include "stream/stream.h"

#include <string.h>

extern const yoke_source toy_track_kernels[];

enum { BEFORE = 20 * TRACK_TICKS_PER_NS, AFTER = 300 * TRACK_TICKS_PER_NS, KINDS = 5 };
enum { MOST_SOURCES = 100 };

typedef struct toy {
  yoke_program *program;
  int32_t workspace;
} toy;

static yoke_status create_toy(yoke_stage *stage, const straw_geometry *geometry, void **state,
                              track_margin *margin) {
  (void)geometry;
  toy *self = *state = yoke_stage_allocate(stage, 1, sizeof *self);
  if (!self) return YOKE_FAILED;
  *margin = (track_margin){BEFORE, AFTER};
  yoke_source sources[MOST_SOURCES] = {toy_track_kernels[0]};
  int count = 1;
  for (const yoke_source *source = track_kernels; source->name; source++)
    if (strstr(source->name, "stream_")) sources[count++] = *source;
  return yoke_program_build(
      stage, YOKE_SPEC(yoke_program_spec, .file = "toy_kernel.h", .sources = sources),
      &self->program);
}

static yoke_status find(yoke_stage *stage, void *state, const track_work *work) {
  (void)stage;
  const toy *self = state;
  return YOKE_LAUNCH(
      self->program, "toy_find", YOKE_GRID(work->chunk.hits), YOKE_VALUE(track_chunk, work->chunk),
      YOKE_VALUE(int32_t, BEFORE), YOKE_VALUE(int32_t, AFTER), YOKE_VALUE(int32_t, KINDS),
      YOKE_VALUE(int32_t, self->workspace), YOKE_IN(work->tick), YOKE_IN(work->tube),
      YOKE_INOUT(work->tallies), YOKE_INOUT(work->found), YOKE_INOUT(work->found_hits));
}

static yoke_status review(yoke_stage *stage, void *state, const int32_t *tallies, bool *again) {
  (void)stage;
  toy *self = state;
  *again = tallies[TRACK_TALLY_FINDER] > self->workspace;
  if (*again) self->workspace = tallies[TRACK_TALLY_FINDER];
  return YOKE_OK;
}

static const track_finder finder = {create_toy, find, review, free, .chunk_hits = 2000000};

static yoke_status create(yoke_stage *stage, void **state) {
  return track_stream_create(stage, &finder, state);
}

static const yoke_option options[] = {TRACK_STREAM_OPTIONS, STRAW_OPTIONS, {0}};

YOKE_PLUGIN = {YOKE_PLUGIN_HEAD,
               .name = "toy_track",
               .options = options,
               .writes = track_ports,
               .create = create,
               .run = track_stream_run,
               .flush = track_stream_flush,
               .finish = track_stream_finish,
               .destroy = track_stream_destroy};
