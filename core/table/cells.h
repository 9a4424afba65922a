// Splits a line into cells, without their quotes and outer blanks.
#ifndef YOKE_TABLE_CELLS_H
#define YOKE_TABLE_CELLS_H

#include "table/lines.h"

#include <csv.h>

enum { YOKE_MAX_COLUMNS = 16384 };

// As a separator, a blank stands for any run of blanks and tabs.
#define YOKE_SEPARATORS "\t;, "

typedef struct yoke_cells {
  int count;  // stops at one more than YOKE_MAX_COLUMNS
  int filled; // without the empty cells at the end
  char *cell[YOKE_MAX_COLUMNS + 1];

  struct csv_parser parser;
  bool by_blanks, in_remark;
  char *free_space;
  char texts[YOKE_MAX_LINE_BYTES + YOKE_MAX_COLUMNS + 2], untabbed[YOKE_MAX_LINE_BYTES];
} yoke_cells;

// NULL, with the message set, where memory runs out.
yoke_cells *yoke_cells_create(yoke_error *error);
void yoke_cells_destroy(yoke_cells *cells);

void yoke_cells_split(yoke_cells *cells, const char *line, char separator);
// For a header split at blanks: makes one cell of "time" and "(s)" again.
void yoke_cells_attach_units(yoke_cells *cells);

#endif
