#include "store/assemble.h"

#include "store/segments.h"

#include <errno.h>
#include <math.h>

enum { COPY_BYTES = 8 << 20, MAPPING_BYTES = 512 };

typedef struct assembly {
  const char *output;
  int64_t sealed;
  yoke_archive draft;
} assembly;

// From 0 to `piece_count`: the last is what has been committed since the last seal.
static yoke_piece piece_of(const assembly *self, const yoke_item *item, int64_t index) {
  if (index < item->piece_count) return item->pieces[index];
  return (yoke_piece){self->sealed + 1, item->series.committed_rows};
}

// In the names of a virtual dataset's sources, % starts a conversion.
static yoke_path escape(const char *name) {
  yoke_path escaped;
  char *end = escaped.text;
  for (; *name && end + 2 < escaped.text + sizeof escaped.text; name++) {
    if (*name == '%') *end++ = '%';
    *end++ = *name;
  }
  *end = 0;
  return escaped;
}

// HDF5 looks for the sources beside the view. For one that it cannot open it gives the fill value.
static hid_t map_pieces(const assembly *self, const yoke_item *item, int64_t rows) {
  const yoke_series_shape *shape = &item->series.shape;
  const char *slash = strrchr(self->output, '/'), *name = slash ? slash + 1 : self->output;
  const hid_t layout = H5Pcreate(H5P_DATASET_CREATE);
  H5Pset_layout(layout, H5D_VIRTUAL);
  if (shape->type == YOKE_FLOAT || shape->type == YOKE_DOUBLE)
    H5Pset_fill_value(layout, H5T_NATIVE_DOUBLE, &(double){NAN});
  for (int64_t k = 0, first = 0; first < rows; k++) {
    const yoke_piece piece = piece_of(self, item, k);
    const hid_t target = yoke_series_space(shape, rows, first, piece.rows);
    const hid_t source = yoke_series_space(shape, piece.rows, 0, piece.rows);
    H5Pset_virtual(layout, target, escape(yoke_segment_path(name, piece.segment).text).text,
                   escape(item->series.path).text, source);
    H5Sclose(source);
    H5Sclose(target);
    first += piece.rows;
  }
  return layout;
}

static void map_series(assembly *self, const yoke_item *item) {
  const yoke_series *series = &item->series;
  const size_t mapping_bytes = MAPPING_BYTES + strlen(self->output) + strlen(series->path);
  if (!yoke_archive_reserve(&self->draft, item->piece_count * mapping_bytes)) return;
  const int64_t rows = item->sealed_rows + series->committed_rows;
  const hid_t space = yoke_series_space(&series->shape, rows, 0, rows);
  const hid_t links = yoke_archive_link_properties(), layout = map_pieces(self, item, rows);
  const hid_t dataset =
      H5Dcreate2(self->draft.file, series->path, yoke_archive_number_type(series->shape.type),
                 space, links, layout, H5P_DEFAULT);
  yoke_series_mark(dataset, &series->shape, rows);
  H5Dclose(dataset);
  H5Pclose(layout);
  H5Pclose(links);
  H5Sclose(space);
}

static void copy_piece(assembly *self, yoke_series *target, yoke_piece piece) {
  const int64_t row_bytes = target->shape.row_bytes, most = COPY_BYTES / row_bytes + 1;
  char *rows = malloc((piece.rows < most ? piece.rows : most) * row_bytes);
  if (!rows) {
    yoke_archive_fail(&self->draft, ENOMEM);
    return;
  }
  yoke_archive segment = {0};
  yoke_series source = {.shape = target->shape, .path = target->path};
  yoke_archive_open(&segment, yoke_segment_path(self->output, piece.segment).text,
                    YOKE_ARCHIVE_READ);
  yoke_series_find(&segment, &source);
  if (source.extent < piece.rows) yoke_archive_refuse(&segment, "rows are missing");
  for (int64_t done = 0; done < piece.rows && !segment.failed && !self->draft.failed;
       done += most) {
    const int64_t count = piece.rows - done < most ? piece.rows - done : most;
    yoke_archive_watch(&segment);
    yoke_series_read(&source, done, count, rows);
    yoke_archive_watch(&self->draft);
    if (!segment.failed) yoke_series_append(&self->draft, target, rows, count);
  }
  yoke_archive_close(&segment);
  if (segment.failed) yoke_archive_explain(&segment, segment.path.text);
  yoke_archive_inherit(&self->draft, &segment);
  free(rows);
}

static void copy_series(assembly *self, const yoke_item *item) {
  yoke_series target = {.shape = item->series.shape, .path = item->series.path};
  target.shape.flags &= ~YOKE_SERIES_COLLECTIVE;
  yoke_series_open(&self->draft, &target);
  for (int64_t k = 0; k <= item->piece_count && !self->draft.failed; k++)
    if (piece_of(self, item, k).rows) copy_piece(self, &target, piece_of(self, item, k));
  yoke_series_drain(&self->draft, &target);
  yoke_series_commit(&self->draft, &target);
  yoke_series_close(&target);
}

static void write_items(assembly *self, const yoke_outline *outline,
                        void (*write_series)(assembly *, const yoke_item *)) {
  yoke_archive *draft = &self->draft;
  yoke_archive_create(draft, yoke_segments_draft(self->output).text);
  for (const yoke_item *item = outline->first;
       item && yoke_archive_reserve(draft, item->task->values.bytes); item = item->next) {
    if (item->task->kind == YOKE_TASK_SERIES)
      write_series(self, item);
    else
      yoke_item_write(draft, item);
    if (draft->failed) yoke_archive_explain(draft, item->task->path);
  }
}

void yoke_assemble_view(yoke_archive *outcome, const char *output, const yoke_outline *outline,
                        int64_t sealed) {
  assembly self = {.output = output, .sealed = sealed};
  write_items(&self, outline, map_series);
  if (!self.draft.failed)
    yoke_entry_attribute(&self.draft, "/", YOKE_VIEW_ATTRIBUTE,
                         &(yoke_values){YOKE_INT64, 0, &sealed, sizeof sealed});
  yoke_archive_publish(&self.draft, output);
  yoke_archive_inherit(outcome, &self.draft);
}

void yoke_assemble_whole(yoke_archive *outcome, const char *output, const yoke_outline *outline,
                         int64_t sealed) {
  assembly self = {.output = output, .sealed = sealed};
  write_items(&self, outline, copy_series);
  yoke_archive_publish(&self.draft, output);
  yoke_archive_inherit(outcome, &self.draft);
}
