// Finds a text table's separator, header and first row from its first lines.
#ifndef YOKE_TABLE_LAYOUT_H
#define YOKE_TABLE_LAYOUT_H

#include "base/arena.h"
#include "table/cells.h"

typedef struct yoke_layout {
  char separator;
  int width;
  int64_t first_row; // its line
  // Each has no text where the table lacks it.
  yoke_line header; // may be a comment, then without its mark
  yoke_line units;  // under the header, each in brackets
  yoke_line title;  // its last line
  char header_separator;
} yoke_layout;

// Reads on in `lines`. The layout's texts are in the arena.
yoke_status yoke_layout_find(yoke_lines *lines, yoke_cells *cells, yoke_arena *arena,
                             yoke_layout *layout);

#endif
