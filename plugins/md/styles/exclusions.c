// neigh_modify exclude.
#include "styles/field.h"
#include "system/system.h"

static yoke_status exclude_types(md_simulation *simulation, md_words *words) {
  bool **excluded = &simulation->script->pair.excluded_types;
  const int types = simulation->model.types;
  int64_t i = 0, j = 0;
  YOKE_TRY(md_words_integer(words, "the first type", 1, types, &i));
  YOKE_TRY(md_words_integer(words, "the second type", 1, types, &j));
  if (!*excluded)
    *excluded = yoke_stage_allocate(simulation->stage, (size_t)types * types, sizeof(bool));
  if (!*excluded) return YOKE_FAILED;
  (*excluded)[(i - 1) * types + j - 1] = (*excluded)[(j - 1) * types + i - 1] = true;
  simulation->model.exclusions.types = *excluded;
  return YOKE_OK;
}

static yoke_status exclude_groups(md_simulation *simulation, md_words *words) {
  uint32_t a = 0, b = 0, *shunned = simulation->model.exclusions.groups;
  YOKE_TRY(md_system_take_group(simulation->system, words, &a));
  YOKE_TRY(md_system_take_group(simulation->system, words, &b));
  shunned[__builtin_ctz(a)] |= b;
  shunned[__builtin_ctz(b)] |= a;
  return YOKE_OK;
}

static yoke_status exclude_molecules(md_simulation *simulation, md_words *words, uint32_t *groups) {
  uint32_t group = 0;
  if (!simulation->model.topology.has_molecules)
    return md_refuse(words, "this atom style has no molecule ids");
  YOKE_TRY(md_system_take_group(simulation->system, words, &group));
  *groups |= group;
  return YOKE_OK;
}

yoke_status md_pair_take_exclusion(md_simulation *simulation, md_words *words) {
  enum { NONE, TYPE, GROUP, WITHIN, ACROSS };
  md_exclusions *exclusions = &simulation->model.exclusions;
  int kind = 0;
  YOKE_TRY(md_words_choice(words, "exclusion",
                           MD_CHOICES("none", "type", "group", "molecule/intra", "molecule/inter"),
                           &kind));
  if (kind != NONE) {
    YOKE_TRY(md_system_require_box(simulation, words));
    if (kind >= WITHIN)
      return exclude_molecules(simulation, words,
                               kind == WITHIN ? &exclusions->within : &exclusions->across);
    return kind == TYPE ? exclude_types(simulation, words) : exclude_groups(simulation, words);
  }
  free(simulation->script->pair.excluded_types);
  simulation->script->pair.excluded_types = NULL;
  *exclusions = (md_exclusions){0};
  return YOKE_OK;
}
