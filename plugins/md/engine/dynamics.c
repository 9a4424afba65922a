// The time loop, and when it rebuilds the lists.
#include "engine/state.h"

static yoke_status migrate(md_engine *engine, md_occasion occasion) {
  if (occasion != MD_IN_RUN) {
    YOKE_TRY(md_clear_alarms(engine));
    YOKE_TRY(md_cut_domain(engine));
  }
  if (occasion != MD_IN_RUN || md_box_shrinks(&engine->model->box)) YOKE_TRY(md_fit_domain(engine));
  return md_migrate(engine, occasion);
}

static yoke_status sort(md_engine *engine) {
  const int32_t depth = engine->lists.frame.list_depth;
  engine->lists.frame = engine->layout.frame;
  engine->lists.frame.list_depth = depth;
  YOKE_TRY(md_sort_atoms(engine));
  return md_make_sites(engine);
}

static yoke_status find_ghosts(md_engine *engine) {
  YOKE_TRY(md_choose_ghosts(engine));
  YOKE_TRY(md_send_sites(engine));
  return md_sort_with_ghosts(engine);
}

static yoke_status rebuild(md_engine *engine, md_occasion occasion) {
  YOKE_TIMED(engine->stage, "migrate", migrate(engine, occasion));
  YOKE_TIMED(engine->stage, "sort", sort(engine));
  engine->statistics.ghosts = 0;
  if (engine->layout.has_halo) YOKE_TIMED(engine->stage, "ghosts", find_ghosts(engine));
  YOKE_TIMED(engine->stage, "lists", md_build_lists(engine));
  return YOKE_OK;
}

static bool may_rebuild(const md_list_rule *rule, int64_t age) {
  return !rule->once && age >= rule->delay && age % rule->every == 0;
}

static md_motion plan_motion(const md_engine *engine, bool kicks, bool drifts) {
  const md_model *model = engine->model;
  const md_list_rule *rule = &model->lists;
  return (md_motion){.timestep = model->timestep,
                     .stale_distance2 = rule->skin * rule->skin / 4,
                     .step = model->step,
                     .groups = model->moving_groups,
                     .kicks = kicks,
                     .drifts = drifts,
                     .watches = rule->check && may_rebuild(rule, engine->lists.age + 1)};
}

static yoke_status resume(md_engine *engine) {
  const md_atoms *atoms = engine->atoms;
  const md_lists *lists = &engine->lists;
  return YOKE_LAUNCH(
      engine->programs.step, "resume", YOKE_GRID(atoms->count),
      YOKE_VALUE(md_site_frame, lists->frame),
      YOKE_VALUE(md_motion, plan_motion(engine, false, true)), YOKE_IN(engine->half_kicks),
      YOKE_IN(atoms->type), YOKE_IN(lists->anchors), YOKE_IN(atoms->groups), YOKE_IN(atoms->force),
      YOKE_INOUT(atoms->position), YOKE_INOUT(atoms->velocity),
      YOKE_ROWS(lists->sites, YOKE_WRITE, 0, atoms->count), YOKE_INOUT(engine->alarms));
}

// Either drifts on into new sites, or stops at this step and stores the forces.
static yoke_status step(md_engine *engine, bool kicks, bool drifts) {
  const md_atoms *atoms = engine->atoms;
  const md_lists *lists = &engine->lists;
  YOKE_TRY(yoke_buffer_reset(atoms->force, drifts ? 0 : atoms->count));
  YOKE_TRY(yoke_buffer_reset(lists->next_sites, drifts ? atoms->count : 0));
  YOKE_TRY(YOKE_LAUNCH(
      engine->programs.step, "step", YOKE_GRID(atoms->count),
      YOKE_VALUE(md_site_frame, lists->frame),
      YOKE_VALUE(md_motion, plan_motion(engine, kicks, drifts)), YOKE_IN(engine->pair_table),
      YOKE_IN(engine->half_kicks), YOKE_IN(lists->neighbours), YOKE_IN(lists->counts),
      YOKE_IN(lists->sites), YOKE_IN(lists->anchors), YOKE_IN(atoms->groups), YOKE_IN(atoms->id),
      YOKE_INOUT(atoms->position), YOKE_INOUT(atoms->velocity), YOKE_OUT(atoms->force),
      YOKE_OUT(lists->next_sites), YOKE_INOUT(engine->alarms)));
  return drifts ? yoke_buffer_swap(lists->sites, lists->next_sites) : YOKE_OK;
}

static yoke_status find_stale(md_engine *engine, bool *stale) {
  md_alarms alarms;
  YOKE_TRY(md_read_alarms(engine, &alarms));
  int32_t anywhere = alarms.stale_step == engine->model->step;
  YOKE_TRY(yoke_comm_reduce(engine->comm, YOKE_MAXIMUM, YOKE_INT32, &anywhere, 1));
  *stale = anywhere;
  return YOKE_OK;
}

// After a drift: rebuilds the lists if that is due, or else moves the ghosts.
static yoke_status follow_atoms(md_engine *engine) {
  const md_list_rule *rule = &engine->model->lists;
  const int64_t age = ++engine->lists.age;
  bool due = may_rebuild(rule, age);
  if (due && rule->check) YOKE_TIMED(engine->stage, "list check", find_stale(engine, &due));
  if (due) {
    engine->statistics.builds++;
    // Stale at the first look: they may have been so for some steps.
    engine->statistics.dangerous_builds +=
        rule->check && age == (rule->every > rule->delay ? rule->every : rule->delay);
    return rebuild(engine, MD_IN_RUN);
  }
  if (engine->layout.has_halo) YOKE_TIMED(engine->stage, "halo", md_send_sites(engine));
  return YOKE_OK;
}

// Leaves everything as users and other plugins may look at it.
static yoke_status pause_at_step(md_engine *engine, bool kicks) {
  int64_t lost_here = 0, lost_anywhere = 0;
  YOKE_TRY(step(engine, kicks, false));
  YOKE_TRY(md_heed_alarms(engine, &lost_here, &lost_anywhere));
  return md_fill_buffer(engine->lists.published_frame, &engine->lists.frame,
                        sizeof engine->lists.frame);
}

yoke_status md_engine_start(md_engine *engine, md_model *model) {
  engine->model = model;
  engine->radius = md_largest_cutoff(model) + model->lists.skin;
  engine->statistics = (md_statistics){0};
  YOKE_TRY(md_engine_compile(engine, model));
  YOKE_TRY(rebuild(engine, MD_AT_START));
  YOKE_TIMED(engine->stage, "steps", md_load_run_tables(engine));
  YOKE_TIMED(engine->stage, "steps", pause_at_step(engine, false));
  return YOKE_OK;
}

yoke_status md_engine_advance(md_engine *engine, int64_t steps, int64_t first, int64_t last) {
  md_model *model = engine->model;
  if (steps > 0) YOKE_TIMED(engine->stage, "steps", resume(engine));
  while (steps-- > 0) {
    model->step++;
    YOKE_TRY(follow_atoms(engine));
    YOKE_TIMED(engine->stage, "steps",
               steps ? step(engine, true, true) : pause_at_step(engine, true));
    yoke_stage_progress(engine->stage, model->step - first, last - first, "steps");
  }
  return YOKE_OK;
}

yoke_status md_engine_wrap(md_engine *engine, md_model *model) {
  engine->model = model;
  YOKE_TRY(md_build_common_programs(engine, model));
  YOKE_TRY(migrate(engine, MD_BETWEEN_RUNS));
  if (engine->migration.staying == engine->atoms->count) return YOKE_OK;
  YOKE_TRY(md_sort_atoms(engine));
  return md_reorder(engine, engine->atoms->force);
}
