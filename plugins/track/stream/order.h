// Checks a chunk's hits and puts them in order, on the device.
#ifndef TRACK_STREAM_ORDER_H
#define TRACK_STREAM_ORDER_H

#include "stream/cutter.h"

typedef struct track_hits {
  yoke_buffer *tick, *tube;
  yoke_buffer *row; // from the chunk's first
  yoke_buffer *faults;
} track_hits;

typedef struct track_sorter {
  yoke_program *program;
  track_source *source;
  int64_t disorder;
  yoke_buffer *counts, *starts, *converted, *binned, *tile_latest;
} track_sorter;

yoke_status track_hits_create(yoke_stage *stage, track_hits *hits);
yoke_status track_sorter_create(yoke_program *program, const track_cutter *cutter,
                                track_sorter *sorter);

// Queues the work. `hits` are of no use until the next function has accepted them.
yoke_status track_sorter_order(track_sorter *sorter, const track_cut *cut, const track_rows *rows,
                               const track_hits *hits);
// Waits for it, and fails if a row is at fault.
yoke_status track_sorter_accept(track_sorter *sorter, const track_cut *cut, const track_hits *hits);

#endif
