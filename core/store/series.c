#include "store/series.h"

#include <errno.h>

enum { SMALLEST_CHUNK = 4 << 10, SMALLEST_COMPRESSED_CHUNK = 8 << 10, LARGEST_CHUNK = 1 << 20 };
enum { DEFLATE_LEVEL = 1 }; // higher ones gain little on shuffled numbers

static int64_t divide_up(int64_t count, int64_t parts) { return (count + parts - 1) / parts; }

static int64_t least(int64_t a, int64_t b) { return a < b ? a : b; }

// Rows that are whole frames, or a part of one, as a size. Returns the number of axes.
static int set_axes(const yoke_series_shape *shape, int64_t rows, hsize_t axes[]) {
  int count = 0;
  if (shape->frame_rows) axes[count++] = divide_up(rows, shape->frame_rows);
  axes[count++] = shape->frame_rows ? least(rows, shape->frame_rows) : rows;
  for (int k = 0; k < 2 && shape->row_shape[k]; k++) axes[count++] = shape->row_shape[k];
  return count;
}

static int set_extent(const yoke_series_shape *shape, int64_t rows, hsize_t axes[]) {
  const int count = set_axes(shape, rows, axes);
  if (shape->frame_rows) axes[1] = shape->frame_rows;
  return count;
}

// A large block is cut into equal chunks, and small frames share one.
static int64_t chunk_rows(const yoke_series_shape *shape) {
  const int64_t block_bytes = shape->block_rows * shape->row_bytes;
  const int64_t frames = shape->frame_rows ? divide_up(SMALLEST_CHUNK, block_bytes) : 1;
  return frames * divide_up(shape->block_rows, divide_up(block_bytes, LARGEST_CHUNK));
}

// The first row after the chunk that holds `row`.
static int64_t chunk_end(const yoke_series_shape *shape, int64_t row) {
  const int64_t rows = chunk_rows(shape);
  if (shape->frame_rows <= rows) return row - row % rows + rows;
  const int64_t offset = row % shape->frame_rows;
  return row - offset + least(offset - offset % rows + rows, shape->frame_rows);
}

static bool is_compressed(const yoke_series_shape *shape) {
  return shape->flags & YOKE_SERIES_COMPRESSED &&
         chunk_rows(shape) * shape->row_bytes >= SMALLEST_COMPRESSED_CHUNK;
}

bool yoke_series_needs_whole_chunks(const yoke_series_shape *shape) {
  return is_compressed(shape) && !shape->frame_rows && !(shape->flags & YOKE_SERIES_WHOLE);
}

static hid_t choose_layout(const yoke_series_shape *shape) {
  hsize_t chunk[YOKE_SERIES_MAX_AXES];
  const hid_t layout = H5Pcreate(H5P_DATASET_CREATE);
  H5Pset_chunk(layout, set_axes(shape, chunk_rows(shape), chunk), chunk);
  // What a filter reads of a chunk that is not full must be defined.
  if (!is_compressed(shape) && !(shape->flags & YOKE_SERIES_CHECKED))
    H5Pset_fill_time(layout, H5D_FILL_TIME_NEVER);
  if (shape->flags & YOKE_SERIES_COLLECTIVE) H5Pset_alloc_time(layout, H5D_ALLOC_TIME_EARLY);
  if (is_compressed(shape) && H5Pset_shuffle(layout) >= 0) H5Pset_deflate(layout, DEFLATE_LEVEL);
  if (shape->flags & YOKE_SERIES_CHECKED) H5Pset_fletcher32(layout);
  return layout;
}

// In place, so that there is no moment without the attribute.
void yoke_series_mark(hid_t dataset, const yoke_series_shape *shape, int64_t rows) {
  const int64_t length = shape->frame_rows ? rows / shape->frame_rows : rows;
  const hid_t scalar = H5Screate(H5S_SCALAR);
  const hid_t attribute =
      H5Aexists(dataset, "committed") > 0
          ? H5Aopen(dataset, "committed", H5P_DEFAULT)
          : H5Acreate2(dataset, "committed", H5T_NATIVE_INT64, scalar, H5P_DEFAULT, H5P_DEFAULT);
  H5Awrite(attribute, H5T_NATIVE_INT64, &length);
  H5Aclose(attribute);
  H5Sclose(scalar);
}

static void create(yoke_archive *archive, yoke_series *series) {
  const yoke_series_shape *shape = &series->shape;
  hsize_t extent[YOKE_SERIES_MAX_AXES], limit[YOKE_SERIES_MAX_AXES];
  const int axes = set_extent(shape, 0, extent);
  memcpy(limit, extent, axes * sizeof *limit);
  limit[0] = H5S_UNLIMITED;
  const hid_t space = H5Screate_simple(axes, extent, limit);
  const hid_t links = yoke_archive_link_properties(), layout = choose_layout(shape);
  series->dataset = H5Dcreate2(archive->file, series->path, yoke_archive_number_type(shape->type),
                               space, links, layout, H5P_DEFAULT);
  H5Pclose(layout);
  H5Pclose(links);
  H5Sclose(space);
  if (!(shape->flags & YOKE_SERIES_CHECKED)) yoke_series_mark(series->dataset, shape, 0);
}

void yoke_series_open(yoke_archive *archive, yoke_series *series) {
  if (!series->dataset)
    create(archive, series);
  else if (H5Iis_valid(series->dataset) <= 0)
    series->dataset = H5Dopen2(archive->file, series->path, H5P_DEFAULT);
}

void yoke_series_find(yoke_archive *archive, yoke_series *series) {
  series->dataset = H5Dopen2(archive->file, series->path, H5P_DEFAULT);
  hsize_t size[H5S_MAX_RANK] = {0};
  const hid_t space = H5Dget_space(series->dataset);
  H5Sget_simple_extent_dims(space, size, NULL);
  H5Sclose(space);
  series->extent = (int64_t)size[0] * (series->shape.frame_rows ? series->shape.frame_rows : 1);
}

void yoke_series_close(yoke_series *series) {
  if (series->dataset > 0 && H5Iis_valid(series->dataset) > 0) H5Dclose(series->dataset);
  free(series->held);
  *series = (yoke_series){.shape = series->shape, .path = series->path};
}

hid_t yoke_series_space(const yoke_series_shape *shape, int64_t extent, int64_t first,
                        int64_t count) {
  hsize_t size[YOKE_SERIES_MAX_AXES], start[YOKE_SERIES_MAX_AXES] = {first};
  const hid_t space = H5Screate_simple(set_extent(shape, extent, size), size, NULL);
  if (shape->frame_rows) {
    start[0] = first / shape->frame_rows;
    start[1] = first % shape->frame_rows;
  }
  set_axes(shape, count, size);
  if (count)
    H5Sselect_hyperslab(space, H5S_SELECT_SET, start, NULL, size, NULL);
  else
    H5Sselect_none(space);
  return space;
}

// With the same shape as in the file, HDF5 copies whole runs instead of single elements.
static hid_t memory_space(const yoke_series_shape *shape, int64_t count) {
  hsize_t size[YOKE_SERIES_MAX_AXES];
  return H5Screate_simple(set_axes(shape, count, size), size, NULL);
}

void yoke_series_write(const yoke_series *series, int64_t first, int64_t count, const void *rows,
                       hid_t transfer) {
  const yoke_series_shape *shape = &series->shape;
  const hid_t source = memory_space(shape, count);
  const hid_t target = yoke_series_space(shape, series->extent, first, count);
  H5Dwrite(series->dataset, yoke_archive_number_type(shape->type), source, target, transfer, rows);
  H5Sclose(target);
  H5Sclose(source);
}

// How many of the rows make one rectangle.
static int64_t slab_rows(const yoke_series_shape *shape, int64_t first, int64_t count) {
  const int64_t frame_rows = shape->frame_rows;
  if (!frame_rows) return count;
  if (first % frame_rows == 0 && count >= frame_rows) return count - count % frame_rows;
  return least(count, frame_rows - first % frame_rows);
}

void yoke_series_read(const yoke_series *series, int64_t first, int64_t count, void *rows) {
  const yoke_series_shape *shape = &series->shape;
  for (int64_t done = 0, slab; done < count; done += slab) {
    slab = slab_rows(shape, first + done, count - done);
    const hid_t source = yoke_series_space(shape, series->extent, first + done, slab);
    const hid_t target = memory_space(shape, slab);
    H5Dread(series->dataset, yoke_archive_number_type(shape->type), target, source, H5P_DEFAULT,
            (char *)rows + done * shape->row_bytes);
    H5Sclose(target);
    H5Sclose(source);
  }
}

void yoke_series_resize(yoke_series *series, int64_t rows) {
  hsize_t extent[YOKE_SERIES_MAX_AXES];
  set_extent(&series->shape, rows, extent);
  H5Dset_extent(series->dataset, extent);
  series->extent = rows;
}

// A collective series takes the space of a whole frame with its first row. The last term is for the
// index of the chunks, and for those that compression makes longer.
bool yoke_series_reserve(yoke_archive *archive, const yoke_series *series, int64_t count) {
  const yoke_series_shape *shape = &series->shape;
  if (shape->flags & YOKE_SERIES_COLLECTIVE && shape->frame_rows > count &&
      series->rows % shape->frame_rows == 0)
    count = shape->frame_rows;
  const int64_t bytes = (count + chunk_rows(shape)) * shape->row_bytes;
  return yoke_archive_reserve(archive, bytes + bytes / 32);
}

static void write_rows(yoke_archive *archive, yoke_series *series, const char *rows,
                       int64_t count) {
  if (!count || !yoke_series_reserve(archive, series, count)) return;
  yoke_series_open(archive, series);
  yoke_series_resize(series, series->rows + count);
  while (series->rows < series->extent && !archive->failed) {
    const int64_t slab = slab_rows(&series->shape, series->rows, series->extent - series->rows);
    yoke_series_write(series, series->rows, slab, rows, H5P_DEFAULT);
    series->rows += slab;
    rows += slab * series->shape.row_bytes;
  }
}

void yoke_series_drain(yoke_archive *archive, yoke_series *series) {
  write_rows(archive, series, series->held, series->held_rows);
  series->held_rows = 0;
  if (!(series->shape.flags & YOKE_SERIES_WHOLE)) return;
  free(series->held);
  series->held = NULL;
}

static void hold(yoke_archive *archive, yoke_series *series, const char *rows, int64_t count) {
  const yoke_series_shape *shape = &series->shape;
  if (!count) return;
  if (!series->held) series->held = malloc(chunk_rows(shape) * shape->row_bytes);
  if (!series->held) {
    yoke_archive_fail(archive, ENOMEM);
    return;
  }
  memcpy(series->held + series->held_rows * shape->row_bytes, rows, count * shape->row_bytes);
  series->held_rows += count;
  if (series->rows + series->held_rows == chunk_end(shape, series->rows))
    yoke_series_drain(archive, series);
}

void yoke_series_append(yoke_archive *archive, yoke_series *series, const void *rows,
                        int64_t count) {
  const yoke_series_shape *shape = &series->shape;
  const char *next = rows;
  if (series->held_rows) {
    const int64_t room = chunk_end(shape, series->rows) - series->rows - series->held_rows;
    const int64_t topping = least(count, room);
    hold(archive, series, next, topping);
    next += topping * shape->row_bytes;
    count -= topping;
  }
  int64_t direct = 0;
  while (chunk_end(shape, series->rows + direct) <= series->rows + count)
    direct = chunk_end(shape, series->rows + direct) - series->rows;
  write_rows(archive, series, next, direct);
  if (!archive->failed) hold(archive, series, next + direct * shape->row_bytes, count - direct);
}

bool yoke_series_commit(yoke_archive *archive, yoke_series *series) {
  if (series->rows == series->committed_rows) return false;
  yoke_series_open(archive, series);
  yoke_series_mark(series->dataset, &series->shape, series->rows);
  series->committed_rows = series->rows;
  return true;
}

void yoke_series_revert(yoke_archive *archive, yoke_series *series) {
  if (series->extent == series->committed_rows) return;
  yoke_series_open(archive, series);
  yoke_series_resize(series, series->committed_rows);
}
