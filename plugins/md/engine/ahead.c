// Lets the host run ahead of the device, instead of waiting at each step to hear whether the lists
// still hold.
//
// Once a step finds them stale, the kernels of the later steps do nothing. When the host comes to
// look, it rebuilds the lists and launches those steps again. The atoms get the same bits as if it
// had looked at every step.
#include "engine/state.h"

// Only where a step is one kernel, and nothing outside the engine would notice a late rebuild.
bool md_may_run_ahead(const md_engine *engine) {
  const md_model *model = engine->model;
  const md_pending *pending = &engine->pending;
  const bool one_kernel = pending->forces == MD_FORCES_DUE && !pending->adds_to_stored;
  const bool same_box = !pending->layout_outdated && !pending->jumped;
  const bool unnoticed = !model->hears_of_rebuilds && !model->topology.has_molecules &&
                         !model->may_lose_atoms && !md_box_shrinks(&model->box);
  return engine->ranks == 1 && !engine->layout.has_halo && model->lists.check && one_kernel &&
         same_box && unnoticed;
}

static yoke_status launch(md_engine *engine, md_motion motion) {
  md_ahead *ahead = &engine->ahead;
  motion.watches = md_may_rebuild(&engine->model->lists, ++engine->lists.age);
  motion.unconfirmed_before = ahead->count;
  ahead->motions[ahead->count++] = motion;
  return md_launch_publishing_step(engine, &motion);
}

// `skipped` steps followed the one that found the lists stale.
static yoke_status go_back(md_engine *engine, const md_motion *stale, int skipped) {
  md_lists *lists = &engine->lists;
  lists->age -= skipped;
  engine->ahead.expected_age = lists->age;
  const int64_t step = engine->model->step;
  engine->model->step = stale->step + 1; // for messages
  YOKE_TRY(md_rebuild_in_run(engine, true));
  engine->model->step = step;
  return YOKE_OK;
}

// Leaves unconfirmed only the steps that it launches again.
static yoke_status look(md_engine *engine) {
  md_ahead *ahead = &engine->ahead;
  md_alarms alarms;
  YOKE_TIMED(engine->stage, "list check", md_read_alarms(engine, &alarms));
  const int count = ahead->count;
  ahead->count = 0;
  const int64_t stale = alarms.stale_at - ahead->motions[0].evaluation;
  if (stale < 0) return YOKE_OK;
  YOKE_TRY(go_back(engine, &ahead->motions[stale], count - 1 - (int)stale));
  for (int64_t k = stale + 1; k < count; k++)
    YOKE_TIMED(engine->stage, "steps", launch(engine, ahead->motions[k]));
  return YOKE_OK;
}

yoke_status md_run_ahead(md_engine *engine) {
  const md_ahead *ahead = &engine->ahead;
  YOKE_TIMED(engine->stage, "steps", launch(engine, md_take_publishing_motion(engine)));
  // Lists tend to last as long as those before them, and a skipped step is cheaper than a look.
  // Past that age, the looks become rarer.
  const int64_t overdue = engine->lists.age - ahead->expected_age;
  const bool due = overdue > 0 && 2 * (int64_t)ahead->count > overdue;
  return due || ahead->count == MD_MOST_STEPS_AHEAD ? look(engine) : YOKE_OK;
}

yoke_status md_confirm_steps(md_engine *engine) {
  while (engine->ahead.count) YOKE_TRY(look(engine));
  return YOKE_OK;
}
