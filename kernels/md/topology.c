// Turns the ids in the atoms' terms and partners into indices of atoms and ghosts.
#include "md/specials.h"
#include "md/topology_shared.h"

YOKE_FUNCTION uint32_t home_slot(const md_directory *directory, int64_t id) {
  return (uint32_t)((uint64_t)id * 0x9E3779B97F4A7C15ULL >> (64 - directory->bits));
}

YOKE_FUNCTION uint32_t next_slot(const md_directory *directory, uint32_t slot) {
  return (slot + 1) & (0xFFFFFFFFU >> (32 - directory->bits));
}

// A slot holds an index plus 1. The larger of two claimants stays, and the smaller probes on.
YOKE_FLAT(enter_atoms, (md_directory, directory), (md_map, to_fractions), (const int64_t *, ids),
          (const double *, positions), (md_address *, addresses), (int32_t *, slots)) {
  const int64_t i = yoke_item(0);
  double at[3];
  md_apply(&to_fractions, positions + 3 * i, at);
  const md_address address = {ids[i], {(float)at[0], (float)at[1], (float)at[2]}, 0};
  addresses[i] = address;
  uint32_t slot = home_slot(&directory, address.id);
  for (int32_t homeless = (int32_t)i + 1; homeless; slot = next_slot(&directory, slot)) {
    const int32_t tenant = yoke_atomic_max_int32(&slots[slot], homeless);
    homeless = yoke_min(tenant, homeless);
  }
}

typedef struct image {
  int32_t index;
  float distance2, rank; // the latter decides a tie, since the order of ghosts must not
  bool in_reach;
} image;

YOKE_FUNCTION image look_at(const md_directory *directory, const md_address *addresses,
                            int32_t from, int32_t to) {
  float d[3];
  bool near = true;
  YOKE_UNROLL
  for (int axis = 0; axis < 3; axis++) {
    d[axis] = addresses[to].fractions[axis] - addresses[from].fractions[axis];
    d[axis] -= directory->wraps[axis] * yoke_rint(d[axis]);
    near &= yoke_abs(d[axis]) <= directory->farthest[axis];
  }
  const float *edges = directory->edges;
  const float x = d[0] * edges[MD_XX] + d[1] * edges[MD_XY] + d[2] * edges[MD_XZ];
  const float y = d[1] * edges[MD_YY] + d[2] * edges[MD_YZ], z = d[2] * edges[MD_ZZ];
  const float distance2 = x * x + y * y + z * z;
  const image seen = {to, distance2, d[0] + 3 * d[1] + 9 * d[2],
                      near || distance2 <= directory->halo2};
  return seen;
}

// The image of `id` that is nearest to the atom `from`, or MD_NOWHERE.
YOKE_FUNCTION int32_t find_atom(const md_directory *directory, const int32_t *slots,
                                const md_address *addresses, int32_t from, int64_t id) {
  if (addresses[from].id == id) return from;
  image best = {MD_NOWHERE, INFINITY, 0, false};
  for (uint32_t slot = home_slot(directory, id); slots[slot]; slot = next_slot(directory, slot)) {
    if (addresses[slots[slot] - 1].id != id) continue;
    const image seen = look_at(directory, addresses, from, slots[slot] - 1);
    if (seen.distance2 < best.distance2 ||
        (seen.distance2 == best.distance2 && seen.rank < best.rank))
      best = seen;
  }
  return best.in_reach ? best.index : MD_NOWHERE;
}

YOKE_FLAT(resolve_ids, (md_directory, directory), (const int32_t *, slots),
          (const md_address *, addresses), (int32_t, width), (const int64_t *, ids),
          (int32_t *, indices)) {
  const int64_t i = yoke_item(0);
  for (int64_t k = i * width; k < (i + 1) * width; k++)
    indices[k] = ids[k] ? find_atom(&directory, slots, addresses, (int32_t)i, ids[k]) : MD_NOWHERE;
}

// There is an item more than there are atoms, so that the scan ends with the total.
YOKE_FLAT(count_terms, (int32_t, per_atom), (int32_t, words), (const int64_t *, terms),
          (int32_t *, counts)) {
  const int64_t i = yoke_item(0), most = i + 1 < yoke_item_count(0) ? per_atom : 0;
  int32_t count = 0;
  while (count < most && terms[(i * per_atom + count) * words]) count++;
  counts[i] = count;
}

YOKE_FLAT(resolve_terms, (md_directory, directory), (const int32_t *, slots),
          (const md_address *, addresses), (int32_t, kind), (int32_t, per_atom), (int32_t, words),
          (const int64_t *, terms), (const int32_t *, starts), (int32_t *, rows),
          (int64_t *, tallies)) {
  const int64_t i = yoke_item(0);
  const int64_t *term = terms + i * per_atom * words;
  for (int64_t k = starts[i]; k < starts[i + 1]; k++, term += words) {
    bool complete = true;
    for (int word = 1; word < words; word++) {
      const int32_t index = find_atom(&directory, slots, addresses, (int32_t)i, term[word]);
      rows[k * words + word] = index;
      complete &= index != MD_NOWHERE;
    }
    rows[k * words] = complete ? (int32_t)term[0] : 0;
    if (!complete) yoke_atomic_add_int64(&tallies[MD_INCOMPLETE_TERMS], 1);
  }
  if (i + 1 == yoke_item_count(0)) tallies[kind] = starts[i + 1];
}

// `levels` has a bit for each level that is special. A partner out of reach is no neighbour either.
YOKE_FLAT(resolve_specials, (md_directory, directory), (const int32_t *, slots),
          (const md_address *, addresses), (md_site_frame, frame), (double, radius),
          (int32_t, levels), (const int64_t *, partners), (const md_site *, sites),
          (int32_t *, specials)) {
  const int64_t i = yoke_item(0), per_atom = frame.special_stride - 1;
  int32_t *row = specials + i * frame.special_stride, count = 0;
  for (int64_t k = i * per_atom; k < (i + 1) * per_atom && partners[k]; k++) {
    const uint32_t level = partners[k] & 3;
    if (!(levels >> level & 1)) continue;
    const int32_t j = find_atom(&directory, slots, addresses, (int32_t)i, partners[k] >> 2);
    if (j == MD_NOWHERE || j == i) continue;
    if (md_length2(md_separation(&frame, &sites[i], &sites[j])) <= (md_real)(radius * radius))
      row[++count] = (int32_t)(level << MD_SPECIAL_SHIFT | (uint32_t)j);
  }
  row[0] = count;
}

YOKE_FLAT(find_active_term, (int32_t, kind), (int32_t, words), (const int32_t *, rows),
          (int64_t *, tallies)) {
  if (rows[yoke_item(0) * words] > 0) yoke_atomic_max_int64(&tallies[kind], 1);
}
