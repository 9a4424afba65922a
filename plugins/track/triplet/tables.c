#include "triplet/tables.h"

#include "track/triplet_shared.h"

#include <math.h>

yoke_status triplet_buffer_create(yoke_stage *stage, const char *name, size_t row_bytes,
                                  int64_t rows, yoke_buffer **buffer) {
  return yoke_buffer_create(stage,
                            YOKE_SPEC(yoke_buffer_spec, .name = name, .type = YOKE_BYTE,
                                      .row_shape = {(int64_t)row_bytes}, .rows = rows),
                            buffer);
}

static yoke_status list_wires(yoke_stage *stage, const straw_geometry *geometry,
                              yoke_buffer **buffer) {
  const int32_t count = geometry->detector.tube_count;
  YOKE_TRY(triplet_buffer_create(stage, "triplet_wires", sizeof(triplet_point), count, buffer));
  triplet_point *wires = yoke_buffer_host(*buffer, YOKE_WRITE);
  if (!wires) return YOKE_FAILED;
  for (int32_t k = 0; k < count; k++) {
    const straw_tube *tube = &geometry->tubes[k];
    wires[k] = tube->is_stereo ? (triplet_point){NAN, NAN} : (triplet_point){tube->x, tube->y};
  }
  return YOKE_OK;
}

// The rows of a sector face the same way, so all their wires lie within a right angle of the
// normal.
static triplet_panel outline(const straw_geometry *geometry, int32_t first, int32_t end) {
  const straw_sector_row *rows = geometry->sector_rows;
  const double facing = atan2f(rows[first].normal_y, rows[first].normal_x), margin = 1e-3;
  double from = M_PI, to = -M_PI;
  float inner = INFINITY, outer = 0;
  for (int32_t k = first; k < end; k += geometry->detector.sector_count)
    for (int32_t at = rows[k].first; at < rows[k].first + rows[k].count; at++) {
      const straw_tube *tube = &geometry->tubes[at];
      const double azimuth = remainder(atan2f(tube->y, tube->x) - facing, 2 * M_PI);
      from = fmin(from, azimuth - margin);
      to = fmax(to, azimuth + margin);
      inner = fminf(inner, hypotf(tube->x, tube->y));
      outer = fmaxf(outer, hypotf(tube->x, tube->y));
    }
  return (triplet_panel){.from_x = (float)cos(facing + from),
                         .from_y = (float)sin(facing + from),
                         .to_x = (float)cos(facing + to),
                         .to_y = (float)sin(facing + to),
                         .inner_radius = inner,
                         .outer_radius = outer,
                         .first = first,
                         .end = end};
}

static bool has_axial_tubes(const straw_geometry *geometry, int32_t sector_row) {
  const straw_sector_row *row = &geometry->sector_rows[sector_row];
  return row->count && !geometry->tubes[row->first].is_stereo;
}

static yoke_status list_panels(yoke_stage *stage, const straw_geometry *geometry,
                               yoke_buffer **buffer) {
  const int32_t step = geometry->detector.sector_count, all = geometry->detector.row_count * step;
  YOKE_TRY(triplet_buffer_create(stage, "triplet_panels", sizeof(triplet_panel), all, buffer));
  triplet_panel *panels = yoke_buffer_host(*buffer, YOKE_WRITE);
  if (!panels) return YOKE_FAILED;
  int32_t count = 0;
  for (int32_t first = 0; first < all; first++) {
    if (first >= step && has_axial_tubes(geometry, first - step)) continue;
    int32_t end = first;
    while (end < all && has_axial_tubes(geometry, end)) end += step;
    if (end > first) panels[count++] = outline(geometry, first, end);
  }
  return yoke_buffer_resize(*buffer, count);
}

yoke_status triplet_tables_create(yoke_stage *stage, const straw_geometry *geometry,
                                  triplet_tables *tables) {
  YOKE_TRY(list_wires(stage, geometry, &tables->wires));
  return list_panels(stage, geometry, &tables->panels);
}
