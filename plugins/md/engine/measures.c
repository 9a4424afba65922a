// The sums and extremes over the atoms that md itself needs.
#include "engine/state.h"

#include <math.h>
#include <string.h>

yoke_status md_engine_atom_totals(md_engine *engine, const md_model *model,
                                  md_atom_totals *totals) {
  const md_atoms *atoms = engine->atoms;
  yoke_program *const *program = &engine->programs.atom_totals;
  if (!*program) YOKE_TRY(md_build_common_programs(engine, model));
  YOKE_TRY(md_engine_settle(engine));
  YOKE_TRY(md_load_masses(engine, model));
  YOKE_TRY(MD_LAUNCH_TOTAL(&engine->atom_sums, *program, "sum_atoms", YOKE_IN(engine->masses),
                           YOKE_IN(atoms->type), YOKE_IN(atoms->force)));
  YOKE_TRY(MD_LAUNCH_TOTAL(&engine->largest_force, *program, "find_largest_force",
                           YOKE_IN(atoms->force)));
  double sums[MD_ATOM_SUMS], largest = 0;
  YOKE_TRY(md_total_read(&engine->atom_sums, sums));
  YOKE_TRY(md_total_read(&engine->largest_force, &largest));
  totals->mass = sums[MD_MASS];
  totals->force_squared = sums[MD_FORCE_SQUARED];
  totals->largest_force_component = fmax(largest, 0);
  return YOKE_OK;
}

yoke_status md_engine_sum_group(md_engine *engine, uint32_t group, md_group_sums *sums) {
  const md_atoms *atoms = engine->atoms;
  YOKE_TRY(md_engine_settle(engine));
  YOKE_TRY(MD_LAUNCH_TOTAL(&engine->group_sums, engine->programs.atom_totals, "sum_group",
                           YOKE_VALUE(uint32_t, group), YOKE_IN(atoms->groups),
                           YOKE_IN(engine->masses), YOKE_IN(atoms->type),
                           YOKE_IN(atoms->velocity)));
  double columns[MD_GROUP_SUMS];
  YOKE_TRY(md_total_read(&engine->group_sums, columns));
  memcpy(sums->tensor, columns, sizeof sums->tensor);
  sums->mvv = columns[MD_MVV];
  sums->count = (int64_t)columns[MD_MEMBERS];
  return YOKE_OK;
}

yoke_status md_find_extent(md_engine *engine, md_bounds *extent) {
  YOKE_TRY(MD_LAUNCH_TOTAL(&engine->extent, engine->programs.atom_totals, "find_extent",
                           YOKE_VALUE(md_map, md_layout_to_fractions(&engine->model->box)),
                           YOKE_IN(engine->atoms->position)));
  double maxima[6];
  YOKE_TRY(md_total_read(&engine->extent, maxima));
  for (int axis = 0; axis < 3; axis++) {
    extent->low[axis] = -maxima[axis];
    extent->high[axis] = maxima[3 + axis];
  }
  return YOKE_OK;
}
