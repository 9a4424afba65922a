// A stage that feeds a stream of hits to a finder: the callbacks of its descriptor.
#ifndef TRACK_STREAM_H
#define TRACK_STREAM_H

#include "finder.h"
#include "stream/columns.h"

// Takes the options below, and those of the geometry and the finder.
yoke_status track_stream_create(yoke_stage *stage, const track_finder *finder, void **state);
yoke_status track_stream_run(yoke_stage *stage, void *state);
yoke_status track_stream_flush(yoke_stage *stage, void *state);
yoke_status track_stream_finish(yoke_stage *stage, void *state);
yoke_status track_stream_keep(yoke_stage *stage, void *state, yoke_checkpoint *checkpoint);
void track_stream_destroy(void *state);

// clang-format off
#define TRACK_STREAM_OPTIONS                                                                       \
  {.name = "hits", .type = YOKE_OPTION_PATH,                                                       \
   .help = "a text table or an HDF5 file with the columns tube_id and time, in ns"},               \
  {.name = "from", .type = YOKE_OPTION_TEXT,                                                       \
   .help = "the stage with those buffers, by default the parent; with `hits`, a group in it"},     \
  {.name = "columns", .type = YOKE_OPTION_MAP,                                                     \
   .help = "other names for them, as in {time: stamp}"},                                           \
  {.name = "disorder", .type = YOKE_OPTION_REAL, .fallback = "1000", .unit = "ns", .maximum = 1e6, \
   .help = "how much earlier a hit may be than one in a row before it"},                           \
  {.name = "chunk_hits", .type = YOKE_OPTION_INTEGER,                                              \
   .minimum = 2, .maximum = 1 << 25,                                                               \
   .help = "that are worked on at once; it sets the memory, not the tracks; 2 to 4 million"},      \
  {.name = "hit_lists", .type = YOKE_OPTION_FLAG, .fallback = "true",                              \
   .help = "whether each track's hits are downloaded and stored, or only its parameters"},         \
  {.name = "store", .type = YOKE_OPTION_FLAG, .fallback = "true",                                  \
   .help = "whether tracks go to the output file, or only to host memory and the children"}
// clang-format on

#endif
