#include <md/neighbours.h>

YOKE_FLAT(count_contacts, (double, distance), (const md_site_frame *, frame),
          (const md_site *, sites), (const int32_t *, neighbours),
          (const int32_t *, neighbour_count), (int32_t *, contacts)) {
  const int32_t i = (int32_t)yoke_item(0);
  yoke_list_reader list = md_neighbours(frame, neighbours, neighbour_count, i);
  int32_t count = 0;
  while (yoke_list_next(&list))
    for (int k = 0; k < yoke_list_size(&list); k++) {
      const int32_t j = list.entries[k];
      const md_vector d = md_separation(frame, &sites[i], &sites[j]);
      count += j != i && md_length2(d) < distance * distance;
    }
  contacts[i] = count;
}
