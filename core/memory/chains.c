// Chains of launches: one piece of work to the buffers, spread over side streams and host threads.
#include "base/spec.h"
#include "jit/jit.h"
#include "memory/work.h"
#include "timing/timers.h"

#include <pthread.h>
#include <string.h>

#define CALL "yoke_program_launch_chains"

typedef struct chain_plan {
  yoke_session *session;
  yoke_chains chains;
  yoke_launch links[YOKE_MAX_LINKS];
  const yoke_binding *binding;
  pthread_mutex_t turn; // for back ends that take one thread at a time
} chain_plan;

typedef struct worker {
  chain_plan *plan;
  pthread_t thread;
  int number;
  yoke_status status;
  yoke_error error;
} worker;

void yoke_sides_close(yoke_sides *sides, yoke_session *session) {
  const yoke_backend *backend = session->backend;
  for (int k = 0; k < YOKE_MAX_CHAIN_STREAMS; k++) {
    if (sides->ends[k]) backend->event_destroy(session->device, sides->ends[k]);
    if (k < sides->count) backend->queue_destroy(session->device, sides->queues[k]);
  }
  if (sides->start) backend->event_destroy(session->device, sides->start);
}

static yoke_status open_sides(yoke_session *session, int count) {
  const yoke_backend *backend = session->backend;
  yoke_sides *sides = &session->memory->sides;
  if (!sides->start) YOKE_TRY(backend->event_create(session->device, false, &sides->start));
  for (; sides->count < count; sides->count++) {
    yoke_event **end = &sides->ends[sides->count];
    if (!*end) YOKE_TRY(backend->event_create(session->device, false, end));
    YOKE_TRY(backend->queue_create(session->device, &sides->queues[sides->count]));
  }
  return YOKE_OK;
}

static yoke_status fork_sides(yoke_stream *stream, int count) {
  yoke_session *session = stream->session;
  const yoke_sides *sides = &session->memory->sides;
  YOKE_TRY(open_sides(session, count));
  YOKE_TRY(session->backend->event_record(session->device, sides->start, stream->queue));
  for (int k = 0; k < count; k++)
    YOKE_TRY(session->backend->queue_follow(session->device, sides->queues[k], sides->start));
  return YOKE_OK;
}

static yoke_status join_sides(yoke_stream *stream, int count) {
  yoke_session *session = stream->session;
  const yoke_sides *sides = &session->memory->sides;
  for (int k = 0; k < count; k++) {
    YOKE_TRY(session->backend->event_record(session->device, sides->ends[k], sides->queues[k]));
    YOKE_TRY(session->backend->queue_follow(session->device, stream->queue, sides->ends[k]));
  }
  return YOKE_OK;
}

static yoke_status launch_in_turn(worker *self, yoke_queue *queue, const yoke_launch *launch) {
  yoke_session *session = self->plan->session;
  pthread_mutex_lock(&self->plan->turn);
  const yoke_status status = session->backend->launch(session->device, queue, launch);
  if (status != YOKE_OK) self->error = session->error;
  pthread_mutex_unlock(&self->plan->turn);
  return status;
}

static yoke_status queue_chain(worker *self, int64_t chain, bool is_concurrent) {
  const chain_plan *plan = self->plan;
  const yoke_session *session = plan->session;
  yoke_queue *queue = session->memory->sides.queues[chain % plan->chains.streams];
  yoke_parameter parameters[YOKE_MAX_ARGUMENTS];
  memcpy(parameters, plan->binding->parameters, sizeof parameters);
  parameters[0].value = &chain;
  for (int k = 0; k < plan->chains.link_count; k++) {
    yoke_launch launch = plan->links[k];
    launch.parameters = parameters;
    launch.parameter_count = plan->binding->work->count;
    YOKE_TRY(is_concurrent
                 ? session->backend->launch_beside(session->device, &self->error, queue, &launch)
                 : launch_in_turn(self, queue, &launch));
  }
  return YOKE_OK;
}

// A stream belongs to one thread, so its chains stay in order. Chain 0 is queued already.
static void *queue_share(void *argument) {
  worker *self = argument;
  const yoke_chains *chains = &self->plan->chains;
  const bool is_concurrent = chains->threads > 1 && self->plan->session->backend->launch_beside;
  for (int64_t chain = 1; chain < chains->count && self->status == YOKE_OK; chain++)
    if (chain % chains->streams % chains->threads == self->number)
      self->status = queue_chain(self, chain, is_concurrent);
  return NULL;
}

// The caller is worker 0, and also stands in for threads that the system refuses.
static void run_workers(worker *workers, int count) {
  int started = 1;
  while (started < count &&
         pthread_create(&workers[started].thread, NULL, queue_share, &workers[started]) == 0)
    started++;
  queue_share(&workers[0]);
  for (int k = started; k < count; k++) queue_share(&workers[k]);
  for (int k = 1; k < started; k++) pthread_join(workers[k].thread, NULL);
}

static yoke_status queue_chains(chain_plan *plan) {
  const int count = plan->chains.threads;
  worker workers[YOKE_MAX_CHAIN_STREAMS];
  workers[0] = (worker){.plan = plan};
  for (int k = 1; k < count; k++) workers[k] = (worker){.plan = plan, .number = k};
  workers[0].status = queue_chain(&workers[0], 0, false);
  if (workers[0].status == YOKE_OK) run_workers(workers, count);
  for (int k = 0; k < count; k++)
    if (workers[k].status != YOKE_OK) {
      plan->session->error = workers[k].error;
      return workers[k].status;
    }
  return YOKE_OK;
}

static yoke_status check_range(yoke_error *error, const char *what, int64_t value, int64_t least,
                               int64_t most) {
  if (value >= least && value <= most) return YOKE_OK;
  return yoke_fail(error, YOKE_FAILED, CALL ": %s must be from %lld to %lld, not %lld", what,
                   (long long)least, (long long)most, (long long)value);
}

static yoke_status make_plan(chain_plan *plan, yoke_program *program) {
  const yoke_stage *stage = yoke_program_stage(program);
  yoke_error *error = &plan->session->error;
  yoke_chains *chains = &plan->chains;
  if (!chains->streams) chains->streams = 1;
  if (!chains->threads) chains->threads = 1;
  YOKE_TRY(check_range(error, "count", chains->count, 0, INT64_MAX));
  YOKE_TRY(check_range(error, "link_count", chains->link_count, 1, YOKE_MAX_LINKS));
  YOKE_TRY(check_range(error, "streams", chains->streams, 1, YOKE_MAX_CHAIN_STREAMS));
  YOKE_TRY(check_range(error, "threads", chains->threads, 1, chains->streams));
  for (int k = 0; k < chains->link_count; k++) {
    const yoke_link *link = &chains->links[k];
    YOKE_TRY(check_range(error, "the size of a link", link->size, 1, INT64_MAX));
    plan->links[k] =
        (yoke_launch){.size = {link->size, 1, 1},
                      .team_size = stage->team_size ? stage->team_size : chains->team_size};
    YOKE_TRY(yoke_program_kernel(program, link->kernel, &plan->links[k].kernel));
  }
  return YOKE_OK;
}

// Also after a failure the stream must wait for what was queued, or its buffers could be freed.
static yoke_status spread(chain_plan *plan, yoke_stream *stream) {
  if (!plan->chains.count) return YOKE_OK;
  YOKE_TRY(fork_sides(stream, plan->chains.streams));
  const yoke_status queued = queue_chains(plan);
  const yoke_status joined = join_sides(stream, plan->chains.streams);
  return queued != YOKE_OK ? queued : joined;
}

yoke_status yoke_program_launch_chains(yoke_program *program, const yoke_chains *chains,
                                       const yoke_argument *arguments, int count) {
  yoke_session *session = yoke_program_stage(program)->session;
  YOKE_TRY(yoke_memory_forbid_recording(session->memory, "launch chains"));
  YOKE_TRY(
      check_range(&session->error, "the number of arguments", count, 0, YOKE_MAX_ARGUMENTS - 1));
  yoke_binding binding = {0};
  chain_plan plan = {.session = session, .binding = &binding, .turn = PTHREAD_MUTEX_INITIALIZER};
  YOKE_SPEC_COPY(&plan.chains, chains);
  YOKE_TRY(make_plan(&plan, program));

  yoke_argument all[YOKE_MAX_ARGUMENTS] = {YOKE_VALUE(int64_t, 0)};
  for (int k = 0; k < count; k++) all[k + 1] = arguments[k];
  const yoke_work work = {.name = plan.chains.links[0].kernel,
                          .empty = !plan.chains.count,
                          .arguments = all,
                          .count = count + 1};
  yoke_stream *stream = yoke_memory_stream(session->memory, plan.chains.stream);
  YOKE_TRY(yoke_work_bind(&work, session, &binding));
  // Only the whole gives up what a buffer held; each link keeps what the others have written.
  for (int k = 0; k < work.count; k++) binding.parameters[k].access |= YOKE_READ;
  YOKE_TRY(yoke_binding_prepare(&binding, stream));
  yoke_timers_begin_work(session->timers, work.name, stream->queue);
  const yoke_status status = spread(&plan, stream);
  yoke_timers_end_work(session->timers);
  return status == YOKE_OK ? yoke_binding_conclude(&binding, stream) : status;
}
