// The data that formulas can name: the columns of `data`, and whatever `columns` gives a name to.
#ifndef FIT_JOB_COLUMNS_H
#define FIT_JOB_COLUMNS_H

#include "job/options.h"

// A column of a file, or else another stage's buffer, whose length is known only when fit runs.
typedef struct fit_column {
  const char *name;   // in formulas
  const char *source; // in messages: "points.csv: U (mV)" or "msd/time"
  const char *unit;   // may be NULL
  int64_t row_shape[2];
  yoke_table *table;
  const yoke_column *column;
  yoke_buffer *buffer;
} fit_column;

typedef struct fit_columns {
  yoke_stage *stage;
  const char *path; // of `table`; both are NULL without `data`
  yoke_table *table;
  int alias_count;
  fit_column *aliases;
} fit_columns;

// The stage's `data` and `columns`.
yoke_status fit_columns_read(yoke_stage *stage, fit_columns *columns);
// Gives `columns`, whose table is open, the names of two maps; the first overrides the second, and
// either may be NULL.
yoke_status fit_columns_name(fit_columns *columns, const yoke_value *own, const yoke_value *common);

// By a name from `columns`, or as yoke_table_find does. YOKE_BAD_INPUT where there is none.
yoke_status fit_columns_find(const fit_columns *columns, fit_text name, const fit_column **column);

// The `variables` of a yoke_translation_spec for `formula`: the columns whose names no parameter or
// definition has taken, also as the formula or a definition spells them if the table accepts that.
yoke_status fit_columns_variables(const fit_columns *columns, const fit_options *options,
                                  const char *formula, const char *const **variables);
// Passes on the status of a formula's translation. To the message about an unknown name it adds
// which line the table took for its header.
yoke_status fit_columns_explain(const fit_columns *columns, yoke_status status);

#endif
