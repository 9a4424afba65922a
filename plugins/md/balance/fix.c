// fix balance. It is md's own, since no other style may choose subdomains.
#include "balance/balancer.h"

// The vector, the scalar, and for an interval of 0, whether a rebuild has come since the last look.
enum { LARGEST_LOAD, PASSES, IMBALANCE_BEFORE, IMBALANCE, IS_DUE, KEPT };

typedef struct fix_balance {
  md_balancer balancer;
  int64_t every;
  bool rebuilds; // in this step, by its own wish
  double kept[KEPT];
} fix_balance;

static yoke_status create(md_instance *self, md_words *words) {
  fix_balance *fix = self->state;
  self->results = (md_results){.has_scalar = true, .has_table = true, .rows = IMBALANCE};
  self->kept = fix->kept;
  self->kept_count = KEPT;
  YOKE_TRY(md_words_integer(words, "the interval", 0, INT64_MAX, &fix->every));
  return md_balancer_create(&fix->balancer, self, words);
}

static yoke_status prepare(md_instance *self) {
  return md_balancer_prepare(&((fix_balance *)self->state)->balancer);
}

static void destroy(md_instance *self) {
  md_balancer_free(&((fix_balance *)self->state)->balancer);
}

static yoke_status act(fix_balance *fix, bool has_lists) {
  const md_balance_outcome *outcome = &fix->balancer.outcome;
  YOKE_TRY(md_balancer_act(&fix->balancer, has_lists));
  fix->kept[IS_DUE] = 0;
  fix->kept[LARGEST_LOAD] = outcome->after.largest;
  if (!outcome->balanced) return YOKE_OK;
  fix->kept[PASSES] = outcome->passes;
  fix->kept[IMBALANCE_BEFORE] = outcome->before.imbalance;
  fix->kept[IMBALANCE] = outcome->after.imbalance;
  return YOKE_OK;
}

// This run has no lists yet, and subdomains that an earlier one has found with them are better.
yoke_status md_fix_balance_begin_run(md_instance *self) {
  fix_balance *fix = self->state;
  md_simulation *simulation = fix->balancer.simulation;
  if (md_balancer_needs_lists(&fix->balancer) && md_engine_balanced_subdomains(simulation->engine))
    return YOKE_OK;
  YOKE_TRY(md_balancer_fit_box(&fix->balancer));
  return act(fix, false);
}

static yoke_status after_move(md_instance *self) {
  fix_balance *fix = self->state;
  md_simulation *simulation = fix->balancer.simulation;
  fix->rebuilds = false;
  if (fix->every ? simulation->model.step % fix->every : !fix->kept[IS_DUE]) return YOKE_OK;
  YOKE_TIMED(self->stage, "balance", act(fix, md_balancer_has_lists(&fix->balancer)));
  // Unless the lists' steps depend on the loads, the trajectory does not depend on the ranks.
  fix->rebuilds = fix->every || fix->balancer.outcome.moved || yoke_stage_reproducible(self->stage);
  if (fix->rebuilds) md_engine_demand_rebuild(simulation->engine);
  return YOKE_OK;
}

static yoke_status after_rebuild(md_instance *self) {
  fix_balance *fix = self->state;
  const md_state *state = md_state_of(self);
  if (!fix->rebuilds && !state->starting && !state->resuming) fix->kept[IS_DUE] = 1;
  return YOKE_OK;
}

static yoke_status scalar(md_instance *self, double *value) {
  *value = self->kept[IMBALANCE];
  return YOKE_OK;
}

static yoke_status vector(md_instance *self, const double **values) {
  *values = self->kept;
  return YOKE_OK;
}

const md_style md_fix_balance = {
    MD_STYLE_HEAD,      .kind = MD_FIX,
    .name = "balance",  .state_size = sizeof(fix_balance),
    .create = create,   .prepare = prepare,
    .destroy = destroy, .at = {[MD_AFTER_MOVE] = after_move, [MD_AFTER_REBUILD] = after_rebuild},
    .scalar = scalar,   .table = vector,
};
