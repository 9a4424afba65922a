// What both solvers add to their sums over waves: see plugins/md-kspace/corrections.c.
#include "md/totals.h"

#include "md-kspace/shared.h"

YOKE_TEAM(sum_moments, (int64_t, stretch), (int64_t, count), (const double *, positions),
          (const double *, charges), (double *, partials)) {
  double sums[KSPACE_MOMENTS] = {0};
  MD_FOR_TEAM_ATOMS (i, stretch, count) {
    const double q = charges[i], z = positions[3 * i + 2];
    sums[KSPACE_CHARGE] += q;
    sums[KSPACE_SQUARES] += q * q;
    sums[KSPACE_DIPOLE] += q * z;
    sums[KSPACE_SECOND_MOMENT] += q * z * z;
  }
  md_store_sums(sums, KSPACE_MOMENTS, partials + yoke_team(0) * KSPACE_MOMENTS);
}

YOKE_TEAM(find_largest_charge, (int64_t, stretch), (int64_t, count), (const double *, charges),
          (double *, partials)) {
  double largest = 0;
  MD_FOR_TEAM_ATOMS (i, stretch, count) largest = yoke_max(largest, yoke_abs(charges[i]));
  md_store_maxima(&largest, 1, partials + yoke_team(0));
}

YOKE_FLAT(add_slab_forces, (kspace_cell, cell), (const double *, moments),
          (const double *, positions), (const double *, charges), (double *, forces)) {
  const int64_t i = yoke_item(0);
  const double dipole = moments[KSPACE_DIPOLE] - moments[KSPACE_CHARGE] * positions[3 * i + 2];
  forces[3 * i + 2] -= 4 * KSPACE_PI * cell.coulomb / cell.volume * charges[i] * dipole;
}

YOKE_FLAT(add_corrections, (kspace_cell, cell), (int32_t, is_slab), (const double *, moments),
          (const double *, positions), (const double *, charges), (double *, shares)) {
  const int64_t i = yoke_item(0);
  const double z = positions[3 * i + 2], g = cell.g_ewald, net = moments[KSPACE_CHARGE];
  double potential =
      -g * charges[i] / yoke_sqrt(KSPACE_PI) - KSPACE_PI * net / (2 * g * g * cell.volume);
  if (is_slab)
    potential += 2 * KSPACE_PI / cell.volume *
                 (z * moments[KSPACE_DIPOLE] - (moments[KSPACE_SECOND_MOMENT] + net * z * z) / 2 -
                  net * cell.height * cell.height / 12);
  shares[KSPACE_COLUMNS * i + KSPACE_ENERGY] += cell.coulomb * charges[i] * potential;
}
