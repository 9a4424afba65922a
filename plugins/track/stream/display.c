#include "stream/display.h"

#include "stream/scratch.h"

enum { DISPLAY_HITS = 8192 };

typedef float wire_ends[2][3];

static yoke_status store_wires(yoke_stage *stage, const straw_geometry *geometry, int32_t *ids,
                               wire_ends *wires) {
  const straw_detector *detector = &geometry->detector;
  for (int k = 0; k < detector->tube_count; k++) {
    const straw_tube *tube = &geometry->tubes[k];
    ids[k] = tube->id;
    for (int end = 0; end < 2; end++) {
      const float z = end ? tube->z_high : tube->z_low;
      wires[k][end][0] = tube->x + tube->slope_x * (z - detector->z_middle);
      wires[k][end][1] = tube->y + tube->slope_y * (z - detector->z_middle);
      wires[k][end][2] = z;
    }
  }
  YOKE_TRY(yoke_store_array(stage,
                            YOKE_SPEC(yoke_dataset_spec, .path = "display/tubes/tube_id",
                                      .type = YOKE_INT32, .replicated = true),
                            ids, detector->tube_count));
  return yoke_store_array(stage,
                          YOKE_SPEC(yoke_dataset_spec, .path = "display/tubes/wire",
                                    .type = YOKE_FLOAT, .row_shape = {2, 3}, .unit = "cm",
                                    .replicated = true),
                          wires, detector->tube_count);
}

static yoke_status store_tracker(yoke_stage *stage, const straw_geometry *geometry) {
  const straw_detector *detector = &geometry->detector;
  int32_t *ids = yoke_stage_allocate(stage, detector->tube_count, sizeof *ids);
  wire_ends *wires = yoke_stage_allocate(stage, detector->tube_count, sizeof *wires);
  yoke_status status =
      yoke_comm_agree(yoke_stage_comm(stage), ids && wires ? YOKE_OK : YOKE_FAILED);
  if (status == YOKE_OK && ids && wires) status = store_wires(stage, geometry, ids, wires);
  free(ids);
  free(wires);
  YOKE_TRY(status);
  const char *group = "display/tubes";
  const double field = yoke_option_real(stage, "field");
  YOKE_TRY(yoke_attribute_numbers(stage, group, "field", YOKE_DOUBLE, &field, YOKE_AS_SCALAR));
  YOKE_TRY(yoke_attribute_numbers(stage, group, "tube_radius", YOKE_FLOAT, &detector->tube_radius,
                                  YOKE_AS_SCALAR));
  return yoke_attribute_numbers(stage, group, "drift_curve", YOKE_FLOAT, detector->drift.terms,
                                STRAW_DRIFT_TERMS);
}

static yoke_status open_display(track_display *display, const track_source *source) {
  yoke_stage *stage = source->stage;
  YOKE_TRY(track_rows_create(stage, &display->rows));
  YOKE_TRY(store_tracker(stage, source->geometry));
  YOKE_TRY(yoke_dataset_create(
      stage, YOKE_SPEC(yoke_dataset_spec, .path = "display/tube_id", .type = YOKE_INT32),
      &display->tube));
  return yoke_dataset_create(
      stage,
      YOKE_SPEC(yoke_dataset_spec, .path = "display/time", .type = YOKE_DOUBLE, .unit = "ns"),
      &display->time);
}

static yoke_status fetch(const track_display *display, track_source *source, int64_t first,
                         int64_t count, const void **tubes, const void **times) {
  if (!count) return YOKE_OK;
  YOKE_TRY(track_source_copy(source, first, count, &display->rows, YOKE_HOST, NULL));
  *tubes = yoke_buffer_host(display->rows.tube, YOKE_READ);
  *times = yoke_buffer_host(display->rows.time, YOKE_READ);
  return *tubes && *times ? YOKE_OK : YOKE_FAILED;
}

yoke_status track_display_add(track_display *display, track_source *source, int64_t seen) {
  if (display->hits == DISPLAY_HITS) return YOKE_OK;
  if (!display->time) YOKE_TRY(open_display(display, source));
  yoke_comm *comm = yoke_stage_comm(source->stage);
  const bool has_rows = !source->is_replicated || yoke_comm_rank(comm) == 0;
  const int64_t first = track_greatest(source->fresh, display->hits);
  const int64_t end = has_rows ? track_least(source->end, DISPLAY_HITS) : 0;
  const int64_t count = track_greatest(end - first, 0);
  const void *tubes = NULL, *times = NULL;
  YOKE_TRY(yoke_comm_agree(comm, fetch(display, source, first, count, &tubes, &times)));
  display->hits = track_least(seen, DISPLAY_HITS);
  YOKE_TRY(yoke_dataset_append(display->tube, tubes, count));
  return yoke_dataset_append(display->time, times, count);
}
