// Keeps on the device those columns of all of this rank's tracks that later stages read.
#ifndef TRACK_STREAM_KEEPER_H
#define TRACK_STREAM_KEEPER_H

#include "stream/columns.h"

typedef struct track_keeper {
  yoke_buffer *whole[TRACK_COLUMN_COUNT]; // NULL for a column that none reads
  int64_t rows[TRACK_COLUMN_COUNT];       // that are in use
} track_keeper;

// Once all stages are created. Refuses a reader that would miss tracks.
yoke_status track_keeper_open(yoke_stage *stage, const track_columns *published,
                              track_keeper *keeper);
yoke_status track_keeper_add(track_keeper *keeper, const track_columns *columns);
yoke_status track_keeper_publish(const track_keeper *keeper, const track_columns *published);
// Collective.
yoke_status track_keeper_keep(yoke_stage *stage, track_keeper *keeper, yoke_checkpoint *checkpoint);

#endif
