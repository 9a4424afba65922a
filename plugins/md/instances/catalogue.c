// The styles that the plugins on the path offer.
#include "instances/state.h"

#include <string.h>

static const char *const WHAT[] = {[MD_FIX] = "fix style",
                                   [MD_COMPUTE] = "compute style",
                                   [MD_PAIR] = "pair style",
                                   [MD_BOND_STYLE] = "bond style",
                                   [MD_ANGLE_STYLE] = "angle style",
                                   [MD_DIHEDRAL_STYLE] = "dihedral style",
                                   [MD_IMPROPER_STYLE] = "improper style",
                                   [MD_KSPACE] = "kspace style"};

static md_catalogue_entry *entry_named(md_catalogue_entry *entry, const char *name) {
  while (entry->name && strcmp(entry->name, name) != 0) entry++;
  return entry;
}

static bool is_newer(const md_style *style) {
  return style->struct_size > sizeof(md_style) || style->services_size > sizeof(md_services) ||
         (style->thermometer && style->thermometer->struct_size > sizeof(md_thermometer)) ||
         (style->relaxation && style->relaxation->struct_size > sizeof(md_relaxation));
}

static yoke_status enter(md_simulation *simulation, const md_style *offered) {
  if (offered->struct_size < offsetof(md_style, create) || !offered->name ||
      offered->kind < MD_FIX || offered->kind >= MD_KINDS_END)
    return yoke_stage_fail(
        simulation->stage, YOKE_BAD_INPUT,
        "a plugin on the path offers an md style without MD_STYLE_HEAD, a name or a kind");
  md_style style = {0}; // members that an older plugin lacks stay zero
  memcpy(&style, offered,
         offered->struct_size < sizeof style ? offered->struct_size : sizeof style);
  if (is_newer(&style))
    return yoke_stage_fail(simulation->stage, YOKE_BAD_INPUT,
                           "the style '%s' was built for a newer yoke; rebuild its plugin, or take "
                           "it off the plugin path",
                           offered->name);
  md_catalogue_entry *entry =
      entry_named(simulation->instances->catalogue[offered->kind], offered->name);
  if (entry->name) return YOKE_OK; // as with plugins, the first on the path wins
  *entry = (md_catalogue_entry){style.name, style};
  return YOKE_OK;
}

yoke_status md_catalogue_collect(md_simulation *simulation) {
  const void *const *offers = NULL;
  YOKE_TRY(yoke_stage_collect_offers(simulation->stage, MD_STYLE_OFFER, 1, &offers));
  size_t count = 0;
  while (offers[count]) count++;
  for (md_kind kind = MD_FIX; kind < MD_KINDS_END; kind++) {
    md_catalogue_entry **entries = &simulation->instances->catalogue[kind];
    *entries = yoke_stage_allocate(simulation->stage, count + 1, sizeof **entries);
    if (!*entries) return YOKE_FAILED;
  }
  for (size_t k = 0; k < count; k++) YOKE_TRY(enter(simulation, offers[k]));
  return YOKE_OK;
}

void md_catalogue_free(md_instances *instances) {
  for (md_kind kind = MD_FIX; kind < MD_KINDS_END; kind++) free(instances->catalogue[kind]);
}

const md_style *md_style_named(const md_simulation *simulation, md_kind kind, const char *name) {
  const md_catalogue_entry *entry = entry_named(simulation->instances->catalogue[kind], name);
  return entry->name ? &entry->style : NULL;
}

yoke_status md_take_style(const md_simulation *simulation, md_words *words, md_kind kind,
                          const md_style **style) {
  const md_catalogue_entry *entries = simulation->instances->catalogue[kind];
  int index = 0;
  yoke_stage *stage = simulation->stage;
  const bool named = md_words_left(words);
  const yoke_status status = md_words_entry(words, WHAT[kind], entries, sizeof *entries, &index);
  if (status != YOKE_OK)
    return yoke_stage_fail(stage, status, "%s%s", yoke_stage_error(stage),
                           named ? yoke_stage_passed_over(stage) : "");
  *style = &entries[index].style;
  return YOKE_OK;
}
