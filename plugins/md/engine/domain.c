// Keeps the box, the subdomains and their links current, on the host and on the device.
#include "engine/state.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static const double MOST_IMAGES = 100000;
// No pair that the timestep resolves moves a dozen list radii apart in so few steps.
enum { STEPS_OF_BRIEF_LISTS = 100 };

const md_bounds *md_engine_balanced_subdomains(const md_engine *engine) {
  return engine->balanced ? engine->subdomains : NULL;
}

void md_engine_set_subdomains(md_engine *engine, const md_bounds *subdomains) {
  engine->balanced = subdomains != NULL;
  if (subdomains) memmove(engine->subdomains, subdomains, engine->ranks * sizeof *subdomains);
  engine->pending.layout_outdated = true;
}

yoke_status md_cut_domain(md_engine *engine) {
  const int *wish = engine->model->rank_grid;
  int grid[3] = {wish[0], wish[1], wish[2]};
  if (engine->balanced ||
      md_layout_cut(&engine->model->box, engine->ranks, grid, engine->subdomains))
    return YOKE_OK;
  return yoke_stage_fail(engine->stage, YOKE_BAD_INPUT,
                         "%d ranks do not fit the processor grid %d x %d x %d (0: any)",
                         engine->ranks, wish[0], wish[1], wish[2]);
}

static yoke_status publish_territories(md_engine *engine) {
  md_layout_find_grid(engine->subdomains, engine->ranks, engine->statistics.rank_grid);
  YOKE_TRY(yoke_buffer_reset(engine->migration.territories, engine->ranks));
  md_bounds *territories = yoke_buffer_host(engine->migration.territories, YOKE_WRITE);
  if (!territories) return YOKE_FAILED;
  for (int rank = 0; rank < engine->ranks; rank++)
    territories[rank] = md_layout_territory(engine->subdomains[rank]);
  return YOKE_OK;
}

static yoke_status shrink_box(md_engine *engine) {
  md_box *box = &engine->model->box;
  md_bounds extent;
  YOKE_TRY(md_find_extent(engine, &extent));
  if (extent.low[0] > extent.high[0]) return YOKE_OK;
  md_box_shrink(box, extent.low, extent.high);
  for (int axis = 0; axis < 3; axis++)
    if (!(box->low[axis] < box->high[axis]) || !isfinite(md_box_volume(box)))
      return yoke_stage_fail(engine->stage, YOKE_FAILED,
                             "the box cannot be shrunk onto the atoms at step %" PRId64
                             ": they have flown apart, or all left through a fixed face",
                             engine->model->step);
  return YOKE_OK;
}

yoke_status md_publish_box(md_engine *engine) {
  engine->pending.box_unpublished = false;
  const md_box *box = &engine->model->box;
  double rows[4][3] = {{box->low[0], box->low[1], box->low[2]}};
  md_box_edges(box, rows + 1);
  return md_fill_buffer(engine->box, rows, sizeof rows);
}

static yoke_status link_ranks(md_engine *engine, const md_layout_request *request) {
  if (md_layout_images(request, &engine->layout) > MOST_IMAGES)
    return yoke_stage_fail(engine->stage, YOKE_BAD_INPUT,
                           "the cutoff and skin, %g together, reach into more than %g periodic "
                           "images of the box; check the units, or replicate the box",
                           engine->radius, MOST_IMAGES);
  const int32_t *cells = engine->layout.grid.count;
  if ((double)cells[0] * cells[1] * cells[2] >= INT32_MAX)
    return yoke_stage_fail(engine->stage, YOKE_BAD_INPUT,
                           "the box is too long and thin for the cutoff and skin, %g together: its "
                           "images need over 2^31 cells; check the units and the box's edges",
                           engine->radius);
  md_halo *halo = &engine->halo;
  halo->link_count = md_layout_links(request, &engine->layout, NULL);
  YOKE_TRY(yoke_buffer_reset(halo->links, halo->link_count));
  md_link *links = yoke_buffer_host(halo->links, YOKE_WRITE);
  if (!links) return YOKE_FAILED;
  md_layout_links(request, &engine->layout, links);
  return YOKE_OK;
}

yoke_status md_fit_domain(md_engine *engine) {
  const md_model *model = engine->model;
  if (md_box_shrinks(&model->box) && !engine->repeats_rebuild) YOKE_TRY(shrink_box(engine));
  const md_list_rule *rule = &model->lists;
  const bool lasting =
      rule->once || rule->every > STEPS_OF_BRIEF_LISTS || rule->delay > STEPS_OF_BRIEF_LISTS;
  const md_layout_request request = {.box = &model->box,
                                     .lasting_lists = lasting,
                                     .radius = md_halo_reach(engine),
                                     .atom_count = model->atom_count,
                                     .double_precision = model->double_precision,
                                     .ghost_images = engine->options.ghost_images,
                                     .subdomains = engine->subdomains,
                                     .rank = engine->rank,
                                     .ranks = engine->ranks};
  engine->layout = md_layout_plan(&request);
  engine->pending.layout_outdated = false;
  YOKE_TRY(md_publish_box(engine));
  YOKE_TRY(publish_territories(engine));
  return link_ranks(engine, &request);
}
