// Each atom's weight: the product of all that the script asks for.
#include "balance/balancer.h"
#include "script/state.h"

#include <math.h>

// The loads of the most atoms that md allows still fit into 63 bits.
enum { WEIGHT_BITS = 24, TIMINGS = 3 };

typedef struct span {
  double least, most;
} span;

bool md_balancer_needs_lists(const md_balancer *balancer) {
  return balancer->request.neighbour_factor > 0 || balancer->request.time_factor > 0;
}

bool md_balancer_has_lists(const md_balancer *balancer) {
  const md_simulation *simulation = balancer->simulation;
  return simulation->atoms->listed && simulation->script->pair.is_current;
}

static yoke_status find_range(md_balancer *balancer, yoke_buffer *values, span *range) {
  double maxima[2];
  YOKE_TRY(MD_LAUNCH_TOTAL(balancer->range, balancer->program, "find_range", YOKE_IN(values)));
  YOKE_TRY(md_total_read(balancer->range, maxima));
  *range = (span){-maxima[0], maxima[1]};
  return YOKE_OK;
}

// The slope of the line that keeps the least value, and multiplies the greatest by `factor`.
static double slope_for(span range, double factor) {
  if (range.most <= range.least) return 0;
  return fmax(factor * range.most - range.least, 0) / (range.most - range.least);
}

static yoke_status multiply(md_balancer *balancer, double offset, double slope,
                            yoke_buffer *values) {
  return YOKE_LAUNCH(balancer->program, "multiply_weights", YOKE_GRID(balancer->census.atoms),
                     YOKE_VALUE(double, offset), YOKE_VALUE(double, slope), YOKE_IN(values),
                     YOKE_INOUT(balancer->weights));
}

static yoke_status weigh_by_variable(md_balancer *balancer) {
  yoke_buffer *values = NULL;
  span range;
  YOKE_TRY(md_value_per_atom(balancer->request.variable, &values));
  YOKE_TRY(find_range(balancer, values, &range));
  if (range.least > 0) return multiply(balancer, 0, 1, values);
  return md_refuse(balancer->self->origin, "the weight %s must be positive for every atom",
                   md_value_name(balancer->request.variable));
}

static yoke_status weigh_by_neighbours(md_balancer *balancer) {
  const md_list_arguments *lists = md_engine_show_lists(balancer->simulation->engine);
  span range;
  YOKE_TRY(yoke_buffer_reset(balancer->work, lists->atoms));
  YOKE_TRY(YOKE_LAUNCH(balancer->program, "count_work", YOKE_GRID(lists->atoms), lists->counts,
                       YOKE_OUT(balancer->work)));
  YOKE_TRY(find_range(balancer, balancer->work, &range));
  const double slope = slope_for(range, balancer->request.neighbour_factor);
  return multiply(balancer, (1 - slope) * range.least, slope, balancer->work);
}

static yoke_status choose_units(md_balancer *balancer) {
  span range;
  YOKE_TRY(find_range(balancer, balancer->weights, &range));
  if (range.most < range.least) range.most = 1; // there are no atoms
  if (!(range.most > 1e-200 && range.most < 1e200))
    return md_refuse(balancer->self->origin, "the weights are as large as %g; scale them to 1",
                     range.most);
  balancer->census.units_per_weight = ldexp(1, WEIGHT_BITS - ilogb(range.most));
  return YOKE_OK;
}

yoke_status md_balancer_own_loads(md_balancer *balancer, const md_bounds *boxes, int count,
                                  int64_t **loads) {
  YOKE_TRY(md_fill_buffer(balancer->boxes, boxes, count * sizeof *boxes));
  YOKE_TRY(yoke_buffer_reset(balancer->loads, count));
  YOKE_TRY(yoke_buffer_zero(balancer->loads));
  YOKE_TRY(YOKE_LAUNCH(balancer->program, "sum_loads", MD_CENSUS_GRID(balancer),
                       YOKE_VALUE(md_census, balancer->census), YOKE_IN(balancer->boxes),
                       YOKE_IN(balancer->atoms->position), YOKE_IN(balancer->weights),
                       YOKE_INOUT(balancer->loads)));
  *loads = yoke_buffer_host(balancer->loads, YOKE_READ_WRITE);
  return *loads ? YOKE_OK : YOKE_FAILED;
}

// A pass of its own, since within a step every rank takes as long as the slowest, and a card works
// on while its host waits for the others.
static yoke_status time_pairs(md_balancer *balancer, double *seconds) {
  yoke_stage *stage = balancer->self->stage;
  *seconds = INFINITY;
  for (int k = 0; k < TIMINGS; k++) {
    YOKE_TRY(yoke_stream_wait(stage, NULL));
    const double start = yoke_stage_seconds(stage);
    YOKE_TRY(
        md_pair_share_potential(balancer->simulation, balancer->self->origin, balancer->shares));
    YOKE_TRY(yoke_stream_wait(stage, NULL));
    *seconds = fmin(*seconds, yoke_stage_seconds(stage) - start);
  }
  return YOKE_OK;
}

// Scales each rank's weights so that their sum is as its time.
static yoke_status weigh_by_time(md_balancer *balancer) {
  double seconds = 0;
  int64_t *load = NULL;
  YOKE_TRY(time_pairs(balancer, &seconds));
  YOKE_TRY(choose_units(balancer));
  YOKE_TRY(md_balancer_own_loads(balancer, &(md_bounds){.high = {1, 1, 1}}, 1, &load));
  const double pace = *load ? fmax(seconds, 1e-9) / (double)*load : 0;
  double maxima[2] = {*load ? -pace : -INFINITY, pace};
  YOKE_TRY(yoke_comm_reduce(balancer->simulation->comm, YOKE_MAXIMUM, YOKE_DOUBLE, maxima, 2));
  const span range = {-maxima[0], maxima[1]};
  const double slope = slope_for(range, balancer->request.time_factor);
  return YOKE_LAUNCH(balancer->program, "scale_weights", YOKE_GRID(balancer->census.atoms),
                     YOKE_VALUE(double, 1 + slope * (pace / range.least - 1)),
                     YOKE_INOUT(balancer->weights));
}

yoke_status md_balancer_weigh(md_balancer *balancer, bool has_lists) {
  const md_balance_request *request = &balancer->request;
  const md_box *box = &balancer->simulation->model.box;
  YOKE_TRY(md_read_atoms(balancer->self, &balancer->atoms));
  const int64_t count = balancer->atoms->count;
  balancer->census = (md_census){.to_fractions = md_layout_to_fractions(box), .atoms = count};
  for (int axis = 0; axis < 3; axis++)
    balancer->census.periodic[axis] = md_box_is_periodic(box, axis);

  YOKE_TRY(yoke_buffer_reset(balancer->weights, count));
  YOKE_TRY(YOKE_LAUNCH(balancer->program, "weigh_groups", YOKE_GRID(count),
                       YOKE_VALUE(md_group_weights, request->groups),
                       YOKE_IN(balancer->atoms->groups), YOKE_OUT(balancer->weights)));
  if (request->variable) YOKE_TRY(weigh_by_variable(balancer));
  if (has_lists && request->neighbour_factor > 0) YOKE_TRY(weigh_by_neighbours(balancer));
  if (has_lists && request->time_factor > 0) YOKE_TRY(weigh_by_time(balancer));
  return choose_units(balancer);
}
