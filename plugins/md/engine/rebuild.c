// Keeps the lists and the ghosts in step with the atoms.
#include "engine/state.h"

#include <math.h>

static yoke_status migrate(md_engine *engine, md_occasion occasion) {
  const bool afresh = occasion == MD_BETWEEN_RUNS || occasion == MD_AT_START;
  if (afresh) {
    YOKE_TRY(md_clear_alarms(engine));
    YOKE_TRY(md_cut_domain(engine));
  }
  if (afresh || engine->pending.layout_outdated || md_box_shrinks(&engine->model->box))
    YOKE_TRY(md_fit_domain(engine));
  return md_migrate(engine, occasion);
}

static yoke_status sort(md_engine *engine) {
  const int32_t depth = engine->lists.frame.list_depth;
  engine->lists.frame = engine->layout.frame;
  engine->lists.frame.list_depth = depth;
  engine->lists.box = engine->model->box;
  YOKE_TRY(md_sort_atoms(engine));
  YOKE_TRY(md_note_listed_positions(engine));
  return md_make_sites(engine);
}

static yoke_status find_ghosts(md_engine *engine) {
  YOKE_TRY(md_choose_ghosts(engine));
  YOKE_TRY(md_begin_sending_sites(engine));
  YOKE_TRY(md_enter_atoms(engine));
  YOKE_TRY(md_sort_with_ghosts(engine));
  return yoke_comm_exchange_end(engine->comm);
}

static yoke_status resolve(md_engine *engine) {
  if (!engine->layout.has_halo) YOKE_TRY(md_enter_atoms(engine));
  return md_resolve_topology(engine);
}

static yoke_status rebuild(md_engine *engine, md_occasion occasion) {
  YOKE_TIMED(engine->stage, "migrate", migrate(engine, occasion));
  YOKE_TIMED(engine->stage, "sort", sort(engine));
  engine->statistics.ghosts = 0;
  if (engine->layout.has_halo) YOKE_TIMED(engine->stage, "ghosts", find_ghosts(engine));
  if (engine->model->topology.has_molecules) YOKE_TIMED(engine->stage, "topology", resolve(engine));
  if (md_widen_halo(engine)) return rebuild(engine, MD_AFTER_JUMP);
  YOKE_TRY(md_report_incomplete_terms(engine));
  YOKE_TIMED(engine->stage, "lists", md_build_lists(engine));
  if (md_heeds_losses_late(engine, occasion)) YOKE_TRY(md_fail_on_alarms(engine));
  YOKE_TRY(md_apply_exclusions(engine));
  YOKE_TRY(md_load_charges(engine));
  engine->atoms->listed = true;
  return YOKE_OK;
}

bool md_may_rebuild(const md_list_rule *rule, int64_t age) {
  return !rule->once && age >= rule->delay && age % rule->every == 0;
}

static yoke_status find_stale(md_engine *engine, bool *stale) {
  md_alarms alarms;
  YOKE_TRY(md_read_alarms(engine, &alarms));
  int32_t anywhere = alarms.stale_at == engine->evaluations;
  YOKE_TRY(yoke_comm_reduce(engine->comm, YOKE_MAXIMUM, YOKE_INT32, &anywhere, 1));
  *stale = anywhere;
  return YOKE_OK;
}

yoke_status md_rebuild_in_run(md_engine *engine, bool checked) {
  const md_list_rule *rule = &engine->model->lists;
  const int64_t first_look = rule->every > rule->delay ? rule->every : rule->delay;
  engine->statistics.builds++;
  // They may have been stale for some steps.
  engine->statistics.dangerous_builds += checked && engine->lists.age == first_look;
  return rebuild(engine, MD_IN_RUN);
}

yoke_status md_engine_follow_atoms(md_engine *engine, bool *rebuilds) {
  *rebuilds = false;
  engine->evaluations++;
  if (md_may_run_ahead(engine)) return md_run_ahead(engine);
  YOKE_TRY(md_confirm_steps(engine));
  const md_list_rule *rule = &engine->model->lists;
  const int64_t age = ++engine->lists.age;
  const bool jumped = engine->pending.jumped, may = !jumped && md_may_rebuild(rule, age);
  engine->pending.jumped = false;
  YOKE_TIMED(engine->stage, "steps", md_publish_sites(engine, may && rule->check));
  *rebuilds = jumped || may;
  if (jumped) {
    engine->statistics.builds++;
    return rebuild(engine, MD_AFTER_JUMP);
  }
  if (may && rule->check) YOKE_TIMED(engine->stage, "list check", find_stale(engine, rebuilds));
  if (*rebuilds) return md_rebuild_in_run(engine, rule->check);
  return engine->layout.has_halo ? md_outdate_ghosts(engine) : YOKE_OK;
}

void md_engine_demand_rebuild(md_engine *engine) { engine->pending.jumped = true; }

yoke_status md_engine_pause(md_engine *engine) {
  YOKE_TRY(md_engine_settle(engine));
  YOKE_TRY(md_fail_on_alarms(engine));
  return md_fill_buffer(engine->lists.published_frame, &engine->lists.frame,
                        sizeof engine->lists.frame);
}

yoke_status md_engine_start(md_engine *engine, md_model *model) {
  engine->model = model;
  engine->reach = fmax(model->pair.cutoff, model->reach);
  engine->radius = engine->reach + model->lists.skin;
  engine->statistics = (md_statistics){0};
  engine->pending = (md_pending){.forces = MD_FORCES_ABSENT};
  engine->evaluations++;
  md_choose_site_buffers(engine);
  md_begin_resolution(engine);
  YOKE_TRY(md_engine_compile(engine, model));
  YOKE_TRY(rebuild(engine, MD_AT_START));
  YOKE_TIMED(engine->stage, "steps", md_load_run_tables(engine));
  return YOKE_OK;
}

yoke_status md_engine_wrap(md_engine *engine, md_model *model) {
  engine->model = model;
  YOKE_TRY(md_build_common_programs(engine, model));
  YOKE_TRY(migrate(engine, MD_BETWEEN_RUNS));
  if (engine->migration.staying == engine->atoms->count) return YOKE_OK;
  engine->atoms->listed = false;
  YOKE_TRY(md_sort_atoms(engine));
  return md_reorder(engine, engine->atoms->force);
}
