// A fix's outputs in the job's HDF5 file: a group with `step`, `time` and a dataset for each
// column.
#ifndef MD_AVERAGE_ARCHIVE_H
#define MD_AVERAGE_ARCHIVE_H

#include "average.h"

enum { COLUMN_NAME_BYTES = 272 };

typedef struct column {
  char name[COLUMN_NAME_BYTES], unit[96];
  const char *style; // of the compute or fix that is averaged; may be NULL
  yoke_dataset *dataset;
} column;

// An output is a table, and after its columns come those that are a single number.
typedef struct archive {
  column *columns;
  int width, singles;
  int signal;    // the column to plot
  bool has_axis; // against the table's first column, and not the number of the row

  int64_t rows; // in the group in hand; another number starts a new one
  yoke_dataset *steps, *times;
  double *scratch;
} archive;

yoke_status archive_create(md_instance *self, archive *store, int64_t width, int singles);
// A NULL unit is "1".
void archive_label(archive *store, int index, const char *name, const char *unit);
// Collective. Stores an output of the step in hand.
yoke_status archive_add(md_instance *self, archive *store, const double *table, int64_t rows,
                        const double *singles);
// Collective. Restoring opens the group in hand again.
yoke_status archive_keep(md_instance *self, archive *store, yoke_checkpoint *checkpoint);
void archive_free(archive *store);

// For a fix with a layout of its own. All are collective.
// Starts a group, whose name goes to `group`, with `step`, `time` and the names of the `columns`.
yoke_status archive_open_group(md_instance *self, archive *store, char group[MD_STORE_PATH_BYTES]);
// Makes the dataset `spec->path` within it.
yoke_status archive_make_dataset(md_instance *self, const char *group,
                                 const yoke_dataset_spec *spec, yoke_dataset **dataset);
yoke_status archive_add_step(md_instance *self, const archive *store);

#endif
