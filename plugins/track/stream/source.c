#include "stream/source.h"

#include "stream/scratch.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { IDS_AT_ONCE = 8192, LATEST_SINGLE_TIME = 1 << 24 };

yoke_status track_rows_create(yoke_stage *stage, track_rows *rows) {
  YOKE_TRY(track_scratch(stage, "input tubes", 0, &rows->tube));
  return yoke_buffer_create(
      stage, YOKE_SPEC(yoke_buffer_spec, .name = "input times", .type = YOKE_DOUBLE), &rows->time);
}

yoke_status track_rows_reset(const track_rows *rows, int64_t count) {
  YOKE_TRY(yoke_buffer_reset(rows->time, count));
  return rows->tube ? yoke_buffer_reset(rows->tube, count) : YOKE_OK;
}

// `folder` is a stage, a group of an HDF5 file, or NULL.
static yoke_status choose_names(track_source *source, const char *folder) {
  const char *time = "time", *tube = "tube_id";
  const yoke_value *columns = yoke_stage_option(source->stage, "columns");
  for (int k = 0; columns && k < yoke_value_count(columns); k++) {
    const char *key = yoke_value_key(columns, k);
    const char *name = yoke_value_text(yoke_value_item(columns, k));
    const bool is_time = strcmp(key, "time") == 0;
    if (!name || (!is_time && strcmp(key, "tube_id") != 0))
      return yoke_stage_fail(
          source->stage, YOKE_BAD_INPUT,
          "%s: columns gives other names for tube_id and time, as in {time: stamp}",
          yoke_value_origin(columns));
    *(is_time ? &time : &tube) = name;
  }
  const char *start = folder ? folder : "", *slash = folder ? "/" : "";
  snprintf(source->time_name, sizeof source->time_name, "%s%s%s", start, slash, time);
  snprintf(source->tube_name, sizeof source->tube_name, "%s%s%s", start, slash, tube);
  return YOKE_OK;
}

static yoke_status check_unit(const track_source *source, const char *where, const char *unit) {
  static const char *const spellings[] = {"ns", "nsec", "nanosecond", "nanoseconds", "1"};
  for (int k = 0; k < YOKE_COUNT(spellings); k++)
    if (!unit || strcmp(unit, spellings[k]) == 0) return YOKE_OK;
  return yoke_stage_fail(source->stage, YOKE_BAD_INPUT, "%s: %s is in %s; convert it to ns", where,
                         source->time_name, unit);
}

// The times are in order, so the first or the last is the farthest from zero.
static yoke_status check_precision(track_source *source) {
  const yoke_column *column = source->time_column;
  if (!column->is_single || !column->rows) return YOKE_OK;
  const int64_t ends[] = {0, column->rows - 1};
  for (int k = 0; k < YOKE_COUNT(ends); k++) {
    double time = 0;
    YOKE_TRY(yoke_table_read(source->table, column, ends[k], 1, YOKE_DOUBLE, &time));
    if (isfinite(time) && fabs(time) > LATEST_SINGLE_TIME)
      return yoke_stage_fail(source->stage, YOKE_BAD_INPUT,
                             "%s: at %g ns, single precision has lost the nanoseconds; write the "
                             "times anew as doubles or 64-bit integers",
                             track_source_place(source, ends[k], false), time);
  }
  return YOKE_OK;
}

static yoke_status open_table(track_source *source, const char *path) {
  source->is_replicated = true;
  YOKE_TRY(yoke_table_open(source->stage, path, &source->table));
  YOKE_TRY(yoke_table_find(source->table, source->tube_name, &source->tube_column));
  YOKE_TRY(yoke_table_find(source->table, source->time_name, &source->time_column));
  const yoke_column *time = source->time_column, *tube = source->tube_column;
  if (time->rows != tube->rows || time->row_shape[0] > 1 || time->row_shape[1] > 1 ||
      tube->row_shape[0] > 1 || tube->row_shape[1] > 1)
    return yoke_stage_fail(source->stage, YOKE_BAD_INPUT,
                           "%s: %s and %s must be equally long, with one number for each hit", path,
                           tube->name, time->name);
  YOKE_TRY(check_unit(source, path, time->unit));
  return check_precision(source);
}

static bool holds(const yoke_buffer *buffer, yoke_type type) {
  return yoke_buffer_describe(buffer)->type == type &&
         yoke_buffer_row_bytes(buffer) == yoke_type_size(type);
}

static yoke_status find_buffers(track_source *source) {
  yoke_stage *stage = source->stage;
  YOKE_TRY(yoke_buffer_find(stage, source->tube_name, &source->buffers.tube));
  YOKE_TRY(yoke_buffer_find(stage, source->time_name, &source->buffers.time));
  const yoke_buffer_spec *time = yoke_buffer_describe(source->buffers.time);
  if (!holds(source->buffers.time, YOKE_DOUBLE) || !holds(source->buffers.tube, YOKE_INT32) ||
      time->replicated != yoke_buffer_describe(source->buffers.tube)->replicated)
    return yoke_stage_fail(stage, YOKE_BAD_INPUT,
                           "%s: %s must hold a 32-bit integer for each hit and %s a double, both "
                           "replicated or neither",
                           yoke_stage_name(stage), source->tube_name, source->time_name);
  source->is_replicated = time->replicated || yoke_comm_size(yoke_stage_comm(stage)) == 1;
  return check_unit(source, yoke_stage_name(stage), time->unit);
}

const char *track_source_stage(yoke_stage *stage) {
  if (yoke_stage_option(stage, "hits")) return NULL;
  const yoke_value *from = yoke_stage_option(stage, "from");
  return from ? yoke_value_text(from) : yoke_stage_parent_name(stage);
}

yoke_status track_source_open(yoke_stage *stage, const straw_geometry *geometry,
                              track_source *source) {
  *source = (track_source){.stage = stage, .geometry = geometry};
  const yoke_value *hits = yoke_stage_option(stage, "hits");
  const yoke_value *from = yoke_stage_option(stage, "from");
  const char *parent = yoke_stage_parent_name(stage);
  if (hits && parent)
    return yoke_stage_fail(stage, YOKE_BAD_INPUT,
                           "%s: under `each` the hits are the batches of %s; leave out `hits`, or "
                           "make %s a stage of its own",
                           yoke_value_origin(hits), parent, yoke_stage_name(stage));
  if (!hits && !from && !parent)
    return yoke_stage_fail(stage, YOKE_BAD_INPUT,
                           "%s has no hits: give a file as `hits` or an earlier stage as `from`, "
                           "or put it under `each` of a stage such as straw-sim",
                           yoke_stage_name(stage));
  const yoke_value *every = yoke_stage_option(stage, "every");
  if (every && yoke_value_integer(every) > 1)
    return yoke_stage_fail(stage, YOKE_BAD_INPUT, "%s: %s needs all batches; leave out `every`",
                           yoke_value_origin(every), yoke_stage_name(stage));
  YOKE_TRY(choose_names(source, from ? yoke_value_text(from) : parent));
  YOKE_TRY(track_rows_create(stage, &source->carried));
  return hits ? open_table(source, yoke_value_text(hits)) : find_buffers(source);
}

yoke_status track_source_count(track_source *source, int64_t *rows) {
  if (!source->table) return yoke_buffer_settle(source->buffers.time, rows);
  *rows = source->time_column->rows;
  return YOKE_OK;
}

yoke_side track_source_side(const track_source *source) {
  const int64_t rows = source->end - source->fresh;
  const bool is_on_host =
      source->table || yoke_buffer_is_valid(source->buffers.tube, YOKE_HOST, 0, rows);
  return is_on_host ? YOKE_HOST : YOKE_DEVICE;
}

static yoke_status read_ids(track_source *source, int64_t first, int64_t count, int32_t *ids) {
  double values[IDS_AT_ONCE];
  for (int64_t done = 0; done < count; done += IDS_AT_ONCE) {
    const int64_t piece = track_least(count - done, IDS_AT_ONCE);
    YOKE_TRY(yoke_table_read(source->table, source->tube_column, first + done, piece, YOKE_DOUBLE,
                             values));
    for (int64_t k = 0; k < piece; k++) {
      if (!(values[k] >= INT32_MIN && values[k] <= INT32_MAX && values[k] == (int32_t)values[k]))
        return track_source_refuse_tube(source, first + done + k, values[k]);
      ids[done + k] = (int32_t)values[k];
    }
  }
  return YOKE_OK;
}

// Rows from `first` on are to become those of `to` from `to_first` on.
typedef struct transport {
  const track_rows *to;
  int64_t to_first, first, count;
  yoke_side side;
  yoke_stream *stream;
} transport;

static yoke_status read_table(track_source *source, transport rows) {
  const track_rows *to = rows.to;
  double *times = yoke_buffer_host_rows(to->time, YOKE_WRITE, rows.to_first, rows.count);
  if (!times) return YOKE_FAILED;
  YOKE_TRY(yoke_table_read(source->table, source->time_column, rows.first, rows.count, YOKE_DOUBLE,
                           times));
  YOKE_TRY(yoke_buffer_prefetch(to->time, rows.side, rows.to_first, rows.count, rows.stream));
  if (!to->tube) return YOKE_OK;
  int32_t *ids = yoke_buffer_host_rows(to->tube, YOKE_WRITE, rows.to_first, rows.count);
  if (!ids) return YOKE_FAILED;
  YOKE_TRY(read_ids(source, rows.first, rows.count, ids));
  return yoke_buffer_prefetch(to->tube, rows.side, rows.to_first, rows.count, rows.stream);
}

// A transfer from host to host would go by way of the device.
static yoke_status copy_column(yoke_buffer *to, yoke_buffer *from, transport rows) {
  if (rows.side == YOKE_DEVICE || yoke_buffer_describe(from)->storage == YOKE_UPLOADED ||
      !yoke_buffer_is_valid(from, YOKE_HOST, rows.first, rows.count))
    return yoke_buffer_transfer(to, rows.side, rows.to_first, from, rows.first, rows.count,
                                rows.stream);
  const void *values = yoke_buffer_host_rows(from, YOKE_READ, rows.first, rows.count);
  void *copy = yoke_buffer_host_rows(to, YOKE_WRITE, rows.to_first, rows.count);
  if (!values || !copy) return YOKE_FAILED;
  memcpy(copy, values, rows.count * yoke_buffer_row_bytes(to));
  return YOKE_OK;
}

static yoke_status copy_buffers(const track_rows *from, transport rows) {
  YOKE_TRY(copy_column(rows.to->time, from->time, rows));
  return rows.to->tube ? copy_column(rows.to->tube, from->tube, rows) : YOKE_OK;
}

yoke_status track_source_copy(track_source *source, int64_t first, int64_t count,
                              const track_rows *to, yoke_side side, yoke_stream *stream) {
  YOKE_TRY(track_rows_reset(to, count));
  const int64_t old = track_greatest(track_least(source->fresh - first, count), 0);
  if (old)
    YOKE_TRY(copy_buffers(&source->carried,
                          (transport){to, 0, first - source->first, old, side, stream}));
  if (old == count) return YOKE_OK;
  const transport rest = {to, old, first + old - source->fresh, count - old, side, stream};
  return source->table ? read_table(source, rest) : copy_buffers(&source->buffers, rest);
}

const char *track_source_place(track_source *source, int64_t row, bool is_tube) {
  if (source->table)
    return yoke_table_place(source->table, is_tube ? source->tube_column : source->time_column,
                            row);
  snprintf(source->place, sizeof source->place, "%s[%" PRId64 "]",
           is_tube ? source->tube_name : source->time_name, row);
  return source->place;
}

yoke_status track_source_refuse_tube(track_source *source, int64_t row, double id) {
  const straw_detector *detector = &source->geometry->detector;
  return yoke_stage_fail(source->stage, YOKE_BAD_INPUT,
                         "%s: row %" PRId64 " has the unknown tube %.15g; the geometry has %d "
                         "tubes with ids from %d to %d, and the option `tubes` chooses it",
                         track_source_place(source, row, true), row, id, detector->tube_count,
                         detector->first_id, detector->first_id + (detector->id_count - 1));
}
