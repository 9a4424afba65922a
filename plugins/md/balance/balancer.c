// One balance: weighs the atoms, and where the load is too uneven, finds better subdomains.
#include "balance/balancer.h"
#include "instances/instances.h"
#include "system/system.h"

#include <math.h>
#include <string.h>

static yoke_status make_buffers(md_balancer *b) {
  const struct {
    yoke_buffer **buffer;
    const char *name;
    yoke_type type;
    int width;
  } plans[] = {{&b->weights, "weights", YOKE_DOUBLE, 0},
               {&b->work, "work", YOKE_DOUBLE, 0},
               {&b->shares, "timed shares", YOKE_DOUBLE, MD_POTENTIAL_COLUMNS},
               {&b->boxes, "boxes", YOKE_BYTE, sizeof(md_bounds)},
               {&b->loads, "loads", YOKE_INT64, 0},
               {&b->pieces, "pieces", YOKE_INT32, 0},
               {&b->extents, "extents", YOKE_INT32, 0},
               {&b->searches, "searches", YOKE_BYTE, sizeof(md_cut_search)}};
  for (int k = 0; k < YOKE_COUNT(plans); k++)
    YOKE_TRY(
        md_make_buffer(b->self, plans[k].name, plans[k].type, plans[k].width, plans[k].buffer));
  return md_make_total(b->self, YOKE_MAXIMUM, 2, &b->range);
}

yoke_status md_balancer_create(md_balancer *b, md_instance *self, md_words *words) {
  md_simulation *simulation = md_simulation_of(self);
  const int ranks = yoke_comm_size(simulation->comm);
  *b = (md_balancer){.self = self,
                     .simulation = simulation,
                     .ranks = ranks,
                     .subdomains = yoke_stage_allocate(self->stage, ranks, 3 * sizeof(md_bounds)),
                     .speeds = yoke_stage_allocate(self->stage, ranks, 2 * sizeof(double))};
  if (!b->subdomains || !b->speeds) return YOKE_FAILED;
  b->trial = b->subdomains + ranks;
  b->slabs = b->trial + ranks;
  b->slab_speeds = b->speeds + ranks;
  YOKE_TRY(md_system_require_box(simulation, words));
  YOKE_TRY(md_balancer_take_words(b, words));
  YOKE_TRY(md_read_rank_speeds(self->stage, b->speeds));
  // Times show the ranks' speeds already.
  for (int rank = 0; rank < ranks && b->request.time_factor > 0; rank++) b->speeds[rank] = 1;
  return make_buffers(b);
}

void md_balancer_free(md_balancer *balancer) {
  free(balancer->subdomains);
  free(balancer->speeds);
  for (int axis = 0; axis < 3; axis++) free(balancer->request.cuts[axis]);
}

yoke_status md_balancer_prepare(md_balancer *balancer) {
  if (balancer->request.variable) YOKE_TRY(md_value_describe(balancer->request.variable, NULL));
  return md_build(balancer->self, "md/balance.c", NULL, &balancer->program);
}

yoke_status md_balancer_fit_box(md_balancer *balancer) {
  md_simulation *simulation = balancer->simulation;
  if (simulation->resuming || !md_box_shrinks(&simulation->model.box)) return YOKE_OK;
  return md_engine_wrap(simulation->engine, &simulation->model);
}

static yoke_status measure(md_balancer *balancer, const md_bounds *subdomains, md_load *load) {
  int64_t *loads = NULL;
  YOKE_TRY(md_balancer_own_loads(balancer, subdomains, balancer->ranks, &loads));
  YOKE_TRY(
      yoke_comm_reduce(balancer->simulation->comm, YOKE_SUM, YOKE_INT64, loads, balancer->ranks));
  double total = 0, speed = 0, largest = 0, longest = 0;
  for (int rank = 0; rank < balancer->ranks; rank++) {
    const double own = (double)loads[rank] / balancer->census.units_per_weight;
    total += own;
    speed += balancer->speeds[rank];
    largest = fmax(largest, own);
    longest = fmax(longest, own / balancer->speeds[rank]);
  }
  *load = (md_load){largest, total > 0 ? longest * speed / total : 1};
  return YOKE_OK;
}

static yoke_status cut_evenly(const md_balancer *balancer, int grid[3], md_bounds *subdomains) {
  const md_model *model = &balancer->simulation->model;
  memcpy(grid, model->rank_grid, sizeof model->rank_grid);
  if (md_layout_cut(&model->box, balancer->ranks, grid, subdomains)) return YOKE_OK;
  return md_refuse(balancer->self->origin, "%d ranks do not fit the grid of 'processors'",
                   balancer->ranks);
}

static yoke_status give_slabs(md_balancer *balancer, int axis, const int grid[3]) {
  const double *cuts = balancer->request.cuts[axis];
  const int count = grid[axis];
  if (cuts && balancer->request.cut_counts[axis] != count - 1)
    return md_refuse(balancer->self->origin,
                     "the grid of %d by %d by %d ranks has %d cuts along %c, not %d; 'processors' "
                     "sets the grid",
                     grid[0], grid[1], grid[2], count - 1, "xyz"[axis],
                     balancer -> request.cut_counts[axis]);
  for (int k = 0; k < count; k++) {
    balancer->slabs[k].low[axis] = k ? balancer->slabs[k - 1].high[axis] : 0;
    balancer->slabs[k].high[axis] = cuts && k + 1 < count ? cuts[k] : (double)(k + 1) / count;
  }
  return YOKE_OK;
}

static yoke_status move_planes(md_balancer *balancer, int axis, const int grid[3]) {
  const int count = grid[axis], stride = (axis > 0 ? grid[0] : 1) * (axis > 1 ? grid[1] : 1);
  memset(balancer->slab_speeds, 0, count * sizeof *balancer->slab_speeds);
  for (int rank = 0; rank < balancer->ranks; rank++)
    balancer->slab_speeds[rank / stride % count] += balancer->speeds[rank];
  YOKE_TRY(balancer->request.style == MD_SHIFT
               ? md_balancer_bisect(balancer, axis, balancer->slab_speeds, count, balancer->slabs)
               : give_slabs(balancer, axis, grid));
  for (int rank = 0; rank < balancer->ranks; rank++) {
    const md_bounds *slab = &balancer->slabs[rank / stride % count];
    balancer->trial[rank].low[axis] = slab->low[axis];
    balancer->trial[rank].high[axis] = slab->high[axis];
  }
  return YOKE_OK;
}

static yoke_status find_trial(md_balancer *balancer) {
  if (balancer->request.style == MD_RCB)
    return md_balancer_bisect(balancer, MD_ANY_AXIS, balancer->speeds, balancer->ranks,
                              balancer->trial);
  int grid[3];
  memcpy(balancer->trial, balancer->subdomains, balancer->ranks * sizeof(md_bounds));
  if (!md_layout_find_grid(balancer->trial, balancer->ranks, grid))
    YOKE_TRY(cut_evenly(balancer, grid, balancer->trial));
  for (int axis = 0; axis < 3; axis++)
    if (balancer->request.moves[axis]) YOKE_TRY(move_planes(balancer, axis, grid));
  return YOKE_OK;
}

static yoke_status improve(md_balancer *balancer) {
  md_balance_outcome *outcome = &balancer->outcome;
  md_load load;
  YOKE_TRY(find_trial(balancer));
  YOKE_TRY(measure(balancer, balancer->trial, &load));
  outcome->moved =
      balancer->request.style == MD_GIVEN_CUTS || load.imbalance < outcome->before.imbalance;
  if (!outcome->moved) return YOKE_OK;
  outcome->after = load;
  memcpy(balancer->subdomains, balancer->trial, balancer->ranks * sizeof(md_bounds));
  md_engine_set_subdomains(balancer->simulation->engine, balancer->subdomains);
  return YOKE_OK;
}

static yoke_status find_subdomains(md_balancer *balancer) {
  const md_simulation *simulation = balancer->simulation;
  const md_bounds *known = md_engine_balanced_subdomains(simulation->engine);
  if (!known) return cut_evenly(balancer, (int[3]){0}, balancer->subdomains);
  memcpy(balancer->subdomains, known, balancer->ranks * sizeof *known);
  return YOKE_OK;
}

yoke_status md_balancer_act(md_balancer *balancer, bool has_lists) {
  const md_balance_request *request = &balancer->request;
  md_balance_outcome *outcome = &balancer->outcome;
  *outcome = (md_balance_outcome){0};
  YOKE_TRY(find_subdomains(balancer));
  // From now on the engine must not choose another grid as the box changes its shape.
  md_engine_set_subdomains(balancer->simulation->engine, balancer->subdomains);
  YOKE_TRY(md_balancer_weigh(balancer, has_lists));
  YOKE_TRY(measure(balancer, balancer->subdomains, &outcome->before));
  outcome->after = outcome->before;
  // As in LAMMPS, the command acts at its threshold, and the fix only beyond.
  const double excess = outcome->before.imbalance - request->threshold;
  outcome->balanced = balancer->self->style ? excess > 0 : excess >= 0;
  if (!outcome->balanced) return YOKE_OK;
  YOKE_TRY(improve(balancer));
  return md_balancer_write_mesh(balancer);
}
