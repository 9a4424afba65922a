// Device times from pairs of events, which are read once the device has passed them.
//
// A pair costs microseconds. So of something that happens often, only randomly chosen calls are
// measured, and each stands for those that were skipped before it.
#ifndef YOKE_TIMING_SAMPLER_H
#define YOKE_TIMING_SAMPLER_H

#include "backend/backend.h"

// The calls of one region, or its copies in one direction. Starts as zeros.
typedef struct yoke_series {
  int64_t calls, next_sampled;
  int64_t last_sampled; // the call, and the host's clock then
  double last_time;
  double weighted_seconds, weighted_work; // of the samples read so far
} yoke_series;

typedef struct yoke_sample {
  yoke_event *begin, *end;
  yoke_queue *queue;
  yoke_series *series;
  double weight, work;
  struct yoke_sample *next;
} yoke_sample;

enum { YOKE_SAMPLES = 256 }; // that can be under way; calls beyond those are skipped

typedef struct yoke_sampler {
  yoke_session *session;
  yoke_sample samples[YOKE_SAMPLES];
  int created;
  yoke_sample *idle, *oldest, *newest; // a stack, and the ends of a queue of those to be read
  uint64_t random;
} yoke_sampler;

// Counts a call, and says whether it is to be measured.
static inline bool yoke_series_count(yoke_series *series) {
  return ++series->calls >= series->next_sampled;
}

// `work` is what the time is proportional to: 1 for a region, the bytes for a copy.
// NULL where no events are to be had.
yoke_sample *yoke_sampler_begin(yoke_sampler *sampler, yoke_series *series, yoke_queue *queue,
                                double work, double now);
void yoke_sampler_end(yoke_sampler *sampler, yoke_sample *sample);

// Reads the samples that are ready, without waiting.
void yoke_sampler_collect(yoke_sampler *sampler);
// Destroys the events, and with them the samples that were not ready.
void yoke_sampler_clear(yoke_sampler *sampler);

// The estimate for all of a series' work.
static inline double yoke_series_seconds(const yoke_series *series, double work) {
  return series->weighted_work > 0 ? work * series->weighted_seconds / series->weighted_work : 0;
}

#endif
