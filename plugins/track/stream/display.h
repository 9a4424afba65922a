// Stores what an event display needs beside the tracks: the tracker and the stream's first hits.
#ifndef TRACK_STREAM_DISPLAY_H
#define TRACK_STREAM_DISPLAY_H

#include "stream/source.h"

typedef struct track_display {
  int64_t hits; // stored so far
  yoke_dataset *tube, *time;
  track_rows rows;
} track_display;

// Collective. After the source has taken on a batch, with which the stream has `seen` rows.
yoke_status track_display_add(track_display *display, track_source *source, int64_t seen);

#endif
