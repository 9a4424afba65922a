// Sums and extremes over the atoms of all ranks.
#include "engine/state.h"

#include <string.h>

// Enough teams to fill a GPU, each with whole blocks of atoms.
enum { MOST_TEAMS = 4096, ATOMS_PER_BLOCK = 128 };

typedef struct shares {
  int64_t teams, stretch;
} shares;

static shares share_out(int64_t count) {
  const int64_t stretch = (count / ((int64_t)MOST_TEAMS * ATOMS_PER_BLOCK) + 1) * ATOMS_PER_BLOCK;
  return (shares){(count + stretch - 1) / stretch, stretch};
}

static yoke_status combine(md_engine *engine, const md_partials *total, yoke_operation operation,
                           double *values) {
  const size_t bytes = yoke_buffer_row_bytes(total->result);
  YOKE_TRY(yoke_buffer_reset(total->result, 1));
  YOKE_TRY(yoke_buffer_reduce(total->partials, operation, total->result));
  const double *own = yoke_buffer_host(total->result, YOKE_READ);
  if (!own) return YOKE_FAILED;
  memcpy(values, own, bytes);
  return yoke_comm_reduce(engine->comm, operation, YOKE_DOUBLE, values,
                          (int64_t)(bytes / sizeof *values));
}

yoke_status md_engine_pair_totals(md_engine *engine, md_pair_totals *totals) {
  const md_lists *lists = &engine->lists;
  const int64_t count = yoke_buffer_rows(lists->counts);
  const shares share = share_out(count);
  YOKE_TRY(yoke_buffer_reset(engine->pair_sums.partials, share.teams));
  YOKE_TRY(YOKE_LAUNCH(engine->programs.pair_totals, "sum_pairs", YOKE_GRID(share.teams),
                       YOKE_VALUE(int64_t, share.stretch), YOKE_VALUE(int64_t, count),
                       YOKE_VALUE(md_site_frame, lists->frame), YOKE_IN(engine->pair_table),
                       YOKE_IN(lists->neighbours), YOKE_IN(lists->counts), YOKE_IN(lists->sites),
                       YOKE_OUT(engine->pair_sums.partials)));
  double sums[MD_PAIR_SUMS];
  YOKE_TRY(combine(engine, &engine->pair_sums, YOKE_SUM, sums));
  memcpy(totals->virial, sums, sizeof totals->virial);
  totals->energy = sums[MD_PAIR_ENERGY];
  return YOKE_OK;
}

yoke_status md_engine_atom_totals(md_engine *engine, const md_model *model,
                                  md_atom_totals *totals) {
  const md_atoms *atoms = engine->atoms;
  const shares share = share_out(atoms->count);
  if (!engine->programs.atom_totals) YOKE_TRY(md_build_common_programs(engine, model));
  YOKE_TRY(md_load_masses(engine, model));
  YOKE_TRY(yoke_buffer_reset(engine->atom_sums.partials, share.teams));
  YOKE_TRY(yoke_buffer_reset(engine->largest_force.partials, share.teams));
  YOKE_TRY(YOKE_LAUNCH(engine->programs.atom_totals, "sum_atoms", YOKE_GRID(share.teams),
                       YOKE_VALUE(int64_t, share.stretch), YOKE_VALUE(int64_t, atoms->count),
                       YOKE_IN(engine->masses), YOKE_IN(atoms->type), YOKE_IN(atoms->velocity),
                       YOKE_IN(atoms->force), YOKE_OUT(engine->atom_sums.partials),
                       YOKE_OUT(engine->largest_force.partials)));
  double sums[MD_ATOM_SUMS], largest = 0;
  YOKE_TRY(combine(engine, &engine->atom_sums, YOKE_SUM, sums));
  YOKE_TRY(combine(engine, &engine->largest_force, YOKE_MAXIMUM, &largest));
  memcpy(totals->mvv, sums, sizeof totals->mvv);
  totals->mass = sums[MD_MASS];
  totals->force_squared = sums[MD_FORCE_SQUARED];
  totals->largest_force_component = largest > 0 ? largest : 0;
  return YOKE_OK;
}

yoke_status md_find_extent(md_engine *engine, md_bounds *extent) {
  const md_atoms *atoms = engine->atoms;
  const shares share = share_out(atoms->count);
  YOKE_TRY(yoke_buffer_reset(engine->extent.partials, share.teams));
  YOKE_TRY(YOKE_LAUNCH(engine->programs.atom_totals, "find_extent", YOKE_GRID(share.teams),
                       YOKE_VALUE(int64_t, share.stretch), YOKE_VALUE(int64_t, atoms->count),
                       YOKE_VALUE(md_map, md_layout_to_fractions(&engine->model->box)),
                       YOKE_IN(atoms->position), YOKE_OUT(engine->extent.partials)));
  double maxima[6];
  YOKE_TRY(combine(engine, &engine->extent, YOKE_MAXIMUM, maxima));
  for (int axis = 0; axis < 3; axis++) {
    extent->low[axis] = -maxima[axis];
    extent->high[axis] = maxima[3 + axis];
  }
  return YOKE_OK;
}
