// Has a finder work on a chunk, and packs the tracks that it reports.
#ifndef TRACK_STREAM_SEARCH_H
#define TRACK_STREAM_SEARCH_H

#include "stream/columns.h"
#include "stream/order.h"

typedef struct track_search {
  yoke_stage *stage;
  yoke_program *program;
  const track_finder *finder;
  void *finder_state;
  bool has_field;
  int64_t track_room, hit_room; // they only grow
  yoke_buffer *counts, *starts, *places, *bucketed, *order, *lengths;
} track_search;

// Fills in the members after `finder_state`; the others are the caller's to set.
yoke_status track_search_create(track_search *search);
yoke_status track_work_create(yoke_stage *stage, const track_hits *hits, track_work *work);

// Queues the finder's work on a chunk whose hits have been accepted.
yoke_status track_search_find(track_search *search, const track_cut *cut, track_work *work);
// Waits for that. With `again`, more room has been planned and the chunk must be done anew.
yoke_status track_search_review(track_search *search, const track_work *work, bool *again);
// Queues the ordering and packing of a chunk that has passed its review.
yoke_status track_search_pack(track_search *search, const track_cut *cut, const track_hits *hits,
                              const track_work *work, const track_columns *columns);

#endif
