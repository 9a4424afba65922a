// A table of the report: named rows with, in each column, a value for every rank.
// Names are paths, as in "total/md/run". A rank that lacks a row has zeros in it.
#ifndef YOKE_REPORT_SHEET_H
#define YOKE_REPORT_SHEET_H

#include "store/reader.h"
#include "timing/timers.h"

typedef struct yoke_sheet_column {
  const char *path, *unit; // of its dataset below /timing
} yoke_sheet_column;

typedef struct yoke_sheet_layout {
  const char *names_path;
  const yoke_sheet_column *columns;
  int column_count;
} yoke_sheet_layout;

enum { YOKE_ROW_NAME_BYTES = 512, YOKE_SHEET_COLUMNS = 16 };

// One rank's values for one row.
typedef struct yoke_sheet_entry {
  char name[YOKE_ROW_NAME_BYTES];
  int rank;
  double values[YOKE_SHEET_COLUMNS];
} yoke_sheet_entry;

typedef struct yoke_sheet_row {
  char name[YOKE_ROW_NAME_BYTES];
  struct yoke_sheet_row *next; // a row's descendants follow it directly
  double values[];             // [column][rank]
} yoke_sheet_row;

// Starts with no ranks and no rows. Free it also after a failure.
typedef struct yoke_sheet {
  const yoke_sheet_layout *layout;
  yoke_error *error;
  int ranks, row_count;
  yoke_sheet_row *first;
} yoke_sheet;

// Collective. Only the first rank's sheet gets rows. Parents must come before their children.
yoke_status yoke_sheet_gather(yoke_sheet *sheet, yoke_comm *comm, const yoke_sheet_entry *entries,
                              int count);
// Collective. `timing` stands for the group /timing.
yoke_status yoke_sheet_store(const yoke_sheet *sheet, yoke_stage *timing);
yoke_status yoke_sheet_load(yoke_sheet *sheet, yoke_reader *reader, const char *file);
void yoke_sheet_free(yoke_sheet *sheet);

// Over the ranks.
typedef struct yoke_spread {
  double least, mean, most;
} yoke_spread;

// Of one row or, for NULL, of the sum of all rows.
yoke_spread yoke_sheet_spread(const yoke_sheet *sheet, const yoke_sheet_row *row, int column);

#endif
