#include "restart/rows.h"

#include "instances/instances.h"

// A held array is named like its dataset.
#define PREFIX "atoms/kept/"

const md_instance *md_restart_keeper_at(const md_simulation *simulation, int index) {
  const md_instance *instance = NULL;
  for (md_kind kind = MD_FIX; kind <= MD_COMPUTE; kind++)
    for (int k = 0; (instance = md_instance_at(simulation, kind, k)); k++)
      if (instance->kept_rows && index-- == 0) return instance;
  return NULL;
}

void md_restart_kept_path(const md_instance *instance, char path[MD_KEPT_PATH_BYTES]) {
  snprintf(path, MD_KEPT_PATH_BYTES, PREFIX "%s %s/%s",
           instance->style->kind == MD_FIX ? "fix" : "compute", instance->id,
           instance->style->name);
}

static bool is_held(const char *name) { return !strncmp(name, PREFIX, strlen(PREFIX)); }

yoke_status md_restart_hold_rows(md_simulation *simulation, const char *path, int64_t width,
                                 yoke_buffer **rows) {
  enum { WIDEST = 1024 };
  if (!is_held(path) || width > WIDEST)
    return yoke_stage_fail(simulation->stage, YOKE_BAD_INPUT,
                           "'%.60s' is not as write_restart leaves it", path);
  YOKE_TRY(yoke_buffer_create(
      simulation->stage,
      YOKE_SPEC(yoke_buffer_spec, .name = path, .type = YOKE_DOUBLE, .row_shape = {width}), rows));
  return md_atoms_add_array(simulation->atoms, *rows);
}

static void drop(md_atoms *atoms, yoke_buffer *held) {
  md_atoms_remove_array(atoms, held);
  yoke_buffer_destroy(held);
}

yoke_status md_restart_resume_rows(md_instance *instance) {
  if (!instance->kept_rows || instance->rehearsal) return YOKE_OK;
  md_simulation *simulation = md_simulation_of(instance);
  md_atoms *atoms = simulation->atoms;
  char path[MD_KEPT_PATH_BYTES];
  md_restart_kept_path(instance, path);
  for (int k = 0; k < atoms->array_count; k++) {
    yoke_buffer *held = atoms->arrays[k];
    if (strcmp(yoke_buffer_describe(held)->name, path) != 0) continue;
    YOKE_TRY(yoke_buffer_swap(instance->kept_rows, held));
    drop(atoms, held);
    md_log(simulation, "Resetting per-atom info of %s from restart file\n",
           instance->origin->words[0]);
    break;
  }
  return YOKE_OK;
}

void md_restart_drop_rows(md_simulation *simulation) {
  md_atoms *atoms = simulation->atoms;
  for (int k = atoms->array_count - 1; k >= 0; k--)
    if (is_held(yoke_buffer_describe(atoms->arrays[k])->name)) drop(atoms, atoms->arrays[k]);
}
