#include "script/list.h"
#include "script/state.h"
#include "system/system.h"

#include <inttypes.h>

typedef struct md_fix {
  char *id, *group; // by name, since a group can be deleted and its bit given to another
} md_fix;

static md_fix *find(const md_fixes *fixes, const char *id) {
  for (int k = 0; k < fixes->count; k++)
    if (!strcmp(fixes->items[k].id, id)) return &fixes->items[k];
  return NULL;
}

static void discard(md_fixes *fixes, md_fix *fix) {
  free(fix->id);
  free(fix->group);
  *fix = fixes->items[--fixes->count];
}

void md_fixes_free(md_fixes *fixes) {
  for (int k = 0; k < fixes->count; k++) {
    free(fixes->items[k].id);
    free(fixes->items[k].group);
  }
  free(fixes->items);
}

static yoke_status fix_command(md_simulation *simulation, md_words *words) {
  md_fixes *fixes = &simulation->script->fixes;
  const char *id = NULL, *group = NULL;
  YOKE_TRY(md_words_text(words, "the ID", &id));
  md_words at_group = *words; // the style is judged first, since that needs no state
  YOKE_TRY(md_words_text(words, "the group", &group));
  YOKE_TRY(md_words_choice(words, "fix style", MD_CHOICES("nve"), &(int){0}));
  YOKE_TRY(md_system_require_box(simulation, words));
  YOKE_TRY(md_system_take_group(simulation->system, &at_group, &(uint32_t){0}));

  md_fix *old = find(fixes, id);
  if (old) discard(fixes, old);
  md_fix *grown = md_list_grow(simulation->stage, fixes->items, fixes->count, sizeof *grown);
  if (!grown) return YOKE_FAILED;
  fixes->items = grown;
  md_fix *fix = &grown[fixes->count++];
  *fix = (md_fix){md_text_copy(simulation->stage, id), md_text_copy(simulation->stage, group)};
  return fix->id && fix->group ? YOKE_OK : YOKE_FAILED;
}

static yoke_status unfix_command(md_simulation *simulation, md_words *words) {
  md_fixes *fixes = &simulation->script->fixes;
  const char *id = NULL;
  YOKE_TRY(md_words_text(words, "the ID", &id));
  md_fix *fix = find(fixes, id);
  if (!fix) return md_refuse(words, "there is no fix '%s'", id);
  discard(fixes, fix);
  return YOKE_OK;
}

const md_command md_fix_commands[] = {{"fix", fix_command}, {"unfix", unfix_command}, {0}};

static yoke_status refuse_overlap(md_simulation *simulation, const md_words *words) {
  const md_atoms *atoms = simulation->atoms;
  const uint32_t *groups = yoke_buffer_host_rows(atoms->groups, YOKE_READ, 0, atoms->count);
  const int64_t *id = yoke_buffer_host_rows(atoms->id, YOKE_READ, 0, atoms->count);
  if (!groups || !id) return YOKE_FAILED;
  int64_t first = INT64_MAX;
  for (int64_t k = 0; k < atoms->count; k++) {
    const uint32_t moving = groups[k] & simulation->model.moving_groups;
    if (moving & (moving - 1) && id[k] < first) first = id[k];
  }
  YOKE_TRY(yoke_comm_reduce(simulation->comm, YOKE_MINIMUM, YOKE_INT64, &first, 1));
  if (first == INT64_MAX) return YOKE_OK;
  return md_refuse(words,
                   "atom %" PRId64 " is in the groups of two nve fixes, and would be moved "
                   "twice in a step; unfix one or change its group",
                   first);
}

yoke_status md_fixes_prepare(md_simulation *simulation, const md_words *words) {
  const md_fixes *fixes = &simulation->script->fixes;
  uint32_t *moving = &simulation->model.moving_groups;
  *moving = 0;
  for (int k = 0; k < fixes->count; k++) {
    const md_fix *fix = &fixes->items[k];
    const uint32_t group = md_system_find_group(simulation->system, fix->group);
    if (!group)
      return md_refuse(words, "the group '%s' of fix %s has been deleted", fix->group, fix->id);
    if (*moving & group)
      return md_refuse(words, "two nve fixes would move the group '%s' twice in a step; unfix one",
                       fix->group);
    *moving |= group;
  }
  return fixes->count > 1 && !simulation->rehearsal ? refuse_overlap(simulation, words) : YOKE_OK;
}
