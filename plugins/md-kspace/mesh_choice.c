#include "mesh_choice.h"

#include <math.h>

enum { SAMPLES = 12, FARTHEST_ALIAS = 64, MOST_ALONG_AN_AXIS = 1 << 14, HALVINGS = 24 };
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

// The first size from `size` on, in these steps, without a prime factor above `largest_factor`.
static int32_t next_size(int32_t size, int step, int largest_factor) {
  for (;; size += step) {
    int32_t rest = size;
    for (int factor = 2; factor <= largest_factor; factor++)
      while (rest % factor == 0) rest /= factor;
    if (rest == 1) return size;
  }
}

// The coarsest that is accurate enough, with even sizes that transform quickly.
static bool refine(const solver *common, int32_t mesh[3]) {
  mesh[0] = mesh[1] = mesh[2] = 0;
  for (int attempt = 0;; attempt++) {
    const double spacing = 2 * pow(0.98, attempt) / common->g_ewald;
    bool is_new = false;
    for (int axis = 0; axis < 3; axis++) {
      const double least = fmax(solver_edge(&common->cell, axis) / spacing, common->order);
      if (!(least <= MOST_ALONG_AN_AXIS)) return false;
      const int32_t size = next_size(2 * (int32_t)ceil(least / 2), 2, 7);
      is_new |= size != mesh[axis];
      mesh[axis] = size;
    }
    if (is_new && mesh_error(common, mesh, common->g_ewald) <= common->accuracy) return true;
  }
}

// The splitting at which the pairs and the mesh err alike.
static double balance(const solver *common, const int32_t mesh[3]) {
  double low = common->g_ewald / 4, high = common->g_ewald * 4;
  for (int k = 0; k < HALVINGS; k++) {
    const double middle = sqrt(low * high);
    *(solver_pair_error(common, middle) > mesh_error(common, mesh, middle) ? &low : &high) = middle;
  }
  return low;
}

yoke_status mesh_choose(md_instance *self, int32_t mesh[3]) {
  solver *common = self->state;
  const bool is_given = common->given_mesh[0] > 0;
  // LAMMPS raises given sizes in this way.
  for (int axis = 0; axis < 3 && is_given; axis++)
    mesh[axis] = next_size(common->given_mesh[axis], 1, 5);
  if (!is_given && !refine(common, mesh))
    return md_refuse(self->origin,
                     "it would need over %d mesh points along an edge; use a lower accuracy, a "
                     "higher order or a longer cutoff",
                     MOST_ALONG_AN_AXIS);
  if (common->given_g == 0) common->g_ewald = balance(common, mesh);
  return YOKE_OK;
}
