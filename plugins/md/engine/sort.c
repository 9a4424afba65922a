// Orders atoms by cell and id: neighbours lie close in memory, and no order depends on timing.
#include "engine/state.h"

// Orders the `kept` of the rows of `position` that remain once the located leavers are dropped.
static yoke_status find_order(md_engine *engine, int64_t located, int64_t kept) {
  const md_grid *grid = &engine->layout.grid;
  const md_atoms *atoms = engine->atoms;
  md_cells *cells = &engine->cells;
  yoke_program *program = engine->programs.sort;
  const int64_t rows = yoke_buffer_rows(atoms->position) + yoke_buffer_halo_rows(atoms->position);
  YOKE_TRY(yoke_buffer_reset(cells->of_atom, rows));
  YOKE_TRY(yoke_buffer_reset(cells->tickets, rows));
  YOKE_TRY(yoke_buffer_reset(cells->members, kept));
  YOKE_TRY(yoke_buffer_reset(cells->order, kept));
  // One more than there are cells, so that the last has an end.
  YOKE_TRY(yoke_buffer_reset(cells->counts,
                             (int64_t)grid->count[0] * grid->count[1] * grid->count[2] + 1));
  YOKE_TRY(yoke_buffer_zero(cells->counts));

  YOKE_TRY(YOKE_LAUNCH(program, "count_cells", YOKE_GRID(rows), YOKE_VALUE(md_grid, *grid),
                       YOKE_VALUE(int32_t, engine->rank), YOKE_VALUE(int64_t, located),
                       YOKE_IN(engine->migration.destinations), YOKE_IN(atoms->position),
                       YOKE_OUT(cells->of_atom), YOKE_OUT(cells->tickets),
                       YOKE_INOUT(cells->counts)));
  YOKE_TRY(yoke_buffer_scan(cells->counts, cells->starts));
  YOKE_TRY(YOKE_LAUNCH(program, "fill_cells", YOKE_GRID(rows), YOKE_IN(cells->of_atom),
                       YOKE_IN(cells->tickets), YOKE_IN(cells->starts), YOKE_OUT(cells->members)));
  return YOKE_LAUNCH(program, "order_cells", YOKE_GRID(kept), YOKE_IN(cells->of_atom),
                     YOKE_IN(cells->starts), YOKE_IN(cells->members), YOKE_IN(atoms->id),
                     YOKE_OUT(cells->order));
}

// Their rows differ in size, so each has a scratch buffer of its own.
static yoke_status reorder_together(md_engine *engine, yoke_buffer *const *buffers, int count) {
  yoke_buffer *scratch[MD_GATHERED_AT_ONCE];
  for (int k = 0; k < count; k++)
    YOKE_TRY(md_scratch_like(&engine->atoms->reordered, buffers[k], &scratch[k]));
  YOKE_TRY(md_gather_arrays(engine, engine->cells.order, buffers, scratch, count));
  for (int k = 0; k < count; k++) YOKE_TRY(yoke_buffer_swap(buffers[k], scratch[k]));
  return YOKE_OK;
}

yoke_status md_reorder(md_engine *engine, yoke_buffer *buffer) {
  return reorder_together(engine, &buffer, 1);
}

static bool has_size_of(yoke_buffer *const *buffers, int count, const yoke_buffer *other) {
  for (int k = 0; k < count; k++)
    if (yoke_buffer_row_bytes(buffers[k]) == yoke_buffer_row_bytes(other)) return true;
  return false;
}

// A small system takes as long to launch a kernel as to run it.
static yoke_status reorder_arrays(md_engine *engine) {
  const md_atoms *atoms = engine->atoms;
  bool taken[MD_MAX_ARRAYS] = {false};
  for (int left = atoms->array_count; left > 0;) {
    yoke_buffer *together[MD_GATHERED_AT_ONCE];
    int count = 0;
    for (int k = 0; k < atoms->array_count && count < MD_GATHERED_AT_ONCE; k++) {
      if (taken[k] || has_size_of(together, count, atoms->arrays[k])) continue;
      taken[k] = true;
      together[count++] = atoms->arrays[k];
    }
    YOKE_TRY(reorder_together(engine, together, count));
    left -= count;
  }
  return YOKE_OK;
}

yoke_status md_sort_atoms(md_engine *engine) {
  md_atoms *atoms = engine->atoms;
  YOKE_TRY(find_order(engine, engine->migration.located, engine->migration.staying));
  YOKE_TRY(reorder_arrays(engine));
  atoms->count = engine->migration.staying;
  return YOKE_OK;
}

yoke_status md_sort_with_ghosts(md_engine *engine) {
  const md_atoms *atoms = engine->atoms;
  YOKE_TRY(find_order(engine, 0, atoms->count + engine->statistics.ghosts));
  // Only sites follow the ghosts from step to step; nobody should see these rows go stale.
  YOKE_TRY(yoke_buffer_resize_halo(atoms->position, 0));
  return yoke_buffer_resize_halo(atoms->id, 0);
}
