// Puts the pair forces and the moves after them off, so that one kernel can do them all.
#include "engine/deformation.h"
#include "engine/state.h"

#include <string.h>

static yoke_argument rows_if(yoke_buffer *buffer, bool reads, bool writes, int64_t rows) {
  const yoke_access access = !writes ? YOKE_READ : reads ? YOKE_READ_WRITE : YOKE_WRITE;
  return (yoke_argument)YOKE_ROWS(buffer, access, 0, reads || writes ? rows : 0);
}

// Makes room for the forces only if they are to be stored.
static yoke_status plan_forces(md_engine *engine, bool adds_to_stored, md_motion *motion) {
  motion->reads_forces = adds_to_stored;
  motion->writes_forces = !motion->publishes;
  if (motion->reads_forces) return YOKE_OK;
  return yoke_buffer_reset(engine->atoms->force, motion->writes_forces ? engine->atoms->count : 0);
}

// What every kernel that moves atoms takes of them.
typedef struct moved_rows {
  yoke_argument position, velocity, force, next_sites;
} moved_rows;

static moved_rows rows_of(const md_engine *engine, const md_motion *m, yoke_access writing) {
  const md_atoms *atoms = engine->atoms;
  const bool keeps = writing & YOKE_READ;
  return (moved_rows){
      rows_if(atoms->position, m->reads_positions, m->writes_positions, atoms->count),
      rows_if(atoms->velocity, m->reads_velocities, m->writes_velocities, atoms->count),
      rows_if(atoms->force, m->reads_forces || (keeps && m->writes_forces), m->writes_forces,
              atoms->count),
      YOKE_ROWS(engine->lists.next_sites, writing, 0, YOKE_ALL_ROWS)};
}

static yoke_status launch_step(md_engine *engine, const md_part *part, const void *context) {
  const md_motion *motion = context;
  const md_atoms *atoms = engine->atoms;
  const md_lists *lists = &engine->lists;
  const moved_rows rows = rows_of(engine, motion, part->writing);
  return YOKE_LAUNCH(engine->programs.step, "step", YOKE_GRID(part->atoms),
                     YOKE_VALUE(md_site_frame, lists->frame), YOKE_VALUE(md_motion, *motion),
                     YOKE_IN(engine->pair_table), YOKE_IN(engine->half_kicks),
                     YOKE_IN(lists->neighbours), YOKE_IN(lists->counts), part->sites,
                     YOKE_IN(lists->anchors), YOKE_IN(atoms->groups), YOKE_IN(atoms->id),
                     rows.position, rows.velocity, rows.force, rows.next_sites,
                     YOKE_INOUT(engine->alarms), MD_PAIR_DATA(engine), part->chosen);
}

static yoke_status launch(md_engine *engine, md_motion *m) {
  const md_atoms *atoms = engine->atoms;
  const md_lists *lists = &engine->lists;
  const int64_t count = atoms->count;
  const bool finds_forces = engine->pending.forces == MD_FORCES_DUE;
  const bool carries_forces = engine->pending.forces == MD_FORCES_CARRIED;
  if (finds_forces || carries_forces)
    YOKE_TRY(plan_forces(engine, finds_forces && engine->pending.adds_to_stored, m));
  YOKE_TRY(yoke_buffer_reset(lists->next_sites, m->publishes ? count : 0));
  if (finds_forces) return md_launch_pairs(engine, MD_WAVE, launch_step, m);
  const moved_rows rows = rows_of(engine, m, YOKE_WRITE);
  return YOKE_LAUNCH(engine->programs.move, "move", YOKE_GRID(count),
                     YOKE_VALUE(md_site_frame, lists->frame), YOKE_VALUE(md_motion, *m),
                     YOKE_IN(engine->half_kicks), YOKE_IN(atoms->type), YOKE_IN(lists->anchors),
                     YOKE_IN(atoms->groups), rows_if(lists->carried, carries_forces, false, count),
                     rows.force, rows.position, rows.velocity, rows.next_sites,
                     YOKE_INOUT(engine->alarms));
}

static md_motion planned(const md_engine *engine) {
  md_motion motion = engine->pending.motion;
  motion.timestep = engine->model->timestep;
  motion.step = engine->pending.step;
  return motion;
}

static yoke_status carry_out(md_engine *engine, md_motion motion) {
  md_pending *pending = &engine->pending;
  YOKE_TRY(launch(engine, &motion));
  pending->motion = (md_motion){0};
  pending->forces = motion.publishes ? MD_FORCES_ABSENT : MD_FORCES_STORED;
  return YOKE_OK;
}

static yoke_status clear_forces(md_engine *engine) {
  engine->pending.forces = MD_FORCES_STORED;
  YOKE_TRY(yoke_buffer_reset(engine->atoms->force, engine->atoms->count));
  return yoke_buffer_zero(engine->atoms->force);
}

yoke_status md_engine_settle(md_engine *engine) {
  md_pending *pending = &engine->pending;
  YOKE_TRY(md_confirm_steps(engine));
  if (pending->forces == MD_FORCES_ABSENT) YOKE_TRY(clear_forces(engine));
  if (pending->forces != MD_FORCES_STORED || pending->motion.count > 0)
    YOKE_TRY(carry_out(engine, planned(engine)));
  YOKE_TRY(md_engine_update_ghosts(engine));
  return pending->box_unpublished ? md_publish_box(engine) : YOKE_OK;
}

static md_motion publishing(const md_engine *engine) {
  md_motion motion = planned(engine);
  const double leeway = md_deformation_leeway(&engine->lists.box, &engine->model->box,
                                              engine->radius, engine->model->lists.skin);
  motion.stale_distance2 = leeway < 0 ? -1 : leeway * leeway;
  motion.evaluation = engine->evaluations;
  motion.publishes = motion.reads_positions = true;
  return motion;
}

yoke_status md_publish_sites(md_engine *engine, bool watches) {
  md_lists *lists = &engine->lists;
  if (engine->pending.frame_outdated) {
    // Forces that are still due need the frame of the sites that they come from.
    if (engine->pending.forces == MD_FORCES_DUE) YOKE_TRY(md_engine_settle(engine));
    md_layout_follow_box(&engine->model->box, engine->model->double_precision, &lists->frame);
    engine->pending.frame_outdated = false;
  }
  md_motion motion = publishing(engine);
  motion.watches = watches;
  YOKE_TRY(carry_out(engine, motion));
  return yoke_buffer_swap(lists->sites, lists->next_sites);
}

md_motion md_take_publishing_motion(md_engine *engine) {
  md_motion motion = publishing(engine);
  motion.reads_forces = false;
  engine->pending.motion = (md_motion){0};
  engine->pending.forces = MD_FORCES_ABSENT;
  return motion;
}

yoke_status md_launch_publishing_step(md_engine *engine, const md_motion *motion) {
  md_lists *lists = &engine->lists;
  YOKE_TRY(yoke_buffer_reset(lists->next_sites, engine->atoms->count));
  YOKE_TRY(md_launch_pairs(engine, MD_WAVE, launch_step, motion));
  return yoke_buffer_swap(lists->sites, lists->next_sites);
}

void md_engine_add_pair_forces(md_engine *engine) {
  md_pending *pending = &engine->pending;
  pending->adds_to_stored = pending->forces == MD_FORCES_STORED;
  pending->forces = MD_FORCES_DUE;
  pending->step = engine->model->step;
}

static yoke_status put_off(md_engine *engine, md_move move) {
  md_motion *motion = &engine->pending.motion;
  if (motion->count == MD_MAX_MOVES) YOKE_TRY(md_engine_settle(engine));
  motion->moves[motion->count++] = move;
  motion->reads_groups |= !(move.group & MD_GROUP_ALL);
  motion->reads_forces |= move.kind == MD_KICK;
  motion->writes_velocities |= move.kind == MD_KICK || move.kind == MD_MAP_VELOCITY;
  motion->writes_positions |= move.kind == MD_DRIFT || move.kind == MD_MAP_POSITION;
  motion->reads_velocities |= move.kind != MD_MAP_POSITION;
  motion->reads_positions = motion->writes_positions;
  return YOKE_OK;
}

yoke_status md_engine_kick(md_engine *engine, uint32_t group) {
  return put_off(engine, (md_move){.kind = MD_KICK, .group = group});
}

yoke_status md_engine_drift(md_engine *engine, uint32_t group) {
  return put_off(engine, (md_move){.kind = MD_DRIFT, .group = group});
}

yoke_status md_engine_scale_velocities(md_engine *engine, uint32_t group, const double matrix[6]) {
  md_move move = {.kind = MD_MAP_VELOCITY, .group = group};
  memcpy(move.matrix, matrix, sizeof move.matrix);
  return put_off(engine, move);
}

yoke_status md_engine_change_box(md_engine *engine, const md_box *box, uint32_t group) {
  YOKE_TRY(md_confirm_steps(engine));
  md_box *own = &engine->model->box;
  md_move move = {.kind = MD_MAP_POSITION, .group = group};
  md_deformation(own, box, move.matrix, move.offset);
  if (group) YOKE_TRY(put_off(engine, move));
  memmove(own->low, box->low, sizeof own->low);
  memmove(own->high, box->high, sizeof own->high);
  own->xy = box->xy, own->xz = box->xz, own->yz = box->yz;
  engine->pending.box_unpublished = engine->pending.frame_outdated = true;
  engine->pending.layout_outdated = true;
  return YOKE_OK;
}

typedef struct summed_step {
  md_motion motion;
  uint32_t group;
} summed_step;

static yoke_status launch_step_and_sum(md_engine *engine, const md_part *part,
                                       const void *context) {
  const summed_step *step = context;
  const md_atoms *atoms = engine->atoms;
  const md_lists *lists = &engine->lists;
  const yoke_argument arguments[] = {
      YOKE_VALUE(md_site_frame, lists->frame),
      YOKE_VALUE(md_motion, step->motion),
      YOKE_VALUE(uint32_t, step->group),
      YOKE_IN(engine->pair_table),
      YOKE_IN(engine->half_kicks),
      YOKE_IN(engine->masses),
      YOKE_IN(lists->neighbours),
      YOKE_IN(lists->counts),
      part->sites,
      YOKE_IN(atoms->groups),
      YOKE_IN(atoms->id),
      YOKE_IN(atoms->velocity),
      rows_if(atoms->force, step->motion.reads_forces, false, atoms->count),
      YOKE_ROWS(lists->carried, part->writing, 0, YOKE_ALL_ROWS),
      YOKE_INOUT(engine->alarms),
      MD_PAIR_DATA(engine),
      part->chosen};
  return md_total_launch_part(&engine->mvv_sum, part, engine->programs.step_and_sum, "step_and_sum",
                              arguments, YOKE_COUNT(arguments));
}

yoke_status md_engine_sum_mvv(md_engine *engine, uint32_t group, double *sum) {
  if (engine->pending.forces != MD_FORCES_DUE || engine->mvv_sum.exact.program) {
    md_group_sums sums;
    YOKE_TRY(md_engine_sum_group(engine, group, &sums));
    *sum = sums.mvv;
    return YOKE_OK;
  }
  YOKE_TRY(md_confirm_steps(engine));
  md_motion motion = planned(engine);
  motion.reads_groups |= !(group & MD_GROUP_ALL);
  motion.reads_velocities = true;
  motion.reads_forces = engine->pending.adds_to_stored;
  YOKE_TRY(yoke_buffer_reset(engine->lists.carried, engine->atoms->count));
  if (!engine->programs.step_and_sum) YOKE_TRY(md_build_thermostat_program(engine, engine->model));
  YOKE_TRY(md_launch_pairs(engine, md_total_stretch(&engine->mvv_sum), launch_step_and_sum,
                           &(summed_step){motion, group}));
  engine->pending.forces = MD_FORCES_CARRIED;
  return md_total_read(&engine->mvv_sum, sum);
}
