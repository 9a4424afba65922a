// Counts neighbours: by distance over all atoms, and by type for each.
#include <yoke/kernel.h>

#include "md-compute/shell.h"

// A team's part of the counters, in shared memory.
typedef struct window {
  int32_t *counts;
  int32_t first, size;
} window;

YOKE_FUNCTION void count_in(window seen, int32_t counter) {
  const int32_t place = counter - seen.first;
  if (place >= 0 && place < seen.size) yoke_atomic_add_int32(seen.counts + place, 1);
}

YOKE_FUNCTION void count_member(window seen, const rdf_plan *plan, const type_pair *pairs,
                                int32_t type) {
  for (int32_t p = 0; p < plan->pairs; p++) {
    const int32_t row = p * (RDF_FIRST_BIN + plan->bins);
    const bool centre = in_range(pairs[p].centres, type);
    const bool partner = in_range(pairs[p].partners, type);
    if (centre) count_in(seen, row + RDF_CENTRES);
    if (partner) count_in(seen, row + RDF_PARTNERS);
    if (centre && partner) count_in(seen, row + RDF_BOTH);
  }
}

YOKE_FUNCTION void count_partner(window seen, const rdf_plan *plan, const type_pair *pairs,
                                 int32_t type, const neighbour *partner) {
  const md_real bins_per_length = (md_real)(plan->bins / plan->cutoff);
  const int32_t bin =
      yoke_min((int32_t)(yoke_sqrt(partner->distance2) * bins_per_length), plan->bins - 1);
  for (int32_t p = 0; p < plan->pairs; p++)
    if (in_range(pairs[p].centres, type) && in_range(pairs[p].partners, partner->type))
      count_in(seen, p * (RDF_FIRST_BIN + plan->bins) + RDF_FIRST_BIN + bin);
}

// Axis 0 of the grid runs over stretches of atoms, and axis 1 over windows.
YOKE_TEAM(count_distances, (md_site_frame, frame), (const md_site *, sites),
          (const int32_t *, neighbours), (const int32_t *, neighbour_count), (uint32_t, group),
          (const uint32_t *, groups), (rdf_plan, plan), (const type_pair *, pairs),
          (int64_t *, counters)) {
  const int32_t first = (int32_t)yoke_team(1) * plan.window;
  const window seen = {(int32_t *)yoke_shared_memory(), first,
                       yoke_min(plan.window, plan.pairs * (RDF_FIRST_BIN + plan.bins) - first)};
  for (int32_t k = yoke_member(); k < seen.size; k += yoke_team_size()) seen.counts[k] = 0;
  yoke_barrier();

  const md_real cutoff2 = (md_real)(plan.cutoff * plan.cutoff);
  const int64_t begin = yoke_team(0) * plan.stretch;
  const int64_t end = yoke_min(begin + plan.stretch, plan.atoms);
  for (int32_t i = (int32_t)begin + yoke_member(); i < end; i += yoke_team_size()) {
    if (!in_group(group, groups, i)) continue;
    const int32_t type = (int32_t)sites[i].tag + 1;
    count_member(seen, &plan, pairs, type);
    neighbour partner;
    FOR_SHELL (partner, i, cutoff2) {
      if (in_group(group, groups, partner.index)) count_partner(seen, &plan, pairs, type, &partner);
    }
  }

  yoke_barrier();
  for (int32_t k = yoke_member(); k < seen.size; k += yoke_team_size())
    if (seen.counts[k]) yoke_atomic_add_int64(counters + first + k, seen.counts[k]);
}

// Axis 1 of the grid runs over the ranges of types.
YOKE_FLAT(count_neighbours, (md_site_frame, frame), (const md_site *, sites),
          (const int32_t *, neighbours), (const int32_t *, neighbour_count), (uint32_t, group),
          (uint32_t, partner_group), (const uint32_t *, groups), (double, cutoff),
          (const type_range *, ranges), (double *, rows)) {
  const int32_t i = (int32_t)yoke_item(0);
  const type_range types = ranges[yoke_item(1)];
  int32_t count = 0;
  if (in_group(group, groups, i)) {
    neighbour partner;
    FOR_SHELL (partner, i, (md_real)(cutoff * cutoff)) {
      count += in_range(types, partner.type) && in_group(partner_group, groups, partner.index);
    }
  }
  rows[i * yoke_item_count(1) + yoke_item(1)] = count;
}
