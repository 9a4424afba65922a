// The run's HDF5 file, open during `run` and `finish`. All calls are collective.
//
// Paths are relative to the stage's group; missing groups are made. Data is copied and written
// while the caller goes on, so a failed write is reported by a later commit, or when the job ends.
#ifndef YOKE_STORE_H
#define YOKE_STORE_H

#include <yoke/base.h>

// As the count of texts or of an attribute's values: one, stored without a dimension.
enum { YOKE_AS_SCALAR = -1 };

typedef struct yoke_dataset_spec {
  size_t struct_size;
  const char *path;
  yoke_type type;
  int64_t row_shape[2]; // as a buffer's
  const char *unit;     // the attribute `units`; NULL gives "1"
  bool replicated;      // rank 0's rows are stored; otherwise all ranks' rows, in rank order
  // If not zero, each append brings this many rows in all and makes one frame:
  // the shape is [frames, frame_rows, row...] instead of [rows, row...].
  int64_t frame_rows;
} yoke_dataset_spec;

// After a restart, a dataset that the checkpoint had is continued with the rows that it had then.
// Whatever else is stored again replaces what was there.
YOKE_API yoke_status yoke_dataset_create(yoke_stage *stage, const yoke_dataset_spec *spec,
                                         yoke_dataset **dataset);
// From host memory. A dataset lasts until the job's output is closed.
YOKE_API yoke_status yoke_dataset_append(yoke_dataset *dataset, const void *rows, int64_t count);

// yoke_dataset_create and one append, laid out for a dataset that will not grow.
YOKE_API yoke_status yoke_store_array(yoke_stage *stage, const yoke_dataset_spec *spec,
                                      const void *rows, int64_t count);
// A dataset of the first rank's texts.
YOKE_API yoke_status yoke_store_text_array(yoke_stage *stage, const char *path,
                                           const char *const *texts, int count);

// Stores a buffer's rows as a new dataset, with its type, shape and unit.
YOKE_API yoke_status yoke_store_buffer(yoke_stage *stage, const char *path, yoke_buffer *buffer);

// Attributes of a dataset or a group ("." is the stage's).
YOKE_API yoke_status yoke_attribute_numbers(yoke_stage *stage, const char *path, const char *name,
                                            yoke_type type, const void *values, int count);
YOKE_API yoke_status yoke_attribute_texts(yoke_stage *stage, const char *path, const char *name,
                                          const char *const *texts, int count);

static inline yoke_status yoke_attribute_text(yoke_stage *stage, const char *path, const char *name,
                                              const char *text) {
  return yoke_attribute_texts(stage, path, name, &text, YOKE_AS_SCALAR);
}

// A second name for `target`. For formats that prescribe names at the file's root, `path` may be
// "/NAME"; the first stage to ask gets it, unless a stage has that name.
YOKE_API yoke_status yoke_store_link(yoke_stage *stage, const char *path, const char *target);

// Marks a group as NeXus NXdata: its dataset `signal` is to be drawn against its dataset `axis`.
// NULL draws it against its indices, unless the group gets the attribute `axes` with a name for
// each dimension, as an image needs.
YOKE_API yoke_status yoke_store_plot(yoke_stage *stage, const char *group, const char *signal,
                                     const char *axis);

// Ends a frame, and reports a failure to write an earlier one. All that came before is flushed a
// moment later; frames in quick succession share a flush. If the disk fills, datasets are cut back
// to the last flush, so that the file holds whole frames.
YOKE_API yoke_status yoke_store_commit(yoke_stage *stage);

// Local, and from `create` on: whether `path` is or will be the run's file, its checkpoint or one
// of its segments. A plugin that writes a file of the user's naming must refuse those.
YOKE_API bool yoke_store_reserves(const yoke_stage *stage, const char *path);

// A dataset of a plugin's own file: a text, or else rows of numbers.
typedef struct yoke_file_entry {
  const char *path; // from the file's root; missing groups are made
  const char *text; // the first rank's
  yoke_type type;
  int width;        // of a row; 0: one number
  const char *unit; // NULL gives "1"
  const void *rows;
  int64_t count;
  bool partitioned; // all ranks' rows are stored, in rank order; otherwise the first rank's
} yoke_file_entry;

// Writes an HDF5 file apart from the run's, which <yoke/table.h> reads. It is on disk when the call
// returns. A file of that name is replaced in one step, and stays as it was after a failure.
YOKE_API yoke_status yoke_store_file(yoke_stage *stage, const char *path,
                                     const yoke_file_entry *entries, int count);

#endif
