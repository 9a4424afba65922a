#include "md/neighbours.h"
#include "md/specials.h"

// The rules as they apply to one atom.
typedef struct aversions {
  const uint8_t *types; // NULL for none
  uint32_t groups, within, across;
  int32_t atom;
} aversions;

YOKE_FUNCTION bool is_excluded(const aversions *own, const uint32_t *groups, const md_site *sites,
                               const int64_t *molecules, int32_t j) {
  if (groups[j] & own->groups || (own->types && own->types[sites[j].tag])) return true;
  if (!(own->within | own->across)) return false;
  return groups[j] & (molecules[j] == molecules[own->atom] ? own->within : own->across);
}

// In place: the writer never gets ahead of the reader.
YOKE_FLAT(exclude, (md_site_frame, frame), (md_exclusion_rules, rules),
          (const uint8_t *, excluded_types), (const uint32_t *, groups), (const md_site *, sites),
          (const int64_t *, molecules), (int32_t *, neighbours), (int32_t *, neighbour_count),
          (int32_t *, specials)) {
  const int32_t i = (int32_t)yoke_item(0);
  const uint8_t *row = excluded_types + (int)sites[i].tag * rules.types;
  uint32_t shunned = 0;
  YOKE_UNROLL
  for (int bit = 0; bit < 32; bit++) shunned |= groups[i] >> bit & 1 ? rules.groups[bit] : 0;
  const aversions own = {rules.types ? row : NULL, shunned, groups[i] & rules.within,
                         groups[i] & rules.across, i};
  yoke_list_reader old = md_neighbours(&frame, neighbours, neighbour_count, i);
  yoke_list_writer kept = yoke_list_begin(neighbours, frame.list_depth, i);
  while (yoke_list_next(&old))
    for (int k = 0; k < yoke_list_size(&old); k++) {
      const int32_t j = old.entries[k];
      const bool excluded = is_excluded(&own, groups, sites, molecules, j);
      if (j != i && !excluded) yoke_list_add(&kept, j);
    }
  neighbour_count[i] = yoke_list_end(&kept);
  if (!frame.special_stride) return;
  int32_t *partners = specials + (int64_t)i * frame.special_stride, count = 0;
  for (int k = 0; k < md_special_count(partners); k++) {
    const int32_t j = md_special_atom(partners, k);
    if (!is_excluded(&own, groups, sites, molecules, j)) partners[++count] = partners[1 + k];
  }
  partners[0] = count;
}
