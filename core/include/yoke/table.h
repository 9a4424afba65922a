// Users' data files, as named columns of numbers: text tables, and the datasets of HDF5 files.
// All calls are local, and their errors are YOKE_BAD_INPUT with the file and the place in it.
#ifndef YOKE_TABLE_H
#define YOKE_TABLE_H

#include <yoke/base.h>

typedef struct yoke_table yoke_table;

typedef struct yoke_column {
  const char *name, *unit; // the unit is NULL where the file has none
  int64_t rows;
  int64_t row_shape[2]; // as a buffer's; only datasets have rows of several numbers
  bool is_single;       // the file holds it in single precision or less
} yoke_column;

YOKE_API yoke_status yoke_table_open(yoke_stage *stage, const char *path, yoke_table **table);
// Frees a table and its columns before the stage ends.
YOKE_API void yoke_table_close(yoke_table *table);

// The header's names, or those of the numeric datasets at the file's root; NULL after the last.
YOKE_API const char *yoke_table_name(const yoke_table *table, int index);
// For a message about a name: which line was taken for the header. NULL for an HDF5 file.
YOKE_API const char *yoke_table_remark(const yoke_table *table);
// By name, in another letter case if that is unambiguous, or by a dataset's path.
// The message about an unknown name gives the nearest known one.
YOKE_API yoke_status yoke_table_find(yoke_table *table, const char *name,
                                     const yoke_column **column);

// Converts rows to `type`, YOKE_FLOAT or YOKE_DOUBLE. A cell of a text table that is no finite
// number is an error only if it is read; a dataset's values come as they are.
YOKE_API yoke_status yoke_table_read(yoke_table *table, const yoke_column *column, int64_t first,
                                     int64_t rows, yoke_type type, void *values);
// To start a message with: "points.csv:12: column 3 (dy)". It holds until the next such call.
YOKE_API const char *yoke_table_place(yoke_table *table, const yoke_column *column, int64_t row);

// For the metadata of HDF5 files: the first value of a dataset of any shape, or of its attribute if
// one is named, as text of at most `size` bytes. Empty where there is no such text or number.
YOKE_API void yoke_table_peek(yoke_table *table, const char *path, const char *attribute,
                              char *text, size_t size);

#endif
