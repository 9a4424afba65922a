// The centrosymmetry parameter of Kelchner, Plimpton and Hamilton, Phys. Rev. B 58, 11085 (1998).
#include "md-compute/shell.h"

// The compute's constants.
#ifndef NEAREST
#define NEAREST 12 // even
#define WITH_AXES 1
#endif

enum { OPPOSITES = NEAREST / 2, WIDTH = WITH_AXES ? CENTRO_WITH_AXES : 1 };

// The axes need the two best pairs, however few count.
enum { KEPT_PAIRS = OPPOSITES > 2 ? OPPOSITES : 2 };

typedef struct ranked {
  md_real key;
  int32_t item;
} ranked;

YOKE_FUNCTION void clear_ranking(ranked *ranking, int size) {
  const ranked none = {(md_real)INFINITY, -1};
  YOKE_UNROLL
  for (int k = 0; k < size; k++) ranking[k] = none;
}

// Keeps the least keys in order. No index depends on the data, so the ranking stays in registers.
YOKE_FUNCTION void enter(ranked *ranking, int size, md_real key, int32_t item) {
  if (key >= ranking[size - 1].key) return;
  const ranked entrant = {key, item};
  ranking[size - 1] = entrant;
  YOKE_UNROLL
  for (int k = size - 1; k > 0; k--) {
    if (key >= ranking[k - 1].key) continue;
    ranking[k] = ranking[k - 1];
    ranking[k - 1] = entrant;
  }
}

YOKE_FUNCTION void store_direction(md_vector v, double direction[3]) {
  const double length = yoke_sqrt((double)md_length2(v)), scale = length > 0 ? 1 / length : 0;
  direction[0] = scale * v.x;
  direction[1] = scale * v.y;
  direction[2] = scale * v.z;
}

YOKE_FUNCTION md_vector across(const md_vector *offsets, int32_t pair) {
  const md_vector none = {0, 0, 0};
  return pair < 0 ? none : combine(offsets[pair / NEAREST], -1, offsets[pair % NEAREST]);
}

YOKE_FUNCTION void store_axes(md_vector a, md_vector b, double axes[9]) {
  const md_vector normal = {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
  store_direction(a, axes);
  store_direction(b, axes + 3);
  store_direction(normal, axes + 6);
}

YOKE_FUNCTION void store_symmetry(const md_vector offsets[NEAREST], double row[WIDTH]) {
  ranked pairs[KEPT_PAIRS];
  clear_ranking(pairs, KEPT_PAIRS);
  for (int j = 0; j < NEAREST; j++)
    for (int k = j + 1; k < NEAREST; k++)
      enter(pairs, KEPT_PAIRS, md_length2(combine(offsets[j], 1, offsets[k])), j * NEAREST + k);
  double sum = 0;
  YOKE_UNROLL
  for (int k = 0; k < OPPOSITES; k++) sum += pairs[k].key;
  row[0] = sum;
  if (WITH_AXES)
    store_axes(across(offsets, pairs[0].item), across(offsets, pairs[1].item), row + 1);
}

YOKE_FLAT(centrosymmetry, (md_site_frame, frame), (const md_site *, sites),
          (const int32_t *, neighbours), (const int32_t *, neighbour_count), (uint32_t, group),
          (const uint32_t *, groups), (double, cutoff), (double *, rows)) {
  const int32_t i = (int32_t)yoke_item(0);
  double *row = rows + WIDTH * yoke_item(0);
  for (int k = 0; k < WIDTH; k++) row[k] = 0;
  if (!in_group(group, groups, i)) return;

  ranked nearest[NEAREST];
  clear_ranking(nearest, NEAREST);
  neighbour found;
  FOR_SHELL (found, i, (md_real)(cutoff * cutoff)) {
    enter(nearest, NEAREST, found.distance2, found.index);
  }
  if (nearest[NEAREST - 1].item < 0) return;

  md_vector offsets[NEAREST];
  YOKE_UNROLL
  for (int k = 0; k < NEAREST; k++)
    offsets[k] = md_separation(&frame, &sites[nearest[k].item], &sites[i]);
  store_symmetry(offsets, row);
}
