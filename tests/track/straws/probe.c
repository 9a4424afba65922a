// A plugin that stores the tables of a geometry as they are, for a test to examine.
#include "straws.h"

static yoke_status create(yoke_stage *stage, void **state) {
  straw_geometry *geometry = *state = yoke_stage_allocate(stage, 1, sizeof *geometry);
  return geometry ? straw_geometry_load(stage, geometry) : YOKE_FAILED;
}

static yoke_status run(yoke_stage *stage, void *state) {
  const straw_geometry *geometry = state;
  yoke_buffer *const buffers[] = {geometry->buffers.tubes,
                                  geometry->buffers.sector_rows,
                                  geometry->buffers.skewlet_bins,
                                  geometry->buffers.isochrones,
                                  geometry->buffers.index_of_id,
                                  geometry->buffers.neighbours,
                                  geometry->buffers.neighbour_offsets,
                                  NULL};
  for (int k = 0; buffers[k]; k++)
    YOKE_TRY(yoke_store_buffer(stage, yoke_buffer_describe(buffers[k])->name, buffers[k]));
  return YOKE_OK;
}

static void destroy(void *state) {
  straw_geometry_free(state);
  free(state);
}

static const yoke_option options[] = {STRAW_OPTIONS, STRAW_FINDER_OPTIONS, {0}};

YOKE_PLUGIN = {YOKE_PLUGIN_HEAD, .name = "probe", .options = options,
               .create = create, .run = run,      .destroy = destroy};
