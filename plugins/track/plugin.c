// Finds tracks in the hit stream of a straw tube tracker.
#include "refined/options.h"
#include "stream/stream.h"
#include "triplet/options.h"

#include <string.h>

static const yoke_option refined_options[] = {TRACK_REFINED_OPTIONS, {0}};
static const yoke_option triplet_options[] = {STRAW_FINDER_OPTIONS, TRACK_TRIPLET_OPTIONS, {0}};

// No error, so that one job file can serve both methods.
static void note_unused(yoke_stage *stage, const yoke_option *option, const char *method) {
  for (; option->name; option++) {
    const yoke_value *value = yoke_stage_option(stage, option->name);
    if (value && (!option->fallback || strcmp(yoke_value_text(value), option->fallback) != 0))
      yoke_stage_say(stage, "%s: '%s' has no effect without `method: %s`", yoke_value_origin(value),
                     option->name, method);
  }
}

static yoke_status create(yoke_stage *stage, void **state) {
  const bool is_triplet = strcmp(yoke_option_text(stage, "method"), "triplet") == 0;
  note_unused(stage, is_triplet ? refined_options : triplet_options,
              is_triplet ? "refined" : "triplet");
  return track_stream_create(stage, is_triplet ? &track_triplet_finder : &track_refined_finder,
                             state);
}

static const yoke_option options[] = {
    {.name = "method",
     .type = YOKE_OPTION_TEXT,
     .fallback = "refined",
     .choices = (const char *const[]){"refined", "triplet", NULL},
     .help = "refined fits helices to drift radii; triplet is PANDA's Triplet Finder"},
    TRACK_STREAM_OPTIONS,
    STRAW_OPTIONS,
    STRAW_FINDER_OPTIONS,
    TRACK_REFINED_OPTIONS,
    TRACK_TRIPLET_OPTIONS,
    {0}};

YOKE_PLUGIN = {YOKE_PLUGIN_HEAD,
               .name = "track",
               .version = TRACK_VERSION,
               .summary = "finds tracks in the hit stream of a straw tube tracker",
               .options = options,
               .writes = track_ports,
               .create = create,
               .run = track_stream_run,
               .flush = track_stream_flush,
               .finish = track_stream_finish,
               .save = track_stream_keep,
               .restore = track_stream_keep,
               .destroy = track_stream_destroy};
