// The neighbours of an atom within a cutoff, one at a time.
#ifndef MD_COMPUTE_SHELL_H
#define MD_COMPUTE_SHELL_H

#include "md/neighbours.h"

#include "md-compute/shared.h"

typedef struct neighbour {
  int32_t index, type;
  md_vector offset; // from the centre
  md_real distance2;
} neighbour;

YOKE_FUNCTION bool is_in_shell(const md_site_frame *frame, const md_site *sites, int32_t centre,
                               int32_t index, md_real cutoff2, neighbour *found) {
  const md_site site = sites[index];
  found->index = index;
  found->type = (int32_t)site.tag + 1;
  found->offset = md_separation(frame, &site, &sites[centre]);
  found->distance2 = md_length2(found->offset);
  return index != centre && found->distance2 < cutoff2;
}

// Sets `found` for the statement that follows. The kernel's parameters must have the names of
// <md/neighbours.h>.
#define FOR_SHELL(found, centre, cutoff2)                                                          \
  for (yoke_list_reader list = md_neighbours(&frame, neighbours, neighbour_count, centre);         \
       yoke_list_next(&list);)                                                                     \
    for (int entry = 0; entry < yoke_list_size(&list); entry++)                                    \
      if (is_in_shell(&frame, sites, centre, list.entries[entry], cutoff2, &(found)))

YOKE_FUNCTION bool in_range(type_range range, int32_t type) {
  return type >= range.first && type <= range.last;
}

// For the group all, `groups` need have no ghosts.
YOKE_FUNCTION bool in_group(uint32_t group, const uint32_t *groups, int32_t index) {
  return group == GROUP_ALL || groups[index] & group;
}

// a + sign b
YOKE_FUNCTION md_vector combine(md_vector a, md_real sign, md_vector b) {
  const md_vector sum = {a.x + sign * b.x, a.y + sign * b.y, a.z + sign * b.z};
  return sum;
}

#endif
