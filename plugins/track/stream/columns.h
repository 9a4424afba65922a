// Tracks in their final form: a buffer for each of their properties.
#ifndef TRACK_STREAM_COLUMNS_H
#define TRACK_STREAM_COLUMNS_H

#include <yoke/yoke.h>

enum {
  TRACK_CHARGE,
  TRACK_PT,
  TRACK_AZIMUTH,
  TRACK_PZ,
  TRACK_TIME,
  TRACK_CHI2,
  TRACK_NDF,
  TRACK_HIT_COUNT,
  TRACK_HIT_INDEX, // those before it have a row for each track
  TRACK_HIT_OFFSET,
  TRACK_COLUMN_COUNT
};

typedef struct track_columns {
  yoke_buffer *of[TRACK_COLUMN_COUNT];
} track_columns;

// Their names, for the descriptor's `writes`.
extern const yoke_port track_ports[TRACK_COLUMN_COUNT + 1];

// Only published ones get those names.
yoke_status track_columns_create(yoke_stage *stage, bool are_published, track_columns *columns);
// Makes them hold no tracks.
yoke_status track_columns_clear(const track_columns *columns);
yoke_status track_columns_swap(const track_columns *columns, const track_columns *others);

#endif
