// Sums the ids of each atom's neighbours within a distance.
#include <md/neighbours.h>

YOKE_FLAT(sum_ids, (double, distance), (const md_site_frame *, frame), (const md_site *, sites),
          (const int32_t *, neighbours), (const int32_t *, neighbour_count), (const int64_t *, ids),
          (int64_t *, sums)) {
  const int32_t i = (int32_t)yoke_item(0);
  yoke_list_reader list = md_neighbours(frame, neighbours, neighbour_count, i);
  int64_t sum = 0;
  while (yoke_list_next(&list))
    for (int k = 0; k < yoke_list_size(&list); k++) {
      const int32_t j = list.entries[k];
      if (j != i && md_length2(md_separation(frame, &sites[i], &sites[j])) < distance * distance)
        sum += ids[j];
    }
  sums[i] = sum;
}
