// A script gets the mesh and the splitting that it gets in LAMMPS, and so the same trajectory. That
// choice rests on an estimate for cubes, so it is checked, and replaced where it is not accurate.
#include "mesh_choice.h"

#include <math.h>

enum { MOST_ALONG_AN_AXIS = 1 << 14, HALVINGS = 24, NEWTON_STEPS = 100 };
// Times the accuracy. It leaves the estimate room to err, under the promise of twice.
static const double TOLERATED_ERROR = 1.8;

// Deserno and Holm, J. Chem. Phys. 109, 7694 (1998), table II, by order.
static const double SERIES[][7] = {
    [2] = {1. / 50, 5. / 294},
    [3] = {1. / 588, 7. / 1440, 21. / 3872},
    [4] = {1. / 4320, 3. / 1936, 7601. / 2271360, 143. / 28800},
    [5] = {1. / 23232, 7601. / 13628160, 143. / 69120, 517231. / 106536960,
           106640677. / 11737571328},
    [6] = {691. / 68140800, 13. / 57600, 47021. / 35512320, 9694607. / 2095994880,
           733191589. / 59609088000, 326190917. / 11700633600},
    [7] = {1. / 345600, 3617. / 35512320, 745739. / 838397952, 56399353. / 12773376000,
           25091609. / 1560084480, 1755948832039. / 36229939200000, 4887769399. / 37838389248}};

// The first size from `size` on, in these steps, without a prime factor above `largest_factor`.
static int32_t next_size(int32_t size, int step, int largest_factor) {
  for (;; size += step) {
    int32_t rest = size;
    for (int factor = 2; factor <= largest_factor; factor++)
      while (rest % factor == 0) rest /= factor;
    if (rest == 1) return size;
  }
}

// Their equation 38, for a cube that is as long as the cell is along this axis.
static double cube_error(const solver *common, int axis, double spacing, double g_ewald) {
  const double length = 1 / common->cell.to_fractions.matrix[axis], x = spacing * g_ewald;
  double sum = 0;
  for (int m = common->order - 1; m >= 0; m--) sum = sum * x * x + SERIES[common->order][m];
  return common->cell.coulomb * common->squared_charges / (length * length) *
         pow(x, common->order) * sqrt(g_ewald * length * sqrt(2 * KSPACE_PI) * sum / common->atoms);
}

// From a spacing of 1 / g on, to one point more than is enough.
static double usual_size(const solver *common, int axis) {
  const double length = 1 / common->cell.to_fractions.matrix[axis], g = common->g_ewald;
  double size = floor(length * g) + 1;
  if (cube_error(common, axis, 1 / g, g) <= common->accuracy) return size;
  do size++;
  while (size < MOST_ALONG_AN_AXIS &&
         cube_error(common, axis, length / size, g) > common->accuracy);
  return size + 1;
}

static bool usual_mesh(const solver *common, const md_box *box, int32_t mesh[3]) {
  const double *inverse = common->cell.to_fractions.matrix;
  double sizes[3];
  for (int axis = 0; axis < 3; axis++) sizes[axis] = usual_size(common, axis);
  if (box->triclinic) {
    const double x = sizes[0] * inverse[MD_XX], y = sizes[1] * inverse[MD_YY];
    sizes[0] += 1;
    sizes[1] = floor(sizes[1] + fabs(box->xy) * x) + 1;
    sizes[2] = floor(sizes[2] + fabs(box->xz) * x + fabs(box->yz) * y) + 1;
  }
  for (int axis = 0; axis < 3; axis++) {
    if (!(sizes[axis] <= MOST_ALONG_AN_AXIS)) return false;
    mesh[axis] = next_size((int32_t)fmax(sizes[axis], 2), 1, 5);
  }
  return true;
}

static double usual_imbalance(const solver *common, const int32_t mesh[3], double g_ewald) {
  double k[3], squares = 0;
  kspace_wave(&common->cell, mesh[0], mesh[1], mesh[2], k);
  for (int axis = 0; axis < 3; axis++)
    squares += pow(cube_error(common, axis, 2 * KSPACE_PI / k[axis], g_ewald), 2);
  return solver_pair_error(common, g_ewald) - sqrt(squares / 3);
}

// Newton's method, which stops as early as in LAMMPS. 0 if it finds nothing.
static double usual_splitting(const solver *common, const int32_t mesh[3]) {
  const double nudge = 1e-6, near_enough = 1e-5;
  double g = common->g_ewald, imbalance = usual_imbalance(common, mesh, g);
  for (int k = 0; k < NEWTON_STEPS; k++) {
    g -= imbalance * nudge / (usual_imbalance(common, mesh, g + nudge) - imbalance);
    imbalance = usual_imbalance(common, mesh, g);
    if (fabs(imbalance) < near_enough) return g;
  }
  return 0;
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

// A splitting that the script gives leaves only the mesh to answer for.
static bool is_accurate(const solver *common, const int32_t mesh[3], double g_ewald) {
  const double of_pairs = solver_pair_error(common, g_ewald);
  return hypot(mesh_error(common, mesh, g_ewald),
               common->given_g > 0 ? fmin(of_pairs, common->accuracy) : of_pairs) <=
         TOLERATED_ERROR * common->accuracy;
}

static bool choose_as_usual(solver *common, const md_box *box, int32_t mesh[3]) {
  const bool is_given = common->given_mesh[0] > 0;
  if (!is_given && !usual_mesh(common, box, mesh)) return false;
  const double g = common->given_g > 0 ? common->given_g : usual_splitting(common, mesh);
  if (!(g > 0) || !(is_given || is_accurate(common, mesh, g))) return false;
  common->g_ewald = g;
  return true;
}

yoke_status mesh_choose(md_instance *self, int32_t mesh[3]) {
  solver *common = self->state;
  const bool is_given = common->given_mesh[0] > 0;
  for (int axis = 0; axis < 3 && is_given; axis++)
    mesh[axis] = next_size(common->given_mesh[axis], 1, 5);
  if (choose_as_usual(common, md_state_of(self)->box, mesh)) return YOKE_OK;
  if (!is_given && !refine(common, mesh))
    return md_refuse(self->origin,
                     "it would need over %d mesh points along an edge; use a lower accuracy, a "
                     "higher order or a longer cutoff",
                     MOST_ALONG_AN_AXIS);
  md_print(self, "PPPM departs from LAMMPS' choice, which would miss the accuracy");
  if (common->given_g == 0) common->g_ewald = balance(common, mesh);
  return YOKE_OK;
}
