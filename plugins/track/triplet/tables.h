// The Triplet Finder's own tables of the geometry.
#ifndef TRACK_TRIPLET_TABLES_H
#define TRACK_TRIPLET_TABLES_H

#include "straws.h"

typedef struct triplet_tables {
  yoke_buffer *wires;  // a triplet_point for each tube
  yoke_buffer *panels; // of triplet_panel
} triplet_tables;

yoke_status triplet_tables_create(yoke_stage *stage, const straw_geometry *geometry,
                                  triplet_tables *tables);

// A buffer of the stage whose rows are structs.
yoke_status triplet_buffer_create(yoke_stage *stage, const char *name, size_t row_bytes,
                                  int64_t rows, yoke_buffer **buffer);

#endif
