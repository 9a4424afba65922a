// PPPM's error by Hockney and Eastwood's integral, which holds in any box and at any order.
#include "mesh_choice.h"

#include <math.h>

enum { SAMPLES = 12, FARTHEST_ALIAS = 64 };
static const double WIDEST_WAVE = 10; // times g_ewald: beyond it the Gaussian is below 1e-10

// The spline's squared transform at an alias, over that at the wave itself.
static double alias_ratio(int order, double turns, int alias) {
  const double ratio = alias ? turns / (turns + alias) : 1;
  double power = 1;
  for (int k = 0; k < order; k++) power *= ratio * ratio;
  return power;
}

static double other_aliases(int order, double turns) {
  double sum = 0;
  for (int alias = FARTHEST_ALIAS; alias > 0; alias--)
    sum += alias_ratio(order, turns, alias) + alias_ratio(order, turns, -alias);
  return sum;
}

double mesh_alias_share(int order, double turns, int alias, double *sum) {
  const double all = 1 + other_aliases(order, turns), angle = KSPACE_PI * turns;
  *sum = all * (turns != 0 ? pow(sin(angle) / angle, 2 * order) : 1);
  return alias_ratio(order, turns, alias) / all;
}

// One point of the Brillouin zone along one axis.
typedef struct sample {
  double turns, ratios[3], others; // along the edge; for the aliases -1, 0 and 1; for all but 0
} sample;

// The integrand of Hockney and Eastwood's Q, for their optimal influence function. It is a small
// difference of squares, which is factored here so that nothing cancels.
static double squared_error(const kspace_cell *cell, const int32_t mesh[3], const sample *at[3],
                            double g) {
  double k[3], own = 0, missed = 0, mixed = 0;
  kspace_wave(cell, at[0]->turns, at[1]->turns, at[2]->turns, k);
  const double length = sqrt(kspace_dot(k, k));
  for (int n = 0; n < 27; n++) {
    const int x = n % 3, y = n / 3 % 3, z = n / 9;
    double alias[3];
    kspace_wave(cell, at[0]->turns + (x - 1) * mesh[0], at[1]->turns + (y - 1) * mesh[1],
                at[2]->turns + (z - 1) * mesh[2], alias);
    const double k2 = kspace_dot(alias, alias);
    if (k2 > pow(2 * WIDEST_WAVE * g, 2)) continue;
    const double potential = 4 * KSPACE_PI * exp(-k2 / (4 * g * g)) / k2;
    if (x == 1 && y == 1 && z == 1) {
      own = potential * length;
      continue;
    }
    missed += potential * potential * k2;
    mixed += potential * kspace_dot(k, alias) / length * at[0]->ratios[x] * at[1]->ratios[y] *
             at[2]->ratios[z];
  }
  const double others = expm1(log1p(at[0]->others) + log1p(at[1]->others) + log1p(at[2]->others));
  const double shortfall = (own * others - mixed) / (1 + others);
  return missed + shortfall * (2 * own - shortfall);
}

double mesh_error(const solver *common, const int32_t mesh[3], double g_ewald) {
  const kspace_cell *cell = &common->cell;
  sample samples[3][SAMPLES];
  double weight = 2 / cell->volume; // for the half of the zone that is left out
  for (int axis = 0; axis < 3; axis++) {
    const double span =
        fmin(mesh[axis], WIDEST_WAVE * g_ewald * solver_edge(cell, axis) / KSPACE_PI);
    weight *= span / SAMPLES;
    for (int k = 0; k < SAMPLES; k++) {
      sample *at = &samples[axis][k];
      at->turns = span * ((k + 0.5) / SAMPLES - 0.5);
      at->others = other_aliases(common->order, at->turns / mesh[axis]);
      for (int alias = -1; alias <= 1; alias++)
        at->ratios[alias + 1] = alias_ratio(common->order, at->turns / mesh[axis], alias);
    }
  }
  double sum = 0;
  for (int n = 0; n < SAMPLES * SAMPLES * SAMPLES / 2; n++) {
    const sample *at[3] = {&samples[0][n % SAMPLES], &samples[1][n / SAMPLES % SAMPLES],
                           &samples[2][n / SAMPLES / SAMPLES]};
    sum += squared_error(cell, mesh, at, g_ewald);
  }
  return solver_error_scale(common) * sqrt(fmax(weight * sum, 0));
}
