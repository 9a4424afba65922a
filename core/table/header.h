// The names and units of a text table's columns.
#ifndef YOKE_TABLE_HEADER_H
#define YOKE_TABLE_HEADER_H

#include "table/layout.h"

typedef struct yoke_header {
  int count;
  const char **labels; // as written: "time (s)"; "c3" for a third column without one
  const char **names;  // "time"
  const char **units;  // "s", or NULL
  bool is_numbered;    // c1, c2, ... find columns too, since a comment may be no header at all
  const char *origin;  // for messages: which line was taken for what
} yoke_header;

// Refuses names and units that are not in UTF-8.
yoke_status yoke_header_check(const yoke_layout *layout, yoke_error *error, const char *path);
yoke_status yoke_header_read(const yoke_layout *layout, yoke_cells *cells, yoke_arena *arena,
                             yoke_header *header);

yoke_status yoke_header_find(const yoke_header *header, yoke_error *error, const char *path,
                             const char *name, int *index);

#endif
