// Cuts the stream into chunks, looking at only a few of its times.
//
// No hit is more than `disorder` earlier than one before it. So the tick of a single row bounds
// those of all earlier rows from above, and those of all later rows from below.
#ifndef TRACK_STREAM_CUTTER_H
#define TRACK_STREAM_CUTTER_H

#include "finder.h"
#include "stream/source.h"

typedef struct track_cut {
  int64_t first_row;
  int64_t origin;    // the tick that the chunk calls 0
  track_chunk chunk; // without the room; no hits where nothing is left
} track_cut;

// Where work goes on: the first row that is still needed, and the first tick of no core so far.
typedef struct track_mark {
  int64_t row, tick;
} track_mark;

typedef struct track_cutter {
  track_source *source;
  track_margin margin;
  int64_t disorder, chunk_hits;

  track_mark next;
  track_mark resumed_at; // in a table, after a restart; else row 0
  int64_t limit;         // the cores of this rank's rows end here
  int64_t batch_hits;    // of a chunk of this batch

  // What the last rank so far has left for later: the rows from the mark up to `seen`. They are on
  // the host if another rank needs them, and else on the side of the source.
  track_mark left_at;
  int64_t seen;
  track_rows left;

  // The times that were last looked at.
  track_rows sample;
  int64_t sample_first, sample_end;
  const double *sample_times;
  yoke_stream *sample_stream;
} track_cutter;

yoke_status track_cutter_create(track_source *source, track_margin margin, int64_t usual_hits,
                                track_cutter *cutter);

// Collective. Takes on the source's rows, after those that earlier batches and ranks have left.
yoke_status track_cutter_begin_batch(track_cutter *cutter);
// At the stream's end: takes on, on every rank alike, what is still left.
yoke_status track_cutter_begin_rest(track_cutter *cutter);

yoke_status track_cutter_next(track_cutter *cutter, track_cut *cut);

// Collective. Between batches, or between the chunks of a table.
yoke_status track_cutter_keep(track_cutter *cutter, yoke_checkpoint *checkpoint);

#endif
