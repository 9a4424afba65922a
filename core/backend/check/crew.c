// A wave goes all the way to the next barrier before another starts, and a lane all the way to the
// next lane operation. That is as far apart as a GPU may let them drift, so races show.
#include "backend/check/crew.h"

#include "backend/check/fiber.h"
#include "backend/check/order.h"

typedef struct member {
  check_fiber fiber;
  const char *place; // where it waits; NULL once it has returned
  bool at_barrier;
  uint64_t value;
} member;

struct check_crew {
  yoke_error *error;
  uint64_t *seed;
  int lanes;
  const check_call *call;
  const char *misplaced; // where a flat kernel tried to meet
  check_fiber scheduler;
  uint64_t wave_values[CHECK_MAX_LANES];
  member members[CHECK_MAX_TEAM];
};

check_crew *check_crew_create(yoke_error *error, int lanes, uint64_t *seed) {
  check_crew *crew = yoke_allocate(error, 1, sizeof *crew);
  if (!crew) return NULL;
  crew->error = error;
  crew->seed = seed;
  crew->lanes = lanes;
  return crew;
}

void check_crew_destroy(check_crew *crew) {
  for (int i = 0; crew && i < CHECK_MAX_TEAM; i++) check_fiber_destroy(&crew->members[i].fiber);
  free(crew);
}

static const uint64_t *meet(void *context, int whole_team, uint64_t value, const char *place) {
  check_crew *crew = context;
  if (crew->call->entry->signature.is_team) {
    member *self = &crew->members[crew->call->link->yoke_running];
    self->place = place;
    self->at_barrier = whole_team;
    self->value = value;
    check_fiber_switch(&self->fiber, &crew->scheduler);
  } else {
    crew->misplaced = place;
  }
  return crew->wave_values;
}

// A member's fiber serves one team after another.
static void serve(void *context) {
  check_crew *crew = context;
  for (;;) {
    crew->call->entry->run(crew->call->arguments, &crew->call->site, 1);
    meet(crew, true, 0, NULL);
  }
}

static yoke_status resume(check_crew *crew, int index) {
  check_fiber *fiber = &crew->members[index].fiber;
  crew->call->link->yoke_running = index;
  if (!fiber->stack) return check_fiber_start(crew->error, &crew->scheduler, fiber, serve, crew);
  check_fiber_switch(&crew->scheduler, fiber);
  return YOKE_OK;
}

static const char *activity(const member *m) {
  if (!m->place) return "has returned";
  return m->at_barrier ? "waits at the barrier of " : "waits at the lane operation of ";
}

// Members `first`, `first + stride` and so on below `end` must be at the same place.
static yoke_status expect_together(const check_crew *crew, int first, int end, int stride) {
  const member *a = &crew->members[first];
  for (int i = first + stride; i < end; i += stride) {
    const member *b = &crew->members[i];
    if (a->at_barrier == b->at_barrier &&
        (a->place == b->place || (a->place && b->place && strcmp(a->place, b->place) == 0)))
      continue;
    return yoke_fail(crew->error, YOKE_FAILED, "member %d %s%s, but member %d %s%s", first,
                     activity(a), a->place ? a->place : "", i, activity(b),
                     b->place ? b->place : "");
  }
  return YOKE_OK;
}

static yoke_status run_wave_to_barrier(check_crew *crew, int first) {
  const member *wave = &crew->members[first];
  do {
    check_order order = check_order_begin(crew->seed, crew->lanes);
    for (int64_t lane; check_order_next(&order, &lane);) YOKE_TRY(resume(crew, first + (int)lane));
    YOKE_TRY(expect_together(crew, first, first + crew->lanes, 1));
    for (int lane = 0; lane < crew->lanes; lane++) crew->wave_values[lane] = wave[lane].value;
  } while (!wave->at_barrier);
  return YOKE_OK;
}

static void join(check_crew *crew, const check_call *call, int size) {
  crew->call = call;
  call->link->yoke_running = 0;
  call->link->yoke_size = size;
  call->link->yoke_crew = crew;
  call->link->yoke_meet = meet;
}

yoke_status check_crew_run_team(check_crew *crew, const check_call *call, int size) {
  join(crew, call, size);
  do {
    check_order order = check_order_begin(crew->seed, size / crew->lanes);
    for (int64_t wave; check_order_next(&order, &wave);)
      YOKE_TRY(run_wave_to_barrier(crew, (int)wave * crew->lanes));
    YOKE_TRY(expect_together(crew, 0, size, crew->lanes));
  } while (crew->members[0].place);
  return YOKE_OK;
}

yoke_status check_crew_run_item(check_crew *crew, const check_call *call) {
  join(crew, call, 1);
  call->entry->run(call->arguments, &call->site, 1);
  if (!crew->misplaced) return YOKE_OK;
  return yoke_fail(crew->error, YOKE_FAILED,
                   "%s has a barrier or lane operation, which need YOKE_TEAM", crew->misplaced);
}
