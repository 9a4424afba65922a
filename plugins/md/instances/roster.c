// A script's fixes and computes, in the order of their definition.
#include "instances/state.h"
#include "restart/restart.h"
#include "restart/rows.h"
#include "script/list.h"
#include "system/system.h"

enum { MOST_INSTANCES = 4096, MOST_ID_BYTES = 79, MOST_OWN_WORDS = 64 };

const char *md_kind_name(md_kind kind) {
  static const char *const names[MD_KINDS_END] = {[MD_FIX] = "fix",
                                                  [MD_COMPUTE] = "compute",
                                                  [MD_PAIR] = "pair_style",
                                                  [MD_BOND_STYLE] = "bond_style",
                                                  [MD_ANGLE_STYLE] = "angle_style",
                                                  [MD_DIHEDRAL_STYLE] = "dihedral_style",
                                                  [MD_IMPROPER_STYLE] = "improper_style",
                                                  [MD_KSPACE] = "kspace_style"};
  return names[kind];
}

md_roster *md_roster_of(const md_simulation *simulation, md_kind kind) {
  return kind == MD_FIX ? &simulation->instances->fixes : &simulation->instances->computes;
}

yoke_status md_instances_create(md_simulation *simulation) {
  md_instances *instances = yoke_stage_allocate(simulation->stage, 1, sizeof *instances);
  simulation->instances = instances;
  if (!instances) return YOKE_FAILED;
  md_instances_forget(simulation);
  return md_catalogue_collect(simulation);
}

void md_instances_destroy(md_simulation *simulation) {
  md_instances *instances = simulation->instances;
  if (!instances) return;
  for (md_kind kind = MD_FIX; kind <= MD_COMPUTE; kind++) {
    md_roster *roster = md_roster_of(simulation, kind);
    while (roster->count > 0) md_roster_remove(roster->items[roster->count - 1]);
    free(roster->items);
  }
  if (instances->shares) yoke_buffer_destroy(instances->shares);
  md_catalogue_free(instances);
  free(instances);
  simulation->instances = NULL;
}

void md_instances_forget(md_simulation *simulation) {
  simulation->instances->commands++;
  simulation->instances->epoch++;
}

int64_t md_instances_epoch(const md_simulation *simulation) { return simulation->instances->epoch; }

md_instance *md_instance_at(const md_simulation *simulation, md_kind kind, int index) {
  const md_roster *roster = md_roster_of(simulation, kind);
  return index < roster->count ? roster->items[index] : NULL;
}

// The roster's count where there is none.
static int index_of(const md_roster *roster, const char *id) {
  int index = 0;
  while (index < roster->count && strcmp(roster->items[index]->id, id) != 0) index++;
  return index;
}

md_instance *md_instance_named(const md_simulation *simulation, md_kind kind, const char *id) {
  return md_instance_at(simulation, kind, index_of(md_roster_of(simulation, kind), id));
}

void md_roster_remove(md_instance *instance) {
  md_roster *roster = md_roster_of(md_simulation_of(instance), instance->style->kind);
  for (int k = index_of(roster, instance->id) + 1; k < roster->count; k++)
    roster->items[k - 1] = roster->items[k];
  roster->count--;
  md_instances_forget(md_simulation_of(instance)); // others may have found it
  md_instance_destroy(instance);
}

void md_roster_remove_owned(const md_instance *owner) {
  const md_roster *computes = md_roster_of(md_simulation_of(owner), MD_COMPUTE);
  for (int k = 0; k < computes->count;) {
    if (md_record_of(computes->items[k])->owner != owner) {
      k++;
      continue;
    }
    md_roster_remove(computes->items[k]);
    k = 0; // it may have owned others
  }
}

static yoke_status insert(md_instance *instance, const md_words *words, int index) {
  md_roster *roster = md_roster_of(md_simulation_of(instance), instance->style->kind);
  if (roster->count == MOST_INSTANCES)
    return md_refuse(words, "there are %d already; remove some", MOST_INSTANCES);
  md_instance **items =
      md_list_grow(instance->stage, roster->items, roster->count, sizeof(md_instance *));
  if (!items) return YOKE_FAILED;
  roster->items = items;
  int k = roster->count++;
  for (; k > index; k--) items[k] = items[k - 1];
  items[k] = instance;
  return YOKE_OK;
}

static yoke_status take_id(md_words *words, const char **id) {
  static const char ALLOWED[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_";
  YOKE_TRY(md_words_text(words, "the ID", id));
  const size_t length = strspn(*id, ALLOWED);
  if (length > 0 && length <= MOST_ID_BYTES && !(*id)[length]) return YOKE_OK;
  return md_refuse(words, "an ID is up to %d letters, digits and underscores, not '%s'",
                   MOST_ID_BYTES, *id);
}

// As in LAMMPS, a fix takes the place of one with its ID, and a compute must have a new one.
static yoke_status make_room(md_simulation *simulation, md_kind kind, const md_words *words,
                             const char *id, int *index) {
  md_instance *old = md_instance_named(simulation, kind, id);
  if (old && kind == MD_COMPUTE)
    return md_refuse(words, "there is a compute '%s' already; uncompute it first", id);
  *index = old ? index_of(md_roster_of(simulation, kind), id) : MOST_INSTANCES;
  if (old) md_roster_remove(old);
  return YOKE_OK;
}

yoke_status md_roster_define(md_simulation *simulation, md_kind kind, md_words *words,
                             const md_instance *owner) {
  const char *id = NULL, *group = NULL;
  const md_style *style = NULL;
  int index = 0;
  YOKE_TRY(take_id(words, &id));
  md_words at_group = *words; // the style is judged first, since that needs no state
  YOKE_TRY(md_words_text(words, "the group", &group));
  YOKE_TRY(md_take_style(simulation, words, kind, &style));
  YOKE_TRY(md_system_take_group(simulation->system, &at_group, &(uint32_t){0}));
  YOKE_TRY(make_room(simulation, kind, words, id, &index));

  md_instance *instance = NULL;
  yoke_status status = md_instance_create(simulation, style, id, group, words, &instance);
  if (status == YOKE_OK && kind == MD_FIX) md_restart_resume(instance);
  if (status == YOKE_OK) status = md_restart_resume_rows(instance);
  if (status == YOKE_OK) status = insert(instance, words, index);
  if (status == YOKE_OK)
    md_record_of(instance)->owner = owner;
  else
    md_instance_destroy(instance);
  return status;
}

static yoke_status define_compute(md_simulation *simulation, const md_words *origin,
                                  const char *const *texts, const md_instance *owner) {
  char *own[MOST_OWN_WORDS] = {origin->count ? origin->words[0] : (char *)"compute"};
  md_words words = *origin;
  words.words = own;
  for (words.count = words.next = 1; *texts && words.count < MOST_OWN_WORDS; texts++)
    own[words.count++] = (char *)*texts;
  YOKE_TRY(md_roster_define(simulation, MD_COMPUTE, &words, owner));
  if (!*texts && !md_words_left(&words)) return YOKE_OK;
  return md_refuse(origin, "its compute '%s' has too many words", own[1]);
}

yoke_status md_instances_define_compute(md_simulation *simulation, const md_words *origin,
                                        const char *const *words) {
  return define_compute(simulation, origin, words, NULL);
}

yoke_status md_define_compute(md_instance *self, const char *const *words) {
  return define_compute(md_simulation_of(self), self->origin, words, self);
}

yoke_status md_find(md_instance *self, md_kind kind, const char *id, md_instance **found) {
  *found = md_instance_named(md_simulation_of(self), kind, id);
  if (*found) return YOKE_OK;
  return md_refuse(self->origin, "there is no %s '%s'", md_kind_name(kind), id);
}

md_instance *md_fix_at(md_instance *self, int index) {
  return md_instance_at(md_simulation_of(self), MD_FIX, index);
}
