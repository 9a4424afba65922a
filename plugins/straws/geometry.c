#include <math.h>
#include <string.h>

#include "survey.h"

yoke_status straw_share_table(yoke_stage *stage, const char *name, const void *rows, int64_t count,
                              size_t row_bytes, yoke_buffer **buffer) {
  const int64_t words = (int64_t)(row_bytes / sizeof(int32_t));
  YOKE_TRY(yoke_buffer_create(stage,
                              YOKE_SPEC(yoke_buffer_spec, .name = name, .type = YOKE_INT32,
                                        .row_shape = {words > 1 ? words : 0}, .replicated = true,
                                        .rows = count),
                              buffer));
  void *host = yoke_buffer_host(*buffer, YOKE_WRITE);
  if (!host) return YOKE_FAILED;
  if (count) memcpy(host, rows, (size_t)count * row_bytes);
  return YOKE_OK;
}

static yoke_status share_tables(yoke_stage *stage, straw_geometry *geometry) {
  const straw_detector *detector = &geometry->detector;
#define SHARE(table, count)                                                                        \
  straw_share_table(stage, "straw_" #table, geometry->table, count, sizeof *geometry->table,       \
                    &geometry->buffers.table)
  YOKE_TRY(SHARE(tubes, detector->tube_count));
  YOKE_TRY(SHARE(sector_rows, (int64_t)detector->row_count * detector->sector_count));
  YOKE_TRY(SHARE(skewlet_bins, (int64_t)detector->pair_count * detector->sector_count));
  YOKE_TRY(SHARE(isochrones, STRAW_DRIFT_STEPS + 1));
  YOKE_TRY(SHARE(index_of_id, detector->id_count));
  YOKE_TRY(SHARE(neighbour_offsets, detector->tube_count + 1));
  return SHARE(neighbours, geometry->neighbour_offsets[detector->tube_count]);
#undef SHARE
}

static yoke_status build(straw_survey *survey, straw_geometry *geometry) {
  yoke_stage *stage = survey->stage;
  geometry->detector.tube_radius = (float)yoke_option_real(stage, "tube_radius");
  const yoke_value *path = yoke_stage_option(stage, "tubes");
  YOKE_TRY(path ? straw_read_table(survey, yoke_value_text(path)) : straw_make_hexagon(survey));
  YOKE_TRY(straw_map_tubes(survey, geometry));
  YOKE_TRY(straw_measure_rows(survey, geometry));
  YOKE_TRY(straw_find_neighbours(survey, geometry));
  YOKE_TRY(straw_assign_roles(survey, geometry));
  YOKE_TRY(straw_tabulate_drift(stage, geometry));
  return share_tables(stage, geometry);
}

yoke_status straw_geometry_load(yoke_stage *stage, straw_geometry *geometry) {
  straw_survey survey = {.stage = stage};
  const yoke_status status = build(&survey, geometry);
  straw_columns_close(&survey.table);
  free(survey.wires);
  return status;
}

void straw_geometry_free(straw_geometry *geometry) {
  free(geometry->tubes);
  free(geometry->sector_rows);
  free(geometry->skewlet_bins);
  free(geometry->isochrones);
  free(geometry->index_of_id);
  free(geometry->neighbour_offsets);
  free(geometry->neighbours);
}

int32_t straw_geometry_index(const straw_geometry *geometry, double id) {
  const double place = id - geometry->detector.first_id;
  const bool is_in_range = place >= 0 && place < geometry->detector.id_count && id == floor(id);
  return is_in_range ? geometry->index_of_id[(int32_t)place] : -1;
}
