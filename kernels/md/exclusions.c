#include "md/neighbours.h"

// In place: the writer never gets ahead of the reader.
YOKE_FLAT(exclude, (md_site_frame, frame), (md_exclusion_rules, rules),
          (const uint8_t *, excluded_types), (const uint32_t *, groups), (const md_site *, sites),
          (int32_t *, neighbours), (int32_t *, neighbour_count)) {
  const int32_t i = (int32_t)yoke_item(0);
  const uint8_t *row = excluded_types + (int)sites[i].tag * rules.types;
  uint32_t shunned = 0;
  YOKE_UNROLL
  for (int bit = 0; bit < 32; bit++) shunned |= groups[i] >> bit & 1 ? rules.groups[bit] : 0;
  yoke_list_reader old = md_neighbours(&frame, neighbours, neighbour_count, i);
  yoke_list_writer kept = yoke_list_begin(neighbours, frame.list_depth, i);
  while (yoke_list_next(&old))
    for (int k = 0; k < yoke_list_size(&old); k++) {
      const int32_t j = old.entries[k];
      const bool excluded = groups[j] & shunned || (rules.types && row[sites[j].tag]);
      if (j != i && !excluded) yoke_list_add_if(&kept, true, j);
    }
  neighbour_count[i] = yoke_list_end(&kept, i);
}
