// Groups as fixes and computes see them. A dynamic one is kept up by the fix GROUP_NAME.
#include "instances/state.h"

#include <stdio.h>
#include <string.h>

static const char STYLE[] = "group/dynamic";

static md_instance *chooser_of(const md_simulation *simulation, uint32_t group) {
  md_instance *fix = NULL;
  for (int k = 0; (fix = md_instance_at(simulation, MD_FIX, k)); k++)
    if (fix->group == group && !strcmp(fix->style->name, STYLE)) break;
  return fix;
}

bool md_group_is_dynamic(md_instance *self, uint32_t group) {
  return chooser_of(md_simulation_of(self), group) != NULL;
}

void md_instances_make_static(md_simulation *simulation, uint32_t group) {
  md_instance *chooser = chooser_of(simulation, group);
  if (chooser) md_roster_remove(chooser);
}

yoke_status md_instances_make_dynamic(md_simulation *simulation, md_words *words,
                                      const char *name) {
  enum { MOST_WORDS = 16 };
  char id[128], *texts[MOST_WORDS] = {words->words[0], id, (char *)name, (char *)STYLE};
  snprintf(id, sizeof id, "GROUP_%s", name);
  md_words command = *words;
  command.words = texts, command.next = 1, command.count = 4;
  while (md_words_left(words) && command.count < MOST_WORDS)
    texts[command.count++] = words->words[words->next++];
  YOKE_TRY(md_roster_define(simulation, MD_FIX, &command, NULL));
  // After the other groups' fixes, and before those that use any.
  md_instance **fixes = md_roster_of(simulation, MD_FIX)->items,
              *chooser = md_instance_named(simulation, MD_FIX, id);
  int k = 0;
  while (fixes[k] != chooser) k++;
  for (; k > 0 && strcmp(fixes[k - 1]->style->name, STYLE) != 0; k--) fixes[k] = fixes[k - 1];
  fixes[k] = chooser;
  return YOKE_OK;
}

yoke_status md_instances_release_group(md_simulation *simulation, const md_words *words,
                                       uint32_t group) {
  md_instances_make_static(simulation, group);
  for (md_kind kind = MD_FIX; kind <= MD_COMPUTE; kind++) {
    md_instance *user = NULL;
    for (int k = 0; (user = md_instance_at(simulation, kind, k)); k++)
      if ((user->group | md_record_of(user)->other_groups) & group)
        return md_refuse(words, "the %s '%s' uses '%s'; un%s it first", md_kind_name(kind),
                         user->id, words->words[1], md_kind_name(kind));
  }
  return YOKE_OK;
}
