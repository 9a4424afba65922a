#include "backend/check/launch.h"

#include "backend/check/device.h"
#include "backend/check/fence.h"
#include "backend/check/module.h"
#include "backend/check/order.h"
#include "backend/check/queue.h"

#include <inttypes.h>
#include <signal.h>

enum { DEFAULT_TEAM = 128, SHARED_ALIGNMENT = 16 };

typedef struct launch_work {
  check_work work;
  yoke_device *device;
  const yoke_kernel *kernel;
  check_call call; // its site is the one that runs, or that failed
  int team_size, range_count;
  size_t shared_bytes;
  const void *arguments[YOKE_MAX_ARGUMENTS];
  check_range ranges[]; // one place for each argument, and then the arguments' bytes
} launch_work;

static yoke_status run_team(launch_work *job) {
  const yoke_check_link *link = job->call.link;
  check_poison(link->yoke_shared_begin, link->yoke_shared_end - link->yoke_shared_begin);
  check_poison(job->call.site.yoke_shared, job->shared_bytes);
  return check_crew_run_team(job->device->crew, &job->call, job->team_size);
}

static yoke_status run_grid(void *context) {
  launch_work *job = context;
  yoke_site *site = &job->call.site;
  const int64_t *count = site->yoke_count;
  check_order order = check_order_begin(&job->device->seed, count[0] * count[1] * count[2]);
  for (int64_t index; check_order_next(&order, &index);) {
    site->yoke_index[0] = index % count[0];
    site->yoke_index[1] = index / count[0] % count[1];
    site->yoke_index[2] = index / count[0] / count[1];
    YOKE_TRY(job->call.entry->signature.is_team
                 ? run_team(job)
                 : check_crew_run_item(job->device->crew, &job->call));
  }
  return YOKE_OK;
}

static void explain_signal(const launch_work *job, const check_fence *fence) {
  const check_trap *trap = &job->device->trap;
  const uintptr_t beyond_shared =
      (uintptr_t)trap->address - (uintptr_t)job->call.site.yoke_shared - job->shared_bytes;
  if (trap->signal != SIGSEGV)
    yoke_error_set(fence->error, "it raises the signal '%s'%s", strsignal(trap->signal),
                   trap->signal == SIGFPE ? "; does it divide an integer by zero?" : "");
  else if (beyond_shared < check_page_bytes())
    yoke_error_set(fence->error, "it reaches beyond the launch's shared_bytes");
  else
    check_fence_explain(fence, trap->address);
}

static yoke_status run_fenced(launch_work *job, check_fence *fence) {
  YOKE_TRY(check_fence_raise(fence));
  if (check_trap_call(&job->device->trap, run_grid, job) == YOKE_OK)
    return check_fence_inspect(fence);
  if (job->device->trap.signal) explain_signal(job, fence);
  const int64_t *index = job->call.site.yoke_index;
  return yoke_fail(fence->error, YOKE_FAILED, "%s (%" PRId64 ", %" PRId64 ", %" PRId64 "): %s",
                   job->call.entry->signature.is_team ? "team" : "item", index[0], index[1],
                   index[2], fence->error->message);
}

static yoke_status run_launch(yoke_device *device, check_work *work) {
  launch_work *job = (launch_work *)work;
  check_fence fence = {.error = device->error,
                       .blocks = device->blocks,
                       .ranges = job->ranges,
                       .range_count = job->range_count};
  const yoke_status status = run_fenced(job, &fence);
  check_fence_lower(&fence);
  if (status == YOKE_OK) return YOKE_OK;
  return yoke_fail(device->error, status, "kernel '%s' fails the check: %s", job->kernel->name,
                   device->error->message);
}

static size_t argument_bytes(const yoke_parameter *parameter) {
  return parameter->value ? parameter->bytes : sizeof parameter->address;
}

// Copies the arguments, which the caller may change once the launch is queued.
static void keep_arguments(launch_work *job, const yoke_launch *launch,
                           const void *const *arguments) {
  char *kept = (char *)(job->ranges + launch->parameter_count);
  for (int i = 0; i < launch->parameter_count; i++) {
    const yoke_parameter *given = &launch->parameters[i];
    job->arguments[i] = memcpy(kept, arguments[i], argument_bytes(given));
    kept += argument_bytes(given);
    if (given->value || !given->bytes) continue;
    check_range *range = &job->ranges[job->range_count++];
    *range =
        (check_range){given->address, (char *)given->address + given->bytes, given->access, ""};
    snprintf(range->label, sizeof range->label, "'%s' (buffer '%s')",
             job->call.entry->signature.slots[i].name, given->name ? given->name : "");
  }
}

static size_t round_up(size_t count, size_t unit) { return (count + unit - 1) / unit * unit; }

yoke_status check_launch(yoke_device *device, yoke_queue *queue, const yoke_launch *launch) {
  const yoke_kernel *kernel = launch->kernel;
  const void *arguments[YOKE_MAX_ARGUMENTS];
  YOKE_TRY(yoke_signature_bind(device->error, kernel->name, &kernel->entry->signature, launch,
                               arguments));
  const int room = device->lanes == 64 ? CHECK_AMD_SHARED_BYTES : CHECK_MAX_SHARED_BYTES;
  if (launch->shared_bytes > (size_t)room)
    return yoke_fail(device->error, YOKE_FAILED,
                     "kernel '%s' asks for %zu bytes of shared memory, but a team has at most %d",
                     kernel->name, launch->shared_bytes, room);

  size_t bytes = sizeof(launch_work);
  for (int i = 0; i < launch->parameter_count; i++)
    bytes += sizeof(check_range) + argument_bytes(&launch->parameters[i]);
  launch_work *job = check_queue_add(device, queue, bytes, run_launch);
  if (!job) return YOKE_FAILED;
  const int wish = launch->team_size > 0 ? launch->team_size : DEFAULT_TEAM;
  job->device = device;
  job->kernel = kernel;
  job->team_size = wish < CHECK_MAX_TEAM ? (int)round_up(wish, device->lanes) : CHECK_MAX_TEAM;
  job->shared_bytes = round_up(launch->shared_bytes, SHARED_ALIGNMENT);
  job->call = (check_call){kernel->entry, kernel->link, job->arguments, {{0}, {0}, NULL}};
  memcpy(job->call.site.yoke_count, launch->size, sizeof launch->size);
  // It ends at the guard page, where an overrun faults.
  job->call.site.yoke_shared =
      device->shared + check_whole_pages(CHECK_MAX_SHARED_BYTES) - job->shared_bytes;
  keep_arguments(job, launch, arguments);
  return YOKE_OK;
}
