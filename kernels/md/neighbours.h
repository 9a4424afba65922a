// md's neighbour lists, for the kernels of md and of other plugins.
//
// An atom's list holds every atom and ghost that was within the largest cutoff plus the skin when
// the lists were built, so each pair is listed twice. It is padded with the atom's own index.
// With md's buffers site_frame, site, neighbours and neighbour_count as arguments:
//
//   yoke_list_reader list = md_neighbours(frame, neighbours, neighbour_count, i);
//   while (yoke_list_next(&list))
//     for (int k = 0; k < yoke_list_size(&list); k++) {
//       const int32_t j = list.entries[k];
//       if (j != i) use(md_separation(frame, &sites[i], &sites[j]));
//     }
#ifndef MD_NEIGHBOURS_H
#define MD_NEIGHBOURS_H

#include <yoke/list.h>

#include "md/site.h"

YOKE_FUNCTION yoke_list_reader md_neighbours(const md_site_frame *frame, const int32_t *neighbours,
                                             const int32_t *neighbour_count, int32_t atom) {
  return yoke_list_open(neighbours, frame->list_depth, atom, neighbour_count[atom]);
}

// Loads a batch's sites before any arithmetic: on a GPU the loads then overlap, and on a CPU the
// arithmetic needs no gather instructions.
YOKE_FUNCTION void md_load_batch(const yoke_list_reader *list, const md_site *sites,
                                 md_site batch[YOKE_LIST_BATCH]) {
  for (int k = 0; k < yoke_list_size(list); k++) batch[k] = sites[list->entries[k]];
}

#endif
