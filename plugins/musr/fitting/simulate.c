// Draws data from a file's own parameters. A packed bin is drawn as a whole: a sum of Poisson
// counts is a Poisson count.
#include "fitting/job.h"
#include "fitting/random.h"

#include <math.h>

// ROOT-NPP and ROOT-PPC shift histogram numbers by this much.
enum { NUMBER_SHIFT = 20, MOST_BLANK_BINS = 1 << 26 };

static yoke_status prepare_from(musr_job *job, const musr_run *run, musr_data *data, double *zeros,
                                int64_t bins, musr_part *part) {
  for (int k = 0; k < run->forward.count; k++)
    for (int shift = -1; shift <= 1; shift++)
      data->histograms[data->histogram_count++] = (musr_histogram){
          .number = run->forward.values[k] + shift * NUMBER_SHIFT, .bins = bins, .counts = zeros};
  const musr_data *all[MUSR_MAX_ADDRUNS + 1];
  for (int k = 0; k < run->file_count; k++) all[k] = data;
  YOKE_TRY(musr_spectrum_prepare(job->stage, job->input, run, all, &job->quirks, &part->spectrum));
  return musr_write_model(job, run, data, part);
}

yoke_status musr_prepare_blank(musr_job *job, const musr_run *run, musr_part *part) {
  musr_data data = {.path = "the simulated data",
                    .field = NAN,
                    .energy = NAN,
                    .bin_width = yoke_option_real(job->stage, "bin_width")};
  if (!job->has_blanks)
    yoke_stage_say(job->stage,
                   "%s\nRuns without data are simulated with a `bin_width` of %.10g ns.",
                   yoke_stage_error(job->stage), data.bin_width);
  job->has_blanks = true;
  const int64_t bins = musr_length_needed(run, 0, data.bin_width / 1000);
  if (bins < 1 || bins > MOST_BLANK_BINS)
    return yoke_stage_fail(job->stage, YOKE_BAD_INPUT,
                           "%s:%d: to simulate a run without its data file, give `data` or `fit` "
                           "an end within %d raw bins",
                           job->input->path, run->line, MOST_BLANK_BINS);
  double *zeros = yoke_stage_allocate(job->stage, bins, sizeof *zeros);
  data.histograms =
      yoke_stage_allocate(job->stage, 3 * run->forward.count, sizeof *data.histograms);
  const yoke_status status =
      zeros && data.histograms ? prepare_from(job, run, &data, zeros, bins, part) : YOKE_FAILED;
  free(zeros);
  free(data.histograms);
  return status;
}

// Two counters that together have as many counts as the measured error implies.
static void draw_asymmetry(musr_random *random, double model, double *y, double *error) {
  const double total = (1 - *y * *y) / (*error * *error);
  const double forward = musr_random_poisson(random, total * (1 + model) / 2);
  const double backward = musr_random_poisson(random, total * (1 - model) / 2);
  const double sum = forward + backward;
  *y = sum > 0 ? (forward - backward) / sum : 0;
  *error = forward > 0 && backward > 0 ? 2 * sqrt(forward * backward / sum) / sum : 1;
}

static void draw_run(musr_job *job, int run, const double *model) {
  const uint64_t seed = yoke_option_integer(job->stage, "seed");
  const musr_fit_type type = job->input->runs[run].type;
  musr_spectrum *spectrum = &job->parts[run].spectrum;
  for (int64_t k = 0; k < spectrum->count; k++) {
    musr_random random = musr_random_for(seed, run, k);
    if (type == MUSR_XY)
      spectrum->y[k] = model[k] + spectrum->error[k] * musr_random_normal(&random);
    else if (type == MUSR_ASYMMETRY)
      draw_asymmetry(&random, model[k], &spectrum->y[k], &spectrum->error[k]);
    else
      musr_set_counts(spectrum, k, musr_random_poisson(&random, spectrum->scale * model[k]),
                      &job->quirks);
  }
}

static yoke_status store_truth(const musr_job *job, double *values) {
  for (int k = 0; k < job->input->parameter_count; k++) values[k] = job->parameters[k].value;
  return yoke_store_array(
      job->stage,
      YOKE_SPEC(yoke_dataset_spec, .path = "true_value", .type = YOKE_DOUBLE, .replicated = true),
      values, job->input->parameter_count);
}

static yoke_status draw_all(musr_job *job, double *model) {
  YOKE_TRY(store_truth(job, model));
  YOKE_TRY(job->fit->load(job->solver, job->points));
  YOKE_TRY(job->fit->predict(job->solver, model));
  for (int r = 0; r < job->input->run_count; model += job->points[r++].count)
    draw_run(job, r, model);
  return YOKE_OK;
}

// All bins are drawn, since FIT_RANGE may bring in any of them.
yoke_status musr_simulate(musr_job *job) {
  int64_t room = job->input->parameter_count;
  for (int r = 0; r < job->input->run_count; r++) {
    const musr_spectrum *spectrum = &job->parts[r].spectrum;
    musr_choose_points(
        job, r, &(musr_points){.count = spectrum->count, .x = spectrum->x, .y = spectrum->y});
    room += spectrum->count;
  }
  double *model = yoke_stage_allocate(job->stage, room, sizeof *model);
  const yoke_status status = model ? draw_all(job, model) : YOKE_FAILED;
  free(model);
  return status;
}
