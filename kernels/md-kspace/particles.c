// Between atoms and the mesh. Constants: ORDER.
//
// The charged atoms are binned by tile at each step. A team then spreads one tile's charges in
// shared memory, or interpolates from there, so the mesh sees an eighth of the atomic additions,
// and those in rows. The order within a bin varies, but no result depends on it.
#include "md/site.h"
#include "md/totals.h"

#include "md-kspace/mesh_shared.h"

#ifndef ORDER
#define ORDER 5
#endif

enum {
  TILE = MESH_WINDOW + 1 - ORDER,
  WINDOW_PLANE = MESH_WINDOW * MESH_WINDOW,
  WINDOW_POINTS = WINDOW_PLANE * MESH_WINDOW
};

typedef struct YOKE_ALIGNED(16) entry {
  md_real offset[3];      // within a cell of the mesh, from 0 to 1
  md_real charge;         // as a fraction of the largest
  int32_t bin, ticket;    // -1 without a charge; its place there
  int32_t corner, unused; // of its stencil, in the window
} entry;

// Shared memory adds 32-bit integers in one instruction, and wider ones in a loop.
#if MD_DOUBLE
typedef int64_t tally;
#define ADD_TALLY yoke_atomic_add_int64
#else
typedef int32_t tally;
#define ADD_TALLY yoke_atomic_add_int32
#endif

// The whole part of each coordinate is the stencil's first point. It does not wrap.
YOKE_FUNCTION void place_on_mesh(const kspace_cell *cell, const mesh_brick *brick,
                                 const double position[3], double at[3]) {
  md_apply(&cell->to_fractions, position, at);
  YOKE_UNROLL
  for (int axis = 0; axis < 3; axis++) {
    at[axis] = yoke_fma(at[axis], (double)brick->mesh[axis], 1 - 0.5 * ORDER);
    if (!(yoke_abs(at[axis]) < 0x1p29)) at[axis] = 0; // md reports such an atom
  }
}

// Maxima of minus the coordinates, and of the coordinates.
YOKE_TEAM(find_extent, (int64_t, stretch), (int64_t, count), (kspace_cell, cell),
          (mesh_brick, brick), (const double *, positions), (const double *, charges),
          (double *, partials)) {
  double most[6] = {-INFINITY, -INFINITY, -INFINITY, -INFINITY, -INFINITY, -INFINITY};
  MD_FOR_TEAM_ATOMS (i, stretch, count) {
    if (charges[i] == 0) continue;
    double at[3];
    place_on_mesh(&cell, &brick, positions + 3 * i, at);
    YOKE_UNROLL
    for (int axis = 0; axis < 3; axis++) {
      most[axis] = yoke_max(most[axis], -at[axis]);
      most[3 + axis] = yoke_max(most[3 + axis], at[axis]);
    }
  }
  md_store_maxima(most, 6, partials + 6 * yoke_team(0));
}

YOKE_FLAT(enter_atoms, (kspace_cell, cell), (mesh_brick, brick), (double, per_largest),
          (const double *, positions), (const double *, charges), (int32_t *, counts),
          (entry *, entries)) {
  const int64_t i = yoke_item(0);
  entry own = {{0, 0, 0}, (md_real)(charges[i] * per_largest), -1, 0, 0, 0};
  if (charges[i] != 0) {
    double at[3];
    place_on_mesh(&cell, &brick, positions + 3 * i, at);
    int32_t tile = 0, within = 0;
    YOKE_UNROLL
    for (int axis = 2; axis >= 0; axis--) {
      const double whole = yoke_floor(at[axis]);
      int32_t point = ((int32_t)whole - brick.first[axis]) % brick.mesh[axis];
      if (point < 0) point += brick.mesh[axis];
      own.offset[axis] = (md_real)(at[axis] - whole);
      tile = tile * ((brick.count[axis] + TILE - 1) / TILE) + point / TILE;
      own.corner = own.corner * MESH_WINDOW + point % TILE;
      within = within * TILE + point % TILE;
    }
    own.bin = tile * MESH_BINS_PER_TILE + within * MESH_BINS_PER_TILE / (TILE * TILE * TILE);
    own.ticket = yoke_atomic_add_int32(&counts[own.bin], 1);
  }
  entries[i] = own;
}

YOKE_FLAT(fill_bins, (const entry *, entries), (const int32_t *, starts), (int32_t *, members)) {
  const int64_t i = yoke_item(0);
  if (entries[i].bin >= 0) members[starts[entries[i].bin] + entries[i].ticket] = (int32_t)i;
}

// The cardinal B-spline at the stencil's points, by raising its order one at a time.
YOKE_FUNCTION void find_weights(const entry *atom, md_real weights[3][ORDER]) {
  YOKE_UNROLL
  for (int axis = 0; axis < 3; axis++) {
    const md_real t = atom->offset[axis];
    md_real *w = weights[axis];
    w[0] = 1;
    YOKE_UNROLL
    for (int degree = 1; degree < ORDER; degree++) {
      const md_real share = (md_real)1 / (md_real)degree;
      md_real carried = 0;
      YOKE_UNROLL
      for (int j = 0; j < degree; j++) {
        const md_real part = share * w[j];
        w[j] = carried + part * ((md_real)(j + 1) - t);
        carried = part * (t + (md_real)(degree - 1 - j));
      }
      w[degree] = carried;
    }
  }
}

// For each axis, what the window's coordinates add to an index in the brick.
YOKE_FUNCTION void map_window(const mesh_brick *brick, int32_t tile, int32_t *offsets) {
  YOKE_UNROLL
  for (int axis = 0; axis < 3; axis++) {
    const int32_t tiles = (brick->count[axis] + TILE - 1) / TILE;
    const int32_t first = brick->first[axis] + tile % tiles * TILE;
    for (int k = yoke_member(); k < MESH_WINDOW; k += yoke_team_size())
      offsets[axis * MESH_WINDOW + k] = mesh_offset(brick, axis, (first + k) % brick->mesh[axis]);
    tile /= tiles;
  }
}

// -1 outside the brick, where no stencil reaches.
YOKE_FUNCTION int32_t index_of(const int32_t *offsets, int point) {
  const int32_t x = offsets[point % MESH_WINDOW];
  const int32_t y = offsets[MESH_WINDOW + point / MESH_WINDOW % MESH_WINDOW];
  const int32_t z = offsets[2 * MESH_WINDOW + point / WINDOW_PLANE];
  return (x | y | z) < 0 ? -1 : x + y + z;
}

// As many as cannot overflow, even if all of the tile's atoms sat on one point.
YOKE_FUNCTION int fraction_bits(int32_t atoms) {
  if (MD_DOUBLE) return MESH_FIXED_BITS;
  int bits = 30;
  for (; atoms > 1; atoms /= 2) bits--;
  return bits;
}

YOKE_FUNCTION void spread_atom(const entry *atom, md_real scale, tally *window) {
  md_real w[3][ORDER];
  find_weights(atom, w);
  YOKE_UNROLL
  for (int z = 0; z < ORDER; z++) {
    YOKE_UNROLL
    for (int y = 0; y < ORDER; y++) {
      const md_real share = scale * atom->charge * w[2][z] * w[1][y];
      const int row = atom->corner + z * WINDOW_PLANE + y * MESH_WINDOW;
      YOKE_UNROLL
      for (int x = 0; x < ORDER; x++)
        ADD_TALLY(&window[row + x], (tally)yoke_rint(share * w[0][x]));
    }
  }
}

YOKE_TEAM(spread, (mesh_brick, brick), (const entry *, entries), (const int32_t *, starts),
          (const int32_t *, members), (int64_t *, sums)) {
  YOKE_SHARED tally window[WINDOW_POINTS];
  YOKE_SHARED int32_t offsets[3 * MESH_WINDOW];
  const int32_t tile = (int32_t)yoke_team(0), *bins = starts + yoke_team(0) * MESH_BINS_PER_TILE;
  const int32_t first = bins[0], end = bins[MESH_BINS_PER_TILE];
  if (first == end) return;
  map_window(&brick, tile, offsets);
  for (int p = yoke_member(); p < WINDOW_POINTS; p += yoke_team_size()) window[p] = 0;
  yoke_barrier();
  const int bits = fraction_bits(end - first);
  for (int32_t k = first + yoke_member(); k < end; k += yoke_team_size()) {
    const entry atom = entries[members[k]];
    spread_atom(&atom, (md_real)((int64_t)1 << bits), window);
  }
  yoke_barrier();
  const int64_t unit = (int64_t)1 << (MESH_FIXED_BITS - bits);
  for (int p = yoke_member(); p < WINDOW_POINTS; p += yoke_team_size())
    if (window[p]) yoke_atomic_add_int64(&sums[index_of(offsets, p)], window[p] * unit);
}

// Leaves the sums ready for the next step.
YOKE_FLAT(take_sums, (double, unit), (int64_t *, sums), (md_real *, density)) {
  const int64_t p = yoke_item(0);
  density[p] = (md_real)sums[p] * (md_real)unit;
  sums[p] = 0;
}

YOKE_FUNCTION md_real interpolate_field(const md_real *corner, md_real w[3][ORDER]) {
  md_real sum = 0;
  YOKE_UNROLL
  for (int z = 0; z < ORDER; z++) {
    md_real of_plane = 0;
    YOKE_UNROLL
    for (int y = 0; y < ORDER; y++) {
      md_real of_row = 0;
      YOKE_UNROLL
      for (int x = 0; x < ORDER; x++)
        of_row += w[0][x] * corner[z * WINDOW_PLANE + y * MESH_WINDOW + x];
      of_plane += w[1][y] * of_row;
    }
    sum += w[2][z] * of_plane;
  }
  return sum;
}

YOKE_TEAM(interpolate, (mesh_brick, brick), (int64_t, point_stride), (int64_t, field_stride),
          (const md_real *, fields), (const entry *, entries), (const int32_t *, starts),
          (const int32_t *, members), (md_real *, at_atoms)) {
  YOKE_SHARED md_real window[MESH_FIELDS][WINDOW_POINTS];
  YOKE_SHARED int32_t offsets[3 * MESH_WINDOW];
  const int32_t tile = (int32_t)yoke_team(0), *bins = starts + yoke_team(0) * MESH_BINS_PER_TILE;
  const int32_t first = bins[0], end = bins[MESH_BINS_PER_TILE];
  if (first == end) return;
  map_window(&brick, tile, offsets);
  yoke_barrier();
  for (int p = yoke_member(); p < WINDOW_POINTS; p += yoke_team_size()) {
    const int32_t index = index_of(offsets, p);
    if (index < 0) continue;
    YOKE_UNROLL
    for (int f = 0; f < MESH_FIELDS; f++)
      window[f][p] = fields[index * point_stride + f * field_stride];
  }
  yoke_barrier();
  for (int32_t k = first + yoke_member(); k < end; k += yoke_team_size()) {
    const int64_t i = members[k];
    const entry atom = entries[i];
    md_real w[3][ORDER];
    find_weights(&atom, w);
    for (int f = 0; f < MESH_FIELDS; f++)
      at_atoms[MESH_FIELDS * i + f] = interpolate_field(&window[f][atom.corner], w);
  }
}

// Adds the fields, times the charge, to as many columns of `rows` as there are from `column` on.
YOKE_FLAT(add_to_rows, (int32_t, width), (int32_t, column), (const double *, charges),
          (const md_real *, at_atoms), (double *, rows)) {
  const int64_t i = yoke_item(0);
  if (charges[i] == 0) return;
  for (int f = 0; f < MESH_FIELDS && column + f < width; f++)
    rows[width * i + column + f] += charges[i] * at_atoms[MESH_FIELDS * i + f];
}
