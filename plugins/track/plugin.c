// Finds tracks in the hit stream of a straw tube tracker.
#include "stream/stream.h"

#if __has_include("refined/options.h")
#include "refined/options.h"
#endif
#if __has_include("triplet/options.h")
#include "triplet/options.h"
#endif

#include <string.h>

static yoke_status create(yoke_stage *stage, void **state) {
  const char *method = yoke_value_text(yoke_stage_option(stage, "method"));
#ifdef TRACK_REFINED_OPTIONS
  if (strcmp(method, "refined") == 0)
    return track_stream_create(stage, &track_refined_finder, state);
#endif
#ifdef TRACK_TRIPLET_OPTIONS
  if (strcmp(method, "triplet") == 0)
    return track_stream_create(stage, &track_triplet_finder, state);
#endif
  (void)state;
  return yoke_stage_fail(stage, YOKE_BAD_INPUT, "the method %s is not built", method);
}

static const yoke_option options[] = {
    {.name = "method",
     .type = YOKE_OPTION_TEXT,
     .fallback = "refined",
     .choices = (const char *const[]){"refined", "triplet", NULL},
     .help = "refined fits helices to drift radii; triplet is PANDA's Triplet Finder"},
    {.name = "field",
     .type = YOKE_OPTION_REAL,
     .fallback = "2",
     .unit = "T",
     .minimum = -100,
     .maximum = 100,
     .help = "along the beam"},
    TRACK_STREAM_OPTIONS,
    STRAW_OPTIONS,
    STRAW_FINDER_OPTIONS,
#ifdef TRACK_REFINED_OPTIONS
    TRACK_REFINED_OPTIONS,
#endif
#ifdef TRACK_TRIPLET_OPTIONS
    TRACK_TRIPLET_OPTIONS,
#endif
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
               .destroy = track_stream_destroy};
