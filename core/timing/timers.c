#include "base/clock.h"
#include "timing/regions.h"
#include "timing/sampler.h"
#include "timing/timeline.h"

#include <math.h>
#include <string.h>

static const char *const cost_names[YOKE_COSTS] = {
    [YOKE_COST_UPLOAD] = "upload",           [YOKE_COST_DOWNLOAD] = "download",
    [YOKE_COST_DEVICE_WAIT] = "device wait", [YOKE_COST_MPI_WAIT] = "MPI wait",
    [YOKE_COST_COMPILATION] = "compilation", [YOKE_COST_IO] = "I/O"};

typedef struct region {
  char name[YOKE_REGION_NAME_BYTES];
  struct region *parent, *first_child, *sibling;
  int64_t calls;
  uint64_t ticks, opened_at;
  // Of the call in hand.
  yoke_sample *sample;
  yoke_span_of_time *span;
  bool has_range;
  // Of all calls.
  yoke_series device, copies[YOKE_COST_DOWNLOAD + 1];
  double cost_seconds[YOKE_COSTS];
  uint64_t cost_bytes[YOKE_COSTS];
} region;

struct yoke_timers {
  yoke_session *session;
  double start;
  region root, *open;
  int region_count;
  int unrecorded_depth; // open regions for which there was no memory; `open` gets their time
  yoke_queue *queue;    // NULL while there are no events
  yoke_sampler sampler;
  yoke_sample *copy;
  yoke_timeline *timeline; // NULL unless the run is traced
};

// Regions count the processor's constant-rate ticks, which cost half as much as the clock does.
// The two are compared once, over the whole run.
static uint64_t read_ticks(void) {
#ifdef __x86_64__
  return __builtin_ia32_rdtsc();
#else
  return (uint64_t)(1e9 * yoke_clock_seconds());
#endif
}

double yoke_timers_now(const yoke_timers *timers) { return yoke_clock_seconds() - timers->start; }

yoke_status yoke_timers_create(yoke_session *session) {
  yoke_timers *timers = yoke_allocate(&session->error, 1, sizeof *timers);
  if (!timers) return YOKE_FAILED;
  timers->session = timers->sampler.session = session;
  timers->start = yoke_clock_seconds();
  timers->root = (region){.name = "total", .calls = 1, .opened_at = read_ticks()};
  timers->open = &timers->root;
  timers->region_count = 1;
  session->timers = timers;
  return YOKE_OK;
}

static void free_children(region *parent) {
  while (parent->first_child) {
    region *child = parent->first_child;
    parent->first_child = child->sibling;
    free_children(child);
    free(child);
  }
}

void yoke_timers_destroy(yoke_timers *timers) {
  if (!timers) return;
  free_children(&timers->root);
  free(timers->timeline);
  free(timers);
}

yoke_status yoke_timers_trace(yoke_timers *timers) {
  return yoke_timeline_create(timers->session, &timers->timeline);
}

yoke_timeline *yoke_timers_timeline(yoke_timers *timers) { return timers->timeline; }

void yoke_timers_attach(yoke_timers *timers, yoke_queue *queue) {
  if (!timers->session->backend->shares_host_memory) timers->queue = queue;
  if (timers->timeline) yoke_timeline_attach(timers->timeline, queue);
}

static void end_range(yoke_timers *timers, region *open) {
  if (open->has_range) timers->session->backend->range_end(timers->session->device);
  open->has_range = false;
}

void yoke_timers_detach(yoke_timers *timers) {
  if (timers && timers->timeline) yoke_timeline_detach(timers->timeline);
  if (!timers || !timers->queue) return;
  yoke_sampler_collect(&timers->sampler);
  yoke_sampler_clear(&timers->sampler);
  for (region *open = timers->open; open; open = open->parent) {
    open->sample = NULL;
    end_range(timers, open);
  }
  timers->queue = NULL;
  timers->copy = NULL;
}

static region *find_or_add_child(yoke_timers *timers, const char *name) {
  region **link = &timers->open->first_child;
  for (; *link; link = &(*link)->sibling)
    if ((*link)->name[0] == name[0] && !strncmp((*link)->name, name, YOKE_REGION_NAME_BYTES - 1))
      return *link;
  region *child = calloc(1, sizeof *child);
  if (!child) return NULL;
  snprintf(child->name, sizeof child->name, "%s", name);
  child->parent = timers->open;
  timers->region_count++;
  return *link = child;
}

void yoke_timers_begin(yoke_timers *timers, const char *name) {
  const uint64_t ticks = read_ticks();
  region *child = timers->unrecorded_depth ? NULL : find_or_add_child(timers, name);
  if (!child) {
    timers->unrecorded_depth++;
    return;
  }
  timers->open = child;
  child->calls++;
  child->opened_at = ticks;
  if (timers->timeline)
    child->span =
        yoke_timeline_add(timers->timeline, name, YOKE_HOST_TRACK, yoke_timers_now(timers), 0);
  if (!timers->queue) return;
  const yoke_session *session = timers->session;
  child->has_range = session->backend->range_begin != NULL;
  if (child->has_range) session->backend->range_begin(session->device, child->name);
  if (yoke_series_count(&child->device))
    child->sample = yoke_sampler_begin(&timers->sampler, &child->device, timers->queue, 1,
                                       yoke_timers_now(timers));
}

void yoke_timers_end(yoke_timers *timers) {
  region *open = timers->open;
  if (timers->unrecorded_depth) {
    timers->unrecorded_depth--;
    return;
  }
  if (!open->parent) return;
  if (open->sample) yoke_sampler_end(&timers->sampler, open->sample);
  open->sample = NULL;
  end_range(timers, open);
  if (open->span) open->span->end = yoke_timers_now(timers);
  open->ticks += read_ticks() - open->opened_at;
  timers->open = open->parent;
}

void yoke_timers_charge(yoke_timers *timers, yoke_cost cost, double start, uint64_t bytes) {
  const double end = yoke_timers_now(timers);
  timers->open->cost_seconds[cost] += end - start;
  timers->open->cost_bytes[cost] += bytes;
  if (!timers->timeline) return;
  yoke_span_of_time *span =
      yoke_timeline_add(timers->timeline, cost_names[cost], YOKE_HOST_TRACK, start, bytes);
  if (span) span->end = end;
}

void yoke_timers_begin_copy(yoke_timers *timers, yoke_cost cost, yoke_queue *queue,
                            uint64_t bytes) {
  yoke_series *series = &timers->open->copies[cost];
  timers->open->cost_bytes[cost] += bytes;
  if (timers->queue && yoke_series_count(series))
    timers->copy =
        yoke_sampler_begin(&timers->sampler, series, queue, (double)bytes, yoke_timers_now(timers));
  if (timers->timeline) yoke_timeline_begin_work(timers->timeline, cost_names[cost], queue, bytes);
}

void yoke_timers_begin_work(yoke_timers *timers, const char *name, yoke_queue *queue) {
  if (timers->timeline) yoke_timeline_begin_work(timers->timeline, name, queue, 0);
}

void yoke_timers_end_work(yoke_timers *timers) {
  if (timers->timeline) yoke_timeline_end_work(timers->timeline);
}

void yoke_timers_end_copy(yoke_timers *timers) {
  yoke_timers_end_work(timers);
  if (timers->copy) yoke_sampler_end(&timers->sampler, timers->copy);
  timers->copy = NULL;
}

typedef struct reading {
  const yoke_timers *timers;
  uint64_t ticks;
  double seconds_per_tick;
  yoke_region_totals *next;
} reading;

static bool is_open(const yoke_timers *timers, const region *candidate) {
  const region *open = timers->open;
  while (open && open != candidate) open = open->parent;
  return open != NULL;
}

static void read_tree(reading *reader, const region *from, int depth) {
  yoke_region_totals *totals = reader->next++;
  const uint64_t running = is_open(reader->timers, from) ? reader->ticks - from->opened_at : 0;
  memcpy(totals->name, from->name, sizeof totals->name);
  totals->depth = depth;
  totals->calls = from->calls;
  totals->host_seconds = reader->seconds_per_tick * (double)(from->ticks + running);
  totals->device_seconds = yoke_series_seconds(&from->device, (double)from->device.calls);
  memcpy(totals->cost_seconds, from->cost_seconds, sizeof totals->cost_seconds);
  memcpy(totals->cost_bytes, from->cost_bytes, sizeof totals->cost_bytes);
  for (int cost = 0; cost < YOKE_COUNT(from->copies); cost++)
    totals->cost_seconds[cost] +=
        yoke_series_seconds(&from->copies[cost], (double)from->cost_bytes[cost]);
  for (const region *child = from->first_child; child; child = child->sibling)
    read_tree(reader, child, depth + 1);
}

yoke_status yoke_timers_read(yoke_timers *timers, yoke_region_totals **totals, int *count) {
  yoke_session *session = timers->session;
  const uint64_t ticks = read_ticks();
  const double rate = yoke_timers_now(timers) / fmax(1, (double)(ticks - timers->root.opened_at));
  if (timers->queue) {
    YOKE_TRY(session->backend->queue_wait(session->device, timers->queue));
    yoke_sampler_collect(&timers->sampler);
  }
  *totals = yoke_allocate(&session->error, timers->region_count, sizeof **totals);
  if (!*totals) return YOKE_FAILED;
  *count = timers->region_count;
  read_tree(&(reading){timers, ticks, rate, *totals}, &timers->root, 0);
  return YOKE_OK;
}

void yoke_region_begin(yoke_stage *stage, const char *name) {
  yoke_timers_begin(stage->session->timers, name);
}

void yoke_region_end(yoke_stage *stage) { yoke_timers_end(stage->session->timers); }

double yoke_stage_seconds(const yoke_stage *stage) {
  return yoke_timers_now(stage->session->timers);
}
