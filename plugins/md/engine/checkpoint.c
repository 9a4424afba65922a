// The engine in a checkpoint. Subdomains, ghosts, lists and the order of the atoms all follow from
// the positions and the box of the latest rebuild, so a restart makes that rebuild once more.
#include "checkpoint/members.h"
#include "engine/state.h"

#include <stdio.h>

yoke_status md_note_listed_positions(md_engine *engine) {
  const md_atoms *atoms = engine->atoms;
  yoke_buffer **listed = &engine->lists.positions;
  if (!*listed)
    YOKE_TRY(yoke_buffer_create(engine->stage,
                                YOKE_SPEC(yoke_buffer_spec, .name = "listed positions",
                                          .type = YOKE_DOUBLE, .row_shape = {3}),
                                listed));
  YOKE_TRY(yoke_buffer_reset(*listed, atoms->count));
  return yoke_buffer_copy(*listed, 0, atoms->position, 0, atoms->count);
}

// Stages may give their arrays the same name. They add them first, and always in one order.
static void name_array(const md_atoms *atoms, int index, char name[320]) {
  const char *own = yoke_buffer_describe(atoms->arrays[index])->name;
  int namesakes = 0;
  for (int k = 0; k < index; k++)
    namesakes += !strcmp(own, yoke_buffer_describe(atoms->arrays[k])->name);
  const int length = snprintf(name, 300, "atoms/%s", own);
  if (namesakes && length < 300) snprintf(name + length, 20, ".%d", namesakes + 1);
}

static yoke_status keep_arrays(md_atoms *atoms, yoke_checkpoint *checkpoint) {
  for (int k = 0; k < atoms->array_count; k++) {
    char name[320];
    name_array(atoms, k, name);
    YOKE_TRY(yoke_checkpoint_buffer(checkpoint, name, atoms->arrays[k]));
  }
  return YOKE_OK;
}

// What a rebuild starts from. The box is that of the lists.
typedef struct setting {
  md_box box;
  double halo;
  int growths, arrays;
  bool balanced;
} setting;

static yoke_status keep_setting(md_engine *engine, yoke_checkpoint *checkpoint, setting *kept) {
  static const md_member MEMBERS[] = {MD_INNER_MEMBER(setting, box, md_box_members),
                                      MD_MEMBER(setting, halo),
                                      MD_MEMBER(setting, growths),
                                      MD_MEMBER(setting, arrays),
                                      MD_MEMBER(setting, balanced),
                                      {0}};
  YOKE_TRY(md_keep_struct(engine->stage, checkpoint, "rebuild", MEMBERS, kept));
  if (yoke_checkpoint_restores(checkpoint) && yoke_checkpoint_ranks(checkpoint) != engine->ranks) {
    kept->balanced = engine->balanced;
    return YOKE_OK;
  }
  // Equal bricks too, since they were cut for the box at the run's start.
  engine->balanced |= yoke_checkpoint_restores(checkpoint);
  return yoke_checkpoint_values(checkpoint, "rebuild/subdomains", YOKE_DOUBLE, engine->subdomains,
                                (int64_t)(engine->ranks * sizeof(md_bounds) / sizeof(double)));
}

static yoke_status keep_counters(md_engine *engine, yoke_checkpoint *checkpoint) {
  static const md_member MEMBERS[] = {MD_MEMBER(md_engine, lists.age),
                                      MD_MEMBER(md_engine, pending.jumped),
                                      MD_MEMBER(md_engine, statistics.builds),
                                      MD_MEMBER(md_engine, statistics.dangerous_builds),
                                      {0}};
  return md_keep_struct(engine->stage, checkpoint, "engine", MEMBERS, engine);
}

yoke_status md_engine_save(md_engine *engine, yoke_checkpoint *checkpoint) {
  setting kept = {engine->lists.box, engine->resolution.halo, engine->resolution.growths,
                  engine->atoms->array_count, engine->balanced};
  YOKE_TRY(keep_setting(engine, checkpoint, &kept));
  YOKE_TRY(keep_counters(engine, checkpoint));
  YOKE_TRY(keep_arrays(engine->atoms, checkpoint));
  YOKE_TRY(yoke_checkpoint_buffer(checkpoint, "force", engine->atoms->force));
  return yoke_checkpoint_buffer(checkpoint, "rebuild/position", engine->lists.positions);
}

yoke_status md_engine_load_atoms(md_engine *engine, yoke_checkpoint *checkpoint) {
  md_atoms *atoms = engine->atoms;
  int64_t count = 0;
  YOKE_TRY(yoke_checkpoint_count(checkpoint, "atoms/id", &count));
  YOKE_TRY(md_atoms_resize(atoms, count < 0 ? 0 : count));
  for (int k = 0; k < atoms->array_count; k++) {
    char name[320];
    name_array(atoms, k, name);
    YOKE_TRY(yoke_checkpoint_count(checkpoint, name, &count));
    if (count >= 0) YOKE_TRY(yoke_checkpoint_buffer(checkpoint, name, atoms->arrays[k]));
  }
  return YOKE_OK;
}

// Rows that have to follow the atoms through the rebuild.
static yoke_status load_passenger(md_engine *engine, yoke_checkpoint *checkpoint, const char *name,
                                  yoke_buffer **rows) {
  YOKE_TRY(yoke_buffer_create(
      engine->stage,
      YOKE_SPEC(yoke_buffer_spec, .name = name, .type = YOKE_DOUBLE, .row_shape = {3}), rows));
  YOKE_TRY(md_atoms_add_array(engine->atoms, *rows));
  return yoke_checkpoint_buffer(checkpoint, name, *rows);
}

static yoke_status unload_passenger(md_engine *engine, yoke_buffer *rows, yoke_buffer *place) {
  md_atoms_remove_array(engine->atoms, rows);
  const yoke_status status = yoke_buffer_swap(place, rows);
  yoke_buffer_destroy(rows);
  return status;
}

static yoke_status repeat_rebuild(md_engine *engine, md_model *model, const setting *kept) {
  model->box = kept->box;
  YOKE_TRY(md_engine_start(engine, model));
  md_resolution *resolution = &engine->resolution;
  if (resolution->halo >= kept->halo) return YOKE_OK;
  resolution->halo = kept->halo;
  resolution->growths = kept->growths;
  engine->pending.layout_outdated = true;
  md_engine_demand_rebuild(engine);
  return md_engine_follow_atoms(engine, &(bool){false});
}

static bool have_one_shape(const md_box *a, const md_box *b) {
  bool same = a->xy == b->xy && a->xz == b->xz && a->yz == b->yz;
  for (int axis = 0; axis < 3; axis++)
    same &= a->low[axis] == b->low[axis] && a->high[axis] == b->high[axis];
  return same;
}

// A change of the box would also keep the host from running ahead, until the next rebuild.
static yoke_status catch_up(md_engine *engine, const md_box *box) {
  if (!have_one_shape(&engine->model->box, box)) YOKE_TRY(md_engine_change_box(engine, box, 0));
  engine->evaluations++;
  YOKE_TRY(md_publish_sites(engine, false));
  return engine->layout.has_halo ? md_send_sites(engine) : YOKE_OK;
}

yoke_status md_engine_resume(md_engine *engine, md_model *model, yoke_checkpoint *checkpoint) {
  md_atoms *atoms = engine->atoms;
  const md_box box = model->box;
  setting kept = {0};
  YOKE_TRY(keep_setting(engine, checkpoint, &kept));
  YOKE_TRY(md_engine_load_atoms(engine, checkpoint));
  yoke_buffer *positions = NULL;
  YOKE_TRY(load_passenger(engine, checkpoint, "rebuild/position", &positions));
  YOKE_TRY(yoke_buffer_swap(atoms->position, positions));
  YOKE_TRY(load_passenger(engine, checkpoint, "force", &engine->resumed_forces));
  engine->repeats_rebuild = true;
  YOKE_TRY(repeat_rebuild(engine, model, &kept));
  engine->repeats_rebuild = false;
  engine->balanced = kept.balanced;
  YOKE_TRY(unload_passenger(engine, positions, atoms->position));
  return catch_up(engine, &box);
}

yoke_status md_engine_resume_forces(md_engine *engine, yoke_checkpoint *checkpoint) {
  YOKE_TRY(md_engine_settle(engine));
  YOKE_TRY(unload_passenger(engine, engine->resumed_forces, engine->atoms->force));
  engine->resumed_forces = NULL;
  YOKE_TRY(md_clear_alarms(engine));
  return keep_counters(engine, checkpoint);
}

yoke_status md_engine_check_arrays(md_engine *engine, yoke_checkpoint *checkpoint) {
  int32_t saved = 0, found = 0;
  YOKE_TRY(yoke_checkpoint_values(checkpoint, "rebuild/arrays", YOKE_INT32, &saved, 1));
  for (int k = 0; k < engine->atoms->array_count; k++) {
    char name[320];
    int64_t count = 0;
    name_array(engine->atoms, k, name);
    YOKE_TRY(yoke_checkpoint_count(checkpoint, name, &count));
    found += count >= 0;
  }
  if (found == saved) return YOKE_OK;
  return yoke_stage_fail(engine->stage, YOKE_BAD_INPUT,
                         "the checkpoint has %d per-atom arrays that no plugin has made again",
                         saved - found);
}
