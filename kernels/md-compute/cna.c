// Common neighbour analysis, after Faken and Jonsson, Comput. Mater. Sci. 2, 279 (1994).
// What an atom has in common with a neighbour are its own neighbours, so it needs no other's list.
#include "md-compute/shell.h"

enum { NOT_IN_GROUP, FCC, HCP, BCC, ICOSAHEDRAL, OTHER };
enum { CLOSE_PACKED_SHELL = 12, BCC_SHELL = 14 };

// Its digits: the common neighbours, the bonds among them, and the most and fewest of these bonds
// that one of them has. `bonds` has a bit for each bond of each of the shell's atoms.
YOKE_FUNCTION int signature_of(const uint32_t bonds[BCC_SHELL], uint32_t common) {
  int ends = 0, most = 0, fewest = BCC_SHELL;
  YOKE_UNROLL
  for (int k = 0; k < BCC_SHELL; k++) {
    if (!(common >> k & 1)) continue;
    const int own = yoke_popcount(bonds[k] & common);
    ends += own;
    most = yoke_max(most, own);
    fewest = yoke_min(fewest, own);
  }
  if (ends / 2 > 0xf) return 0;
  return yoke_popcount(common) << 12 | ends / 2 << 8 | most << 4 | fewest;
}

YOKE_FUNCTION int pattern_of(const md_vector shell[BCC_SHELL], int size, md_real cutoff2) {
  uint32_t bonds[BCC_SHELL] = {0};
  for (int j = 0; j < size; j++)
    for (int k = 0; k < j; k++) {
      const uint32_t bonded = md_length2(combine(shell[j], -1, shell[k])) < cutoff2;
      bonds[j] |= bonded << k;
      bonds[k] |= bonded << j;
    }

  int apart = 0, joined = 0, squares = 0, pentagons = 0, hexagons = 0;
  for (int j = 0; j < size; j++) {
    const int signature = signature_of(bonds, bonds[j]);
    apart += signature == 0x4211;
    joined += signature == 0x4220;
    squares += signature == 0x4422;
    pentagons += signature == 0x5522;
    hexagons += signature == 0x6622;
  }
  if (size == BCC_SHELL) return squares == 6 && hexagons == 8 ? BCC : OTHER;
  if (apart == 12) return FCC;
  if (apart == 6 && joined == 6) return HCP;
  return pentagons == 12 ? ICOSAHEDRAL : OTHER;
}

YOKE_FLAT(classify, (md_site_frame, frame), (const md_site *, sites), (const int32_t *, neighbours),
          (const int32_t *, neighbour_count), (uint32_t, group), (const uint32_t *, groups),
          (double, cutoff), (double *, patterns)) {
  const int32_t i = (int32_t)yoke_item(0);
  if (!in_group(group, groups, i)) {
    patterns[i] = NOT_IN_GROUP;
    return;
  }
  const md_real cutoff2 = (md_real)(cutoff * cutoff);
  md_vector shell[BCC_SHELL];
  int size = 0;
  neighbour found;
  FOR_SHELL (found, i, cutoff2) {
    if (size < BCC_SHELL) shell[size] = found.offset;
    size++;
  }
  const bool regular = size == CLOSE_PACKED_SHELL || size == BCC_SHELL;
  patterns[i] = regular ? pattern_of(shell, size, cutoff2) : OTHER;
}
