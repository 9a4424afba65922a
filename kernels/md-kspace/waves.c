// PPPM in reciprocal space.
#include "md/site.h"
#include "md/totals.h"

#include "md-kspace/mesh_shared.h"

typedef struct YOKE_ALIGNED(2 * sizeof(md_real)) amplitude {
  md_real real, imaginary;
} amplitude;

typedef struct wave {
  int32_t index[3], turns[3];
  double k[3];
  bool counts; // the constant does not, nor do those that the mesh cannot tell from their opposites
} wave;

YOKE_FUNCTION wave wave_at(const kspace_cell *cell, const mesh_waves *waves, int64_t place) {
  wave at;
  at.counts = true;
  YOKE_UNROLL
  for (int axis = 0; axis < 3; axis++) {
    const int32_t size = waves->mesh[axis];
    const int32_t index =
        waves->first[axis] + (int32_t)place / waves->stride[axis] % waves->count[axis];
    at.index[axis] = index;
    at.turns[axis] = 2 * index > size ? index - size : index;
    at.counts &= 2 * index != size;
  }
  at.counts &= (at.turns[0] | at.turns[1] | at.turns[2]) != 0;
  kspace_wave(cell, at.turns[0], at.turns[1], at.turns[2], at.k);
  return at;
}

// Hockney and Eastwood's optimal influence function for differentiation by i k. `filters` has a row
// for each index along x, then y, then z: each alias's squared spline over the square of their sum.
YOKE_FLAT(find_influence, (kspace_cell, cell), (mesh_waves, waves), (int32_t, reach),
          (const double *, filters), (md_real *, influence)) {
  const wave at = wave_at(&cell, &waves, yoke_item(0));
  const int32_t *mesh = waves.mesh;
  const int64_t width = 2 * MESH_ALIASES + 1;
  const double *along_x = filters + width * at.index[0] + MESH_ALIASES;
  const double *along_y = filters + width * (mesh[0] + at.index[1]) + MESH_ALIASES;
  const double *along_z = filters + width * (mesh[0] + mesh[1] + at.index[2]) + MESH_ALIASES;
  const double spread = 0.25 / (cell.g_ewald * cell.g_ewald), negligible = 40;
  double sum = 0;
  for (int z = -reach; z <= reach && at.counts; z++)
    for (int y = -reach; y <= reach; y++)
      for (int x = -reach; x <= reach; x++) {
        double alias[3];
        kspace_wave(&cell, at.turns[0] + x * mesh[0], at.turns[1] + y * mesh[1],
                    at.turns[2] + z * mesh[2], alias);
        const double k2 = kspace_dot(alias, alias);
        if (spread * k2 < negligible)
          sum += kspace_dot(at.k, alias) / k2 * yoke_exp(-spread * k2) * along_x[x] * along_y[y] *
                 along_z[z];
      }
  if (at.counts) sum *= 4 * KSPACE_PI * cell.coulomb / (cell.volume * kspace_dot(at.k, at.k));
  influence[yoke_item(0)] = (md_real)sum;
}

YOKE_FLAT(find_electric_field, (kspace_cell, cell), (mesh_waves, waves),
          (const md_real *, influence), (const amplitude *, density), (amplitude *, fields)) {
  const int64_t place = yoke_item(0);
  const wave at = wave_at(&cell, &waves, place);
  const amplitude charge = density[place];
  YOKE_UNROLL
  for (int axis = 0; axis < 3; axis++) {
    const md_real factor = (md_real)at.k[axis] * influence[place];
    const amplitude field = {factor * charge.imaginary, -factor * charge.real};
    fields[axis * yoke_item_count(0) + place] = field;
  }
}

// Fields that, times an atom's charge, are its shares from `column` on.
YOKE_FLAT(find_share_fields, (kspace_cell, cell), (mesh_waves, waves), (int32_t, column),
          (const md_real *, influence), (const amplitude *, density), (amplitude *, fields)) {
  const int64_t place = yoke_item(0);
  const wave at = wave_at(&cell, &waves, place);
  double columns[KSPACE_COLUMNS + MESH_FIELDS] = {0};
  if (at.counts) kspace_columns(&cell, at.k, columns);
  for (int f = 0; f < MESH_FIELDS; f++) {
    const md_real factor = (md_real)(columns[column + f] / 2) * influence[place];
    const amplitude field = {factor * density[place].real, factor * density[place].imaginary};
    fields[f * yoke_item_count(0) + place] = field;
  }
}

YOKE_TEAM(sum_waves, (int64_t, stretch), (int64_t, count), (kspace_cell, cell), (mesh_waves, waves),
          (const md_real *, influence), (const amplitude *, density), (double *, partials)) {
  double sums[KSPACE_COLUMNS] = {0};
  MD_FOR_TEAM_ATOMS (place, stretch, count) {
    const wave at = wave_at(&cell, &waves, place);
    if (!at.counts) continue;
    const double real = density[place].real, imaginary = density[place].imaginary;
    // Most waves stand for their opposites too.
    const double energy =
        (at.turns[0] ? 1 : 0.5) * influence[place] * (real * real + imaginary * imaginary);
    double columns[KSPACE_COLUMNS];
    kspace_columns(&cell, at.k, columns);
    for (int c = 0; c < KSPACE_COLUMNS; c++) sums[c] += energy * columns[c];
  }
  md_store_team_sums(sums, KSPACE_COLUMNS, partials + yoke_team(0) * KSPACE_COLUMNS);
}
