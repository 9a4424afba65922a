// compute temp/profile: relative to the mean velocity in each bin of a grid.
#include "shape.h"
#include "thermometer.h"

#include <math.h>
#include <string.h>

enum { MAX_BINS = 1 << 22 };

typedef struct profile {
  thermometer meter;
  bool streams[3], by_bin;
  bin_grid grid;
  yoke_buffer *sums, *means;
  double (*rows)[2]; // for `out bin`: all bins' atoms and thermal m v . v, then the table
} profile;

// A power of two by which no sum up to `bound` overflows.
static double scale_for(double bound) {
  return bound > 0 && isfinite(bound) ? ldexp(1, 60 - ilogb(fmax(bound, 1e-200))) : 0;
}

// Sums in fixed point have the same bits in any order.
static yoke_status find_scales(md_instance *self, bin_scales *scales) {
  const profile *compute = self->state;
  const md_state *state = md_state_of(self);
  double mvv = 0, mass = 0;
  for (int t = 0; t < state->types; t++)
    mass = fmax(mass, state->masses[t] * (double)state->atom_count);
  YOKE_TRY(md_sum_mvv(self, self->group, &mvv));
  for (int axis = 0; axis < 3; axis++)
    scales->at[axis] = compute->streams[axis] ? scale_for(sqrt(mass * mvv)) : 0;
  scales->at[BIN_MASS] = scale_for(mass);
  scales->at[BIN_MVV] = compute->by_bin ? scale_for(mvv) : 0;
  scales->at[BIN_ATOMS] = compute->by_bin;
  return YOKE_OK;
}

static yoke_status find_means(md_instance *self, const bin_scales *scales) {
  const profile *compute = self->state;
  int64_t(*fixed)[BIN_SUMS] = yoke_buffer_host(compute->sums, YOKE_READ_WRITE);
  double(*means)[3] = yoke_buffer_host(compute->means, YOKE_WRITE);
  if (!fixed || !means) return YOKE_FAILED;
  YOKE_TRY(yoke_comm_reduce(yoke_stage_comm(self->stage), YOKE_SUM, YOKE_INT64, fixed,
                            compute->meter.bins * BIN_SUMS));
  for (int64_t bin = 0; bin < compute->meter.bins; bin++) {
    double sums[BIN_SUMS];
    for (int k = 0; k < BIN_SUMS; k++)
      sums[k] = fixed[bin][k] ? (double)fixed[bin][k] / scales->at[k] : 0;
    for (int axis = 0; axis < 3; axis++) {
      means[bin][axis] = sums[BIN_MASS] > 0 ? sums[axis] / sums[BIN_MASS] : 0;
      sums[BIN_MVV] -= sums[axis] * means[bin][axis];
    }
    if (!compute->by_bin) continue;
    compute->rows[bin][0] = sums[BIN_ATOMS];
    compute->rows[bin][1] = fmax(sums[BIN_MVV], 0);
  }
  return YOKE_OK;
}

static yoke_status find_streaming(md_instance *self, const md_atom_buffers *atoms,
                                  yoke_buffer *groups) {
  profile *compute = self->state;
  const md_box *box = md_state_of(self)->box;
  const box_frame frame = frame_of(box);
  for (int axis = 0; axis < 3; axis++) compute->grid.periodic[axis] = md_box_is_periodic(box, axis);
  bin_scales scales;
  YOKE_TRY(find_scales(self, &scales));
  YOKE_TRY(yoke_buffer_reset(compute->sums, compute->meter.bins));
  YOKE_TRY(yoke_buffer_reset(compute->means, compute->meter.bins));
  YOKE_TRY(yoke_buffer_zero(compute->sums));
  YOKE_TRY(YOKE_LAUNCH(compute->meter.program, "sum_bins", YOKE_GRID(atoms->count),
                       YOKE_VALUE(bin_grid, compute->grid), YOKE_VALUE(box_frame, frame),
                       YOKE_VALUE(bin_scales, scales), YOKE_VALUE(uint32_t, self->group),
                       YOKE_IN(groups), YOKE_IN(atoms->type), YOKE_IN(atoms->mass),
                       YOKE_IN(atoms->position), YOKE_IN(atoms->velocity),
                       YOKE_INOUT(compute->sums)));
  YOKE_TRY(find_means(self, &scales));
  return YOKE_LAUNCH(compute->meter.program, "follow_bins", YOKE_GRID(atoms->count),
                     YOKE_VALUE(bin_grid, compute->grid), YOKE_VALUE(box_frame, frame),
                     YOKE_IN(compute->means), YOKE_IN(atoms->position),
                     YOKE_OUT(compute->meter.streaming));
}

static yoke_status table(md_instance *self, const double **values) {
  const profile *compute = self->state;
  YOKE_TRY(thermometer_tensor(self, values));
  if (!compute->by_bin) return YOKE_OK;
  double(*temperatures)[2] = compute->rows + compute->meter.bins, atoms = 0;
  for (int64_t bin = 0; bin < compute->meter.bins; bin++) atoms += compute->rows[bin][0];
  const md_state *state = md_state_of(self);
  const double per_atom = md_box_dimension(state->box) - thermometer_extra(self) / fmax(atoms, 1);
  for (int64_t bin = 0; bin < compute->meter.bins; bin++) {
    const double degrees = per_atom * compute->rows[bin][0] - compute->meter.streaming_axes;
    const double energy = state->units->energy_per_mvv * compute->rows[bin][1];
    temperatures[bin][0] = compute->rows[bin][0];
    temperatures[bin][1] = degrees > 0 ? energy / (degrees * state->units->boltzmann) : 0;
  }
  *values = *temperatures;
  return YOKE_OK;
}

static yoke_status take_grid(profile *compute, md_words *words, int dimension) {
  const char *const *styles = dimension == 3 ? MD_CHOICES("x", "y", "z", "xy", "yz", "xz", "xyz")
                                             : MD_CHOICES("x", "y", "xy");
  int style = 0;
  YOKE_TRY(md_words_choice(words, "bin style", styles, &style));
  compute->meter.bins = 1;
  for (int axis = 0; axis < 3; axis++) {
    int64_t count = 1;
    if (strchr(styles[style], 'x' + axis))
      YOKE_TRY(
          md_words_integer(words, "the number of bins", 1, MAX_BINS / compute->meter.bins, &count));
    compute->grid.counts[axis] = (int32_t)count;
    compute->meter.bins *= count;
  }
  return YOKE_OK;
}

static yoke_status create(md_instance *self, md_words *words) {
  profile *compute = self->state;
  const int dimension = md_box_dimension(md_state_of(self)->box);
  for (int axis = 0; axis < 3; axis++) {
    int64_t streams = 0;
    YOKE_TRY(md_words_integer(words, "the flag of an axis", 0, axis < dimension, &streams));
    compute->streams[axis] = streams;
    compute->meter.streaming_axes += compute->streams[axis];
  }
  YOKE_TRY(take_grid(compute, words, dimension));
  while (md_words_accept(words, "out")) {
    int output = 0;
    YOKE_TRY(md_words_choice(words, "output", MD_CHOICES("tensor", "bin"), &output));
    compute->by_bin = output;
  }
  YOKE_TRY(thermometer_create(self, find_streaming));
  YOKE_TRY(md_make_buffer(self, "bin sums", YOKE_INT64, BIN_SUMS, &compute->sums));
  YOKE_TRY(md_make_buffer(self, "bin means", YOKE_DOUBLE, 3, &compute->means));
  if (!compute->by_bin) return YOKE_OK;
  self->results.rows = compute->meter.bins;
  self->results.columns = 2;
  self->results.extensive_table = false;
  compute->rows = yoke_stage_allocate(self->stage, 2 * compute->meter.bins, sizeof *compute->rows);
  return compute->rows ? YOKE_OK : YOKE_FAILED;
}

static void destroy(md_instance *self) { free(((profile *)self->state)->rows); }

const md_style compute_temp_profile = {THERMOMETER_STYLE("temp/profile", profile), .create = create,
                                       .destroy = destroy, .table = table,
                                       .thermometer = &biased_thermometer};
