// All that the output holds but the rows of its series, in the order in which it came. From this,
// the output's layout can be written again into any file.
#ifndef YOKE_STORE_OUTLINE_H
#define YOKE_STORE_OUTLINE_H

#include "store/task.h"

// The rows of a series that lie in one segment.
typedef struct yoke_piece {
  int64_t segment, rows;
} yoke_piece;

typedef struct yoke_item {
  yoke_task *task;
  bool is_sealed;    // a segment has it as it is now
  bool is_inherited; // from before a restart, and not stored again since
  // Of a series: what goes into the open file, and what lies before that.
  yoke_series series;
  yoke_piece *pieces;
  int64_t piece_count, sealed_rows;
  struct yoke_item *next;
} yoke_item;

typedef struct yoke_outline {
  yoke_item *first, *last;
  void *by_name; // a tree of <search.h>
} yoke_outline;

// Copies a task that makes an object, in the place of an earlier one that it replaces or continues.
// NULL if it changes nothing, or with the archive failed.
yoke_item *yoke_outline_add(yoke_archive *archive, yoke_outline *outline, const yoke_task *task);
void yoke_outline_clear(yoke_outline *outline);

// Writes an item that is no series.
void yoke_item_write(yoke_archive *archive, const yoke_item *item);
void yoke_item_add_piece(yoke_archive *archive, yoke_item *item, yoke_piece piece);

#endif
