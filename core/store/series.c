#include "store/series.h"

enum { MAX_AXES = 4, SMALLEST_CHUNK = 4 << 10, LARGEST_CHUNK = 1 << 20 };

static int64_t divide_up(int64_t count, int64_t parts) { return (count + parts - 1) / parts; }

// Returns the number of axes. `frames` is left out where the series has none.
static int set_axes(const yoke_series_shape *shape, int64_t frames, int64_t rows,
                    hsize_t axes[MAX_AXES]) {
  int count = 0;
  if (shape->frame_rows) axes[count++] = frames;
  axes[count++] = rows;
  for (int k = 0; k < 2 && shape->row_shape[k]; k++) axes[count++] = shape->row_shape[k];
  return count;
}

static int set_extent(const yoke_series_shape *shape, int64_t rows, hsize_t axes[MAX_AXES]) {
  if (!shape->frame_rows) return set_axes(shape, 0, rows, axes);
  return set_axes(shape, divide_up(rows, shape->frame_rows), shape->frame_rows, axes);
}

// A large block is cut into equal chunks, and small frames share one.
static uint64_t choose_chunk(const yoke_series_shape *shape, hsize_t axes[MAX_AXES]) {
  const int64_t row_bytes = (int64_t)shape->row_bytes, block_bytes = shape->block_rows * row_bytes;
  const int64_t rows = divide_up(shape->block_rows, divide_up(block_bytes, LARGEST_CHUNK));
  const int64_t frames = shape->frame_rows ? divide_up(SMALLEST_CHUNK, block_bytes) : 1;
  set_axes(shape, frames, rows, axes);
  return frames * rows * row_bytes;
}

void yoke_series_create(yoke_archive *archive, yoke_series *series, const char *path) {
  hsize_t extent[MAX_AXES], limit[MAX_AXES], chunk[MAX_AXES];
  const int axes = set_extent(&series->shape, 0, extent);
  memcpy(limit, extent, axes * sizeof *limit);
  limit[0] = H5S_UNLIMITED;
  series->chunk_bytes = choose_chunk(&series->shape, chunk);

  const hid_t space = H5Screate_simple(axes, extent, limit);
  const hid_t links = yoke_archive_link_properties();
  const hid_t layout = H5Pcreate(H5P_DATASET_CREATE);
  H5Pset_chunk(layout, axes, chunk);
  H5Pset_fill_time(layout, H5D_FILL_TIME_NEVER);
  series->dataset = H5Dcreate2(archive->file, path, yoke_archive_number_type(series->shape.type),
                               space, links, layout, H5P_DEFAULT);
  H5Pclose(layout);
  H5Pclose(links);
  H5Sclose(space);
}

// Writes as many of the rows as make one rectangle: whole frames, or a part of one.
static int64_t write_slab(yoke_series *series, const void *rows, int64_t count) {
  const int64_t frame_rows = series->shape.frame_rows;
  hsize_t start[MAX_AXES] = {series->rows}, size[MAX_AXES];
  int64_t frames = 1, width = count;
  if (frame_rows) {
    const int64_t offset = series->rows % frame_rows;
    start[0] = series->rows / frame_rows;
    start[1] = offset;
    if (offset == 0 && count >= frame_rows) frames = count / frame_rows;
    if (width > frame_rows - offset) width = frame_rows - offset;
  }
  const hid_t source = H5Screate_simple(set_axes(&series->shape, frames, width, size), size, NULL);
  const hid_t target = H5Dget_space(series->dataset);
  H5Sselect_hyperslab(target, H5S_SELECT_SET, start, NULL, size, NULL);
  H5Dwrite(series->dataset, yoke_archive_number_type(series->shape.type), source, target,
           H5P_DEFAULT, rows);
  H5Sclose(target);
  H5Sclose(source);
  return frames * width;
}

static void resize(yoke_series *series, int64_t rows) {
  hsize_t extent[MAX_AXES];
  set_extent(&series->shape, rows, extent);
  H5Dset_extent(series->dataset, extent);
}

static void write_rows(yoke_archive *archive, yoke_series *series, const char *rows,
                       int64_t count) {
  const size_t row_bytes = series->shape.row_bytes;
  if (!count || !yoke_archive_reserve(archive, count * row_bytes + series->chunk_bytes)) return;
  const int64_t first = series->rows, end = first + count;
  resize(series, end);
  while (series->rows < end && !archive->failed)
    series->rows +=
        write_slab(series, rows + (series->rows - first) * row_bytes, end - series->rows);
}

void yoke_series_drain(yoke_archive *archive, yoke_series *series) {
  write_rows(archive, series, series->held, series->held_rows);
  series->held_rows = 0;
}

void yoke_series_append(yoke_archive *archive, yoke_series *series, const void *rows,
                        int64_t count) {
  const size_t row_bytes = series->shape.row_bytes;
  if ((series->held_rows + count) * row_bytes > sizeof series->held)
    yoke_series_drain(archive, series);
  if (count * row_bytes > sizeof series->held) {
    write_rows(archive, series, rows, count);
    return;
  }
  memcpy(series->held + series->held_rows * row_bytes, rows, count * row_bytes);
  series->held_rows += count;
}

void yoke_series_revert(yoke_series *series) {
  if (series->dataset > 0) resize(series, series->flushed_rows);
}
