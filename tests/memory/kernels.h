#include <yoke/kernel.h>

YOKE_FLAT(count_from, (uint32_t, start), (uint32_t *, rows)) {
  rows[yoke_item(0)] = start + (uint32_t)yoke_item(0);
}

YOKE_FLAT(mix_in, (const uint32_t *, from), (uint32_t *, to)) {
  to[yoke_item(0)] = 3 * to[yoke_item(0)] + from[yoke_item(0)];
}

YOKE_FLAT(number_cells, (uint32_t *, cells)) {
  const int64_t cell =
      (yoke_item(2) * yoke_item_count(1) + yoke_item(1)) * yoke_item_count(0) + yoke_item(0);
  cells[cell] = (uint32_t)cell;
}

YOKE_TEAM(tell_team_size, (uint32_t *, size)) {
  if (yoke_member() == 0) *size = (uint32_t)yoke_team_size();
}
