// Special lists: each atom's 1-2, 1-3 and 1-4 partners within the lists' radius, as far as a factor
// of their level differs from 1. These pairs are not in the neighbour lists; other images are.
//
//   const int32_t *row = md_specials_of(frame, specials, i);
//   for (int k = 0; k < md_special_count(row); k++)
//     use(md_special_atom(row, k), md_special_level(row, k));
#ifndef MD_SPECIALS_H
#define MD_SPECIALS_H

#include "md/site.h"

// An entry has its level, 1 to 3, above the index.
enum { MD_SPECIAL_SHIFT = 30 };

// Only where md_has_specials holds on the host.
YOKE_FUNCTION const int32_t *md_specials_of(const md_site_frame *frame, const int32_t *specials,
                                            int64_t atom) {
  return specials + atom * frame->special_stride;
}

YOKE_FUNCTION int md_special_count(const int32_t *row) { return row[0]; }

YOKE_FUNCTION int32_t md_special_atom(const int32_t *row, int k) {
  return row[1 + k] & ((1 << MD_SPECIAL_SHIFT) - 1);
}

YOKE_FUNCTION int md_special_level(const int32_t *row, int k) {
  return (int)((uint32_t)row[1 + k] >> MD_SPECIAL_SHIFT);
}

#endif
