#include "eam_tables.h"

#include <math.h>

// Hartree times Bohr radius in eV A, to the digits that these potentials were fitted with.
static const double CHARGE_UNIT = 27.2 * 0.529;

static int64_t density_functions(const eam_tables *tables) {
  return tables->mutual ? tables->elements * tables->elements : tables->elements;
}

int64_t eam_embedding_at(const eam_tables *tables, int element) {
  return element * tables->densities.count;
}

int64_t eam_density_at(const eam_tables *tables, int giver, int receiver) {
  const int function = tables->mutual ? giver * tables->elements + receiver : giver;
  return eam_embedding_at(tables, tables->elements) + function * tables->distances.count;
}

int64_t eam_pair_at(const eam_tables *tables, int first, int second) {
  if (first < second) return eam_pair_at(tables, second, first);
  const int64_t function = density_functions(tables) + first * (first + 1) / 2 + second;
  return eam_density_at(tables, 0, 0) + function * tables->distances.count;
}

int64_t eam_sample_count(const eam_tables *tables) {
  return eam_pair_at(tables, tables->elements, 0);
}

yoke_status eam_tables_allocate(eam_tables *tables, const md_words *origin) {
  const int64_t count = eam_sample_count(tables);
  if (count > MD_MAX_FILE_VALUES)
    return md_refuse(origin, "these tables would hold over %d numbers; check the counts of points",
                     MD_MAX_FILE_VALUES);
  tables->samples = yoke_stage_allocate(origin->stage, count, sizeof *tables->samples);
  return tables->samples ? YOKE_OK : YOKE_FAILED;
}

// Lagrange's cubic through the four nearest samples, held at the value of the last.
static double resample(const double *samples, eam_grid grid, double x) {
  const double steps = x / grid.step;
  const int64_t k = (int64_t)fmax(1, fmin(floor(steps), (double)grid.count - 3));
  const double p = fmin(steps - (double)k, 2), *f = samples + k;
  return -p * (p - 1) * (p - 2) / 6 * f[-1] + (p * p - 1) * (p - 2) / 2 * f[0] -
         p * (p + 1) * (p - 2) / 2 * f[1] + p * (p * p - 1) / 6 * f[2];
}

static double span_of(eam_grid grid) { return (double)(grid.count - 1) * grid.step; }

// The coarsest steps, over the longest span but for its last point.
static void plan_merger(const eam_tables *singles, int count, eam_tables *merged) {
  double farthest = 0;
  *merged = (eam_tables){.elements = count};
  for (const eam_tables *single = singles; single < singles + count; single++) {
    merged->densities.step = fmax(merged->densities.step, single->densities.step);
    merged->distances.step = fmax(merged->distances.step, single->distances.step);
    merged->largest_density = fmax(merged->largest_density, single->largest_density);
    merged->cutoff = fmax(merged->cutoff, single->cutoff);
    farthest = fmax(farthest, span_of(single->distances));
  }
  merged->densities.count = llround(merged->largest_density / merged->densities.step);
  merged->distances.count = llround(farthest / merged->distances.step);
}

static double charge_of(const eam_tables *single, double r) {
  return resample(single->samples + eam_pair_at(single, 0, 0), single->distances, r);
}

yoke_status eam_tables_merge(const eam_tables *singles, int count, const md_words *origin,
                             eam_tables *merged) {
  plan_merger(singles, count, merged);
  YOKE_TRY(eam_tables_allocate(merged, origin));
  for (int e = 0; e < count; e++) {
    const eam_tables *single = &singles[e];
    for (int64_t k = 0; k < merged->densities.count; k++)
      merged->samples[eam_embedding_at(merged, e) + k] =
          resample(single->samples, single->densities, (double)k * merged->densities.step);
    for (int64_t k = 0; k < merged->distances.count; k++) {
      const double r = (double)k * merged->distances.step;
      merged->samples[eam_density_at(merged, e, 0) + k] =
          resample(single->samples + eam_density_at(single, 0, 0), single->distances, r);
      for (int other = 0; other <= e; other++)
        merged->samples[eam_pair_at(merged, e, other) + k] =
            CHARGE_UNIT * charge_of(single, r) * charge_of(&singles[other], r);
    }
  }
  return YOKE_OK;
}

// Central differences of as many points as there are on both sides, up to two.
static double slope_at(const double *f, int64_t k, int64_t count) {
  if (k == 0) return f[1] - f[0];
  if (k == count - 1) return f[k] - f[k - 1];
  if (k == 1 || k == count - 2) return (f[k + 1] - f[k - 1]) / 2;
  return (f[k - 2] - f[k + 2] + 8 * (f[k + 1] - f[k - 1])) / 12;
}

static void interpolate(const double *f, int64_t count, double *cubics) {
  for (int64_t k = 0; k + 1 < count; k++) {
    const double rise = f[k + 1] - f[k];
    const double start = slope_at(f, k, count), end = slope_at(f, k + 1, count);
    double *c = cubics + 4 * k;
    c[0] = f[k];
    c[1] = start;
    c[2] = 3 * rise - 2 * start - end;
    c[3] = start + end - 2 * rise;
  }
}

void eam_tables_interpolate(const eam_tables *tables, double *cubics) {
  const int64_t first_of_distance = eam_density_at(tables, 0, 0), end = eam_sample_count(tables);
  for (int64_t at = 0, count = 0; at < end; at += count) {
    count = at < first_of_distance ? tables->densities.count : tables->distances.count;
    interpolate(tables->samples + at, count, cubics + 4 * at);
  }
}
