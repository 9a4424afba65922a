#include "timing/sampler.h"

#include <math.h>

// The mean time between two samples of a frequent series. A pair of events takes about 1/2000 of
// it.
static const double SAMPLE_SPACING = 0.01;
// The first calls are all measured, since they tend to differ from the rest.
enum { UNSKIPPED_CALLS = 16 };

static uint64_t draw(yoke_sampler *sampler) {
  sampler->random = sampler->random * 6364136223846793005U + 1442695040888963407U;
  return sampler->random >> 32;
}

// Skips a number of calls, not a time, which would favour the calls that follow long ones. The
// number is random so that it cannot fall in step with a period of the program.
static void schedule(yoke_sampler *sampler, yoke_series *series, double now) {
  const double passed = (double)(series->calls - series->last_sampled);
  const double wanted = passed * SAMPLE_SPACING / fmax(now - series->last_time, 1e-9);
  const int64_t stride = (int64_t)fmax(1, fmin(wanted, (double)series->calls / UNSKIPPED_CALLS));
  series->next_sampled = series->calls + 1 + (int64_t)(draw(sampler) % (2 * stride - 1));
  series->last_sampled = series->calls;
  series->last_time = now;
}

static void put_back(yoke_sampler *sampler, yoke_sample *sample) {
  sample->next = sampler->idle;
  sampler->idle = sample;
}

static yoke_sample *take(yoke_sampler *sampler) {
  yoke_sample *sample = sampler->idle;
  if (sample) {
    sampler->idle = sample->next;
    return sample;
  }
  if (sampler->created == YOKE_SAMPLES) return NULL;
  const yoke_session *session = sampler->session;
  sample = &sampler->samples[sampler->created];
  if (session->backend->event_create(session->device, true, &sample->begin) != YOKE_OK) return NULL;
  if (session->backend->event_create(session->device, true, &sample->end) != YOKE_OK) {
    session->backend->event_destroy(session->device, sample->begin);
    return NULL;
  }
  sampler->created++;
  return sample;
}

// Regions also end on the way out of a failure, whose message a broken device must not replace.
static bool record(yoke_sampler *sampler, yoke_sample *sample, yoke_event *event) {
  yoke_session *session = sampler->session;
  const yoke_error kept = session->error;
  if (session->backend->event_record(session->device, event, sample->queue) == YOKE_OK) return true;
  session->error = kept;
  put_back(sampler, sample);
  return false;
}

void yoke_sampler_collect(yoke_sampler *sampler) {
  const yoke_session *session = sampler->session;
  while (sampler->oldest) {
    yoke_sample *sample = sampler->oldest;
    double seconds = 0;
    if (!session->backend->event_seconds(session->device, sample->begin, sample->end, &seconds))
      return;
    sample->series->weighted_seconds += sample->weight * seconds;
    sample->series->weighted_work += sample->weight * sample->work;
    sampler->oldest = sample->next;
    put_back(sampler, sample);
  }
}

yoke_sample *yoke_sampler_begin(yoke_sampler *sampler, yoke_series *series, yoke_queue *queue,
                                double work, double now) {
  const double weight = (double)(series->calls - series->last_sampled);
  schedule(sampler, series, now);
  yoke_sampler_collect(sampler);
  yoke_sample *sample = take(sampler);
  if (!sample) return NULL;
  *sample = (yoke_sample){sample->begin, sample->end, queue, series, weight, work, NULL};
  return record(sampler, sample, sample->begin) ? sample : NULL;
}

void yoke_sampler_end(yoke_sampler *sampler, yoke_sample *sample) {
  if (!record(sampler, sample, sample->end)) return;
  *(sampler->oldest ? &sampler->newest->next : &sampler->oldest) = sample;
  sampler->newest = sample;
}

void yoke_sampler_clear(yoke_sampler *sampler) {
  const yoke_session *session = sampler->session;
  for (int k = 0; k < sampler->created; k++) {
    session->backend->event_destroy(session->device, sampler->samples[k].begin);
    session->backend->event_destroy(session->device, sampler->samples[k].end);
  }
  sampler->created = 0;
  sampler->idle = sampler->oldest = sampler->newest = NULL;
}
