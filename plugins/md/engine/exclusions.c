// Takes excluded pairs out of new lists, in a pass that runs without exclusions do not pay for.
#include "engine/state.h"

#include <string.h>

static bool excludes_any(const md_exclusions *exclusions) {
  uint32_t any = exclusions->within | exclusions->across;
  for (int bit = 0; bit < MD_MAX_GROUPS; bit++) any |= exclusions->groups[bit];
  return any || exclusions->types;
}

yoke_status md_build_exclusion_program(md_engine *engine, const md_model *model) {
  if (!excludes_any(&model->exclusions)) return YOKE_OK;
  return md_build_program(engine->stage, model, "md/exclusions.c", NULL, NULL,
                          &engine->programs.exclusions);
}

yoke_status md_apply_exclusions(md_engine *engine) {
  const md_exclusions *exclusions = &engine->model->exclusions;
  const md_lists *lists = &engine->lists;
  if (!excludes_any(exclusions)) return YOKE_OK;
  md_exclusion_rules rules = {.types = exclusions->types ? engine->model->types : 0,
                              .within = exclusions->within,
                              .across = exclusions->across};
  memcpy(rules.groups, exclusions->groups, sizeof rules.groups);
  YOKE_TRY(md_fill_buffer(engine->excluded_types, exclusions->types,
                          (size_t)rules.types * rules.types * sizeof(bool)));
  YOKE_TRY(md_engine_fill_halo(engine, engine->atoms->groups));
  if (rules.within | rules.across) YOKE_TRY(md_engine_fill_halo(engine, engine->atoms->molecule));
  return YOKE_LAUNCH(engine->programs.exclusions, "exclude", YOKE_GRID(engine->atoms->count),
                     YOKE_VALUE(md_site_frame, lists->frame), YOKE_VALUE(md_exclusion_rules, rules),
                     YOKE_IN(engine->excluded_types), YOKE_IN(engine->atoms->groups),
                     YOKE_IN(lists->sites), YOKE_IN(engine->atoms->public_molecule),
                     YOKE_INOUT(lists->neighbours), YOKE_INOUT(lists->counts),
                     YOKE_INOUT(engine->resolution.specials));
}
