#include "chunk_sums.h"

#include <math.h>

yoke_status chunk_sums_create(md_instance *self, chunk_sums *sums) {
  YOKE_TRY(md_make_buffer(self, "weights", YOKE_DOUBLE, 0, &sums->weights));
  YOKE_TRY(md_make_buffer(self, "velocities", YOKE_DOUBLE, 3, &sums->velocities));
  return md_make_total(self, YOKE_MAXIMUM, 1, &sums->greatest);
}

yoke_status chunk_sums_prepare(md_instance *self, chunk_sums *sums) {
  return md_build(self, "md-average/chunks.c", NULL, &sums->program);
}

void chunk_sums_free(chunk_sums *sums) { tally_free(&sums->tally); }

#define MEMBERS(self, sums, atoms) GROUP_OF(self, (atoms)->groups), YOKE_IN((sums)->chunks)

yoke_status chunk_sums_begin(md_instance *self, chunk_sums *sums, md_instance *compute,
                             double *members) {
  const md_atom_buffers *atoms = NULL;
  YOKE_TRY(md_per_atom_of(compute, &sums->chunks));
  YOKE_TRY(md_read_atoms(self, &atoms));
  YOKE_TRY(tally_begin(self, &sums->tally, sums->count));
  YOKE_TRY(YOKE_LAUNCH(sums->program, "count_members", YOKE_GRID(atoms->count),
                       MEMBERS(self, sums, atoms), INTO(&sums->tally)));
  YOKE_TRY(tally_read(self, &sums->tally));
  for (int64_t k = 0; k < sums->count; k++) members[k] = (double)sums->tally.totals[k];
  return YOKE_OK;
}

// Each of the two parts has as many bits as leave room for all atoms in one chunk: 41 for a
// million.
static fixed_point fit_point(double greatest, int64_t atoms) {
  enum { SUM_BITS = 62, LEAST_EXPONENT = -900 }; // so that the scale is finite
  int size = 0, crowd = 0;
  (void)frexp(greatest, &size);
  (void)frexp((double)atoms, &crowd);
  const int bits = SUM_BITS - crowd;
  return (fixed_point){ldexp(1, bits - (size > LEAST_EXPONENT ? size : LEAST_EXPONENT)),
                       ldexp(1, bits)};
}

static yoke_status add_up(md_instance *self, chunk_sums *sums, yoke_buffer *values,
                          double *results) {
  const md_atom_buffers *atoms = NULL;
  double greatest = 0;
  YOKE_TRY(md_read_atoms(self, &atoms));
  YOKE_TRY(MD_LAUNCH_TOTAL(sums->greatest, sums->program, "greatest_size",
                           MEMBERS(self, sums, atoms), YOKE_IN(values)));
  YOKE_TRY(md_total_read(sums->greatest, &greatest));
  const fixed_point point = fit_point(fmax(greatest, 0), md_state_of(self)->atom_count);
  YOKE_TRY(tally_begin(self, &sums->tally, sums->count * SUM_SLOTS));
  YOKE_TRY(YOKE_LAUNCH(sums->program, "sum_members", YOKE_GRID(atoms->count),
                       MEMBERS(self, sums, atoms), YOKE_IN(values), YOKE_VALUE(fixed_point, point),
                       INTO(&sums->tally)));
  YOKE_TRY(tally_read(self, &sums->tally));
  for (int64_t k = 0; k < sums->count; k++) {
    const int64_t *sum = sums->tally.totals + k * SUM_SLOTS;
    results[k] =
        sum[WILD] ? NAN : ((double)sum[HIGH] + (double)sum[LOW] / point.low_scale) / point.scale;
  }
  return YOKE_OK;
}

yoke_status chunk_sums_of(md_instance *self, chunk_sums *sums, md_value *value, double *results) {
  yoke_buffer *values = NULL;
  YOKE_TRY(md_value_per_atom(value, &values));
  return add_up(self, sums, values, results);
}

#define MASSES(atoms) YOKE_IN((atoms)->type), YOKE_IN((atoms)->mass)
#define PLACES(atoms) YOKE_IN((atoms)->box), YOKE_IN((atoms)->position), YOKE_IN((atoms)->image)

static yoke_status make_room(md_instance *self, chunk_sums *sums, const md_atom_buffers **atoms) {
  YOKE_TRY(md_read_atoms(self, atoms));
  return yoke_buffer_reset(sums->weights, (*atoms)->count);
}

static yoke_status weigh(md_instance *self, chunk_sums *sums, bool with_velocity) {
  const md_atom_buffers *atoms = NULL;
  YOKE_TRY(make_room(self, sums, &atoms));
  return YOKE_LAUNCH(sums->program, "weigh", YOKE_GRID(atoms->count), MASSES(atoms),
                     YOKE_IN(atoms->velocity), YOKE_VALUE(int32_t, with_velocity),
                     YOKE_OUT(sums->weights));
}

yoke_status chunk_sums_of_mass(md_instance *self, chunk_sums *sums, double *results) {
  YOKE_TRY(weigh(self, sums, false));
  return add_up(self, sums, sums->weights, results);
}

// Taking the bias out and putting it back rounds, which must not show in the trajectory.
static yoke_status weigh_without_bias(md_instance *self, chunk_sums *sums, md_instance *bias) {
  const md_thermometer *thermometer = bias->style->thermometer;
  const md_atom_buffers *atoms = NULL;
  YOKE_TRY(md_scalar_of(bias, &(double){0}));
  YOKE_TRY(md_read_atoms(self, &atoms));
  YOKE_TRY(yoke_buffer_reset(sums->velocities, atoms->count));
  YOKE_TRY(yoke_buffer_copy(sums->velocities, 0, atoms->velocity, 0, atoms->count));
  YOKE_TRY(thermometer->remove_bias(bias));
  YOKE_TRY(weigh(self, sums, true));
  YOKE_TRY(thermometer->restore_bias(bias));
  YOKE_TRY(md_change_atoms(self, &atoms));
  return yoke_buffer_copy(atoms->velocity, 0, sums->velocities, 0, atoms->count);
}

yoke_status chunk_sums_of_mvv(md_instance *self, chunk_sums *sums, md_instance *bias,
                              double *results) {
  YOKE_TRY(bias ? weigh_without_bias(self, sums, bias) : weigh(self, sums, true));
  return add_up(self, sums, sums->weights, results);
}

yoke_status chunk_sums_of_vector(md_instance *self, chunk_sums *sums, chunk_vector vector, int axis,
                                 double *results) {
  const md_atom_buffers *atoms = NULL;
  YOKE_TRY(make_room(self, sums, &atoms));
  YOKE_TRY(YOKE_LAUNCH(sums->program, "weigh_vector", YOKE_GRID(atoms->count), MASSES(atoms),
                       PLACES(atoms), YOKE_IN(atoms->velocity),
                       YOKE_VALUE(int32_t, vector == CHUNK_VELOCITY), YOKE_VALUE(int32_t, axis),
                       YOKE_OUT(sums->weights)));
  return add_up(self, sums, sums->weights, results);
}

yoke_status chunk_sums_of_moment(md_instance *self, chunk_sums *sums, yoke_buffer *centres,
                                 const int axes[2], double *results) {
  const md_atom_buffers *atoms = NULL;
  YOKE_TRY(make_room(self, sums, &atoms));
  YOKE_TRY(YOKE_LAUNCH(sums->program, "weigh_moment", YOKE_GRID(atoms->count), MASSES(atoms),
                       PLACES(atoms), YOKE_IN(sums->chunks), YOKE_VALUE(int64_t, sums->count),
                       YOKE_IN(centres), YOKE_VALUE(int32_t, axes[0]), YOKE_VALUE(int32_t, axes[1]),
                       YOKE_OUT(sums->weights)));
  return add_up(self, sums, sums->weights, results);
}
