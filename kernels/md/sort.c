// A counting sort by cell, then by id. Tickets are drawn in any order, but the result has only one.
#include "md/cells.h"

// Of the first `located` atoms, those bound for other ranks drop out.
YOKE_FLAT(count_cells, (md_grid, grid), (int32_t, rank), (int64_t, located),
          (const int32_t *, destinations), (const double *, positions), (int32_t *, cells),
          (int32_t *, tickets), (int32_t *, cell_counts)) {
  const int64_t i = yoke_item(0);
  int32_t cell = MD_NOWHERE, ticket = 0;
  if (i >= located || destinations[i] == rank) {
    const md_place place = md_place_of(&grid, positions + 3 * i);
    cell = md_row_start(&grid, place.cell[1], place.cell[2]) + place.cell[0];
    ticket = yoke_atomic_add_int32(&cell_counts[cell], 1);
  }
  cells[i] = cell;
  tickets[i] = ticket;
}

YOKE_FLAT(fill_cells, (const int32_t *, cells), (const int32_t *, tickets),
          (const int32_t *, cell_starts), (int32_t *, members)) {
  const int64_t i = yoke_item(0);
  if (cells[i] != MD_NOWHERE) members[cell_starts[cells[i]] + tickets[i]] = (int32_t)i;
}

YOKE_FLAT(order_cells, (const int32_t *, cells), (const int32_t *, cell_starts),
          (const int32_t *, members), (const int64_t *, ids), (int32_t *, order)) {
  const int32_t i = members[yoke_item(0)];
  const int32_t first = cell_starts[cells[i]], end = cell_starts[cells[i] + 1];
  int32_t place = first;
  for (int32_t k = first; k < end; k++) {
    const int32_t j = members[k];
    // Two images of one atom can share a cell at the grid's rim.
    if (j != i) place += ids[j] < ids[i] || (ids[j] == ids[i] && j < i);
  }
  order[place] = i;
}
