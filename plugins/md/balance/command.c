// The balance command, and balancing ahead of a run.
#include "balance/balancer.h"
#include "instances/instances.h"
#include "script/script.h"

static void log_cuts(const md_balancer *balancer) {
  int grid[3];
  if (!md_layout_find_grid(balancer->subdomains, balancer->ranks, grid)) return;
  for (int axis = 0, stride = 1; axis < 3; stride *= grid[axis++]) {
    md_log(balancer->simulation, "  %c cuts: 0", "xyz"[axis]);
    for (int k = 0; k < grid[axis]; k++)
      md_log(balancer->simulation, " %.8g", balancer->subdomains[k * stride].high[axis]);
    md_log(balancer->simulation, "\n");
  }
}

static yoke_status balance_and_log(md_balancer *balancer, const md_words *words) {
  md_simulation *simulation = balancer->simulation;
  const double start = yoke_stage_seconds(simulation->stage);
  md_log(simulation, "Balancing ...\n");
  YOKE_TRY(md_balancer_fit_box(balancer));
  const bool has_lists = md_balancer_has_lists(balancer);
  if (!has_lists && md_balancer_needs_lists(balancer))
    md_warn(simulation,
            "%s:%d: the weights neigh and time are left out, since they need the lists "
            "of a run; put 'run 0' ahead of this line",
            words->file, words->line);
  YOKE_TRY(md_balancer_act(balancer, has_lists));
  const md_balance_outcome *outcome = &balancer->outcome;
  if (!outcome->balanced) return YOKE_OK;
  md_log(simulation,
         " rebalancing time: %.3f seconds\n  iteration count = %d\n"
         "  initial/final maximal load/proc = %.8g %.8g\n"
         "  initial/final imbalance factor  = %.8g %.8g\n",
         yoke_stage_seconds(simulation->stage) - start, outcome->passes, outcome->before.largest,
         outcome->after.largest, outcome->before.imbalance, outcome->after.imbalance);
  log_cuts(balancer);
  return YOKE_OK;
}

static yoke_status balance_command(md_simulation *simulation, md_words *words) {
  md_instance *self = NULL;
  md_balancer balancer = {0};
  yoke_status status = md_instance_create(simulation, NULL, "balance", "all", words, &self);
  if (status == YOKE_OK) status = md_balancer_create(&balancer, self, words);
  if (status == YOKE_OK) status = md_balancer_prepare(&balancer);
  if (status == YOKE_OK && !simulation->rehearsal) status = balance_and_log(&balancer, words);
  md_balancer_free(&balancer);
  md_instance_destroy(self);
  return status;
}

const md_command md_balance_commands[] = {{"balance", balance_command}, {0}};

yoke_status md_balance_before_run(md_simulation *simulation) {
  md_instance *fix = NULL;
  for (int k = 0; (fix = md_instance_at(simulation, MD_FIX, k)); k++)
    if (fix->style->create == md_fix_balance.create)
      YOKE_TIMED(simulation->stage, "balance", md_fix_balance_begin_run(fix));
  if (md_engine_balanced_subdomains(simulation->engine) ||
      !yoke_stage_option(simulation->stage, "rank_speeds"))
    return YOKE_OK;
  char *texts[] = {"balance", "1", "rcb"};
  md_words words = {
      .stage = simulation->stage, .file = "rank_speeds", .words = texts, .count = 3, .next = 1};
  YOKE_TIMED(simulation->stage, "balance", balance_command(simulation, &words));
  return YOKE_OK;
}
