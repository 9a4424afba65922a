// Where hits come from: a table, or the buffers of another stage.
#ifndef TRACK_STREAM_SOURCE_H
#define TRACK_STREAM_SOURCE_H

#include "straws.h"

// Rows of the stream, as they came.
typedef struct track_rows {
  yoke_buffer *time, *tube;
} track_rows;

yoke_status track_rows_create(yoke_stage *stage, track_rows *rows);
yoke_status track_rows_reset(const track_rows *rows, int64_t count);

enum { TRACK_NAME_BYTES = 512 };

typedef struct track_source {
  yoke_stage *stage;
  const straw_geometry *geometry;
  char time_name[TRACK_NAME_BYTES], tube_name[TRACK_NAME_BYTES];
  yoke_table *table; // or else NULL, and `buffers` has the hits
  const yoke_column *time_column, *tube_column;
  track_rows buffers;
  bool is_replicated; // every rank can reach all rows

  // This rank can reach the stream's rows from `first` up to `end`. Those before `fresh` are left
  // from an earlier batch or rank, and in `carried`.
  int64_t first, fresh, end;
  track_rows carried;
  char place[2 * TRACK_NAME_BYTES];
} track_source;

// The stage that makes the hits; NULL for a file.
const char *track_source_stage(yoke_stage *stage);
// From the options `hits`, `from` and `columns`.
yoke_status track_source_open(yoke_stage *stage, const straw_geometry *geometry,
                              track_source *source);
// How many rows the table or this rank's buffers have now.
yoke_status track_source_count(track_source *source, int64_t *rows);
// Where those can be read without a copy.
yoke_side track_source_side(const track_source *source);

// Resets `to`, and queues a copy of these rows to its `side`. Its `tube` may be NULL.
yoke_status track_source_copy(track_source *source, int64_t first, int64_t count,
                              const track_rows *to, yoke_side side, yoke_stream *stream);

// To start a message about a row's time or tube with. It holds until the next call.
const char *track_source_place(track_source *source, int64_t row, bool is_tube);
// Always fails.
yoke_status track_source_refuse_tube(track_source *source, int64_t row, double id);

#endif
