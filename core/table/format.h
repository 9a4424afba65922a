// An open table, and what each kind of file does for it.
#ifndef YOKE_TABLE_FORMAT_H
#define YOKE_TABLE_FORMAT_H

#include "base/arena.h"
#include "base/session.h"

#include <limits.h>

enum { YOKE_PLACE_BYTES = PATH_MAX + 256 };

// The members do what their namesakes in <yoke/table.h> do, with arguments already checked.
typedef struct yoke_table_format {
  yoke_status (*open)(yoke_table *table);
  void (*close)(yoke_table *table); // also after a failed `open`
  yoke_status (*find)(yoke_table *table, const char *name, const yoke_column **column);
  yoke_status (*read)(yoke_table *table, const yoke_column *column, int64_t first, int64_t rows,
                      yoke_type type, void *values);
  void (*locate)(yoke_table *table, const yoke_column *column, int64_t row); // fills `place`
} yoke_table_format;

struct yoke_table {
  const yoke_services *services;
  yoke_stage *stage;
  yoke_table *next; // of the stage
  yoke_error *error;
  yoke_arena arena;
  const char *path;
  char place[YOKE_PLACE_BYTES];

  // Set by the format's `open`.
  const yoke_table_format *format;
  void *contents;
  const char **names;
  int name_count;
  const char *remark;
};

extern const yoke_table_format yoke_text_format, yoke_datasets_format;

#endif
