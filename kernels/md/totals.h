// Each team totals a stretch of the atoms into one row of partial results. md_total_launch passes
// the first two arguments and the last:
//
//   YOKE_TEAM(sum_fx, (int64_t, stretch), (int64_t, count), (const double *, forces),
//             (double *, partials)) {
//     double sum = 0;
//     MD_FOR_TEAM_ATOMS (i, stretch, count) sum += forces[3 * i];
//     md_store_sums(&sum, 1, partials + yoke_team(0) * 1);
//   }
#ifndef MD_TOTALS_H
#define MD_TOTALS_H

#include <yoke/kernel.h>
#include <yoke/team.h>

#ifndef MD_REPRODUCIBLE
#define MD_REPRODUCIBLE 0
#endif

#define MD_FOR_TEAM_ATOMS(i, stretch, count)                                                       \
  for (int64_t i = yoke_team(0) * (stretch) + yoke_member(),                                       \
               end = yoke_min((yoke_team(0) + 1) * (stretch), count);                              \
       (i) < end; (i) += yoke_team_size())

// Adds place times force to xx, yy, zz, xy, xz and yz. A macro, to serve vectors of any precision.
#define MD_ADD_VIRIAL(sums, place, force)                                                          \
  ((sums)[0] += (place).x * (force).x, (sums)[1] += (place).y * (force).y,                         \
   (sums)[2] += (place).z * (force).z, (sums)[3] += (place).x * (force).y,                         \
   (sums)[4] += (place).x * (force).z, (sums)[5] += (place).y * (force).z)

// For any team kernel.
YOKE_FUNCTION void md_store_team_sums(const double *own, int columns, double *row) {
  YOKE_UNROLL
  for (int c = 0; c < columns; c++) {
    const double sum = yoke_team_sum(own[c]);
    if (yoke_member() == 0) row[c] = sum;
  }
}

YOKE_FUNCTION void md_store_own_sums(const double *own, int columns, double *team_row,
                                     int64_t team) {
  double *row = team_row + (team * (yoke_team_size() - 1) + yoke_member()) * columns;
  YOKE_UNROLL
  for (int c = 0; c < columns; c++) row[c] = own[c];
}

// For the whole row of a kernel of md_total_launch. Under --reproducible a member has one atom and
// a row of its own, and md adds the rows without rounding.
#if MD_REPRODUCIBLE
#define md_store_sums(own, columns, row) md_store_own_sums(own, columns, row, yoke_team(0))
#else
#define md_store_sums md_store_team_sums
#endif

YOKE_FUNCTION void md_store_maxima(const double *own, int columns, double *row) {
  YOKE_UNROLL
  for (int c = 0; c < columns; c++) {
    const double maximum = yoke_team_max(own[c]);
    if (yoke_member() == 0) row[c] = maximum;
  }
}

#endif
