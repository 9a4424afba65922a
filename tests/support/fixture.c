#include "support/fixture.h"

#include "base/services.h"
#include "comm/transport.h"
#include "comm/world.h"
#include "formula/formula.h"
#include "jit/jit.h"
#include "memory/memory.h"
#include "placement/place.h"
#include "table/table.h"
#include "timing/timers.h"

#include <limits.h>
#include <string.h>

enum { SKIPPED = 77 };

// Only a card can be absent. One that is there and fails to open is a failure.
static bool lacks_card(const char *directory, const char *device) {
  if (strcmp(device, "cpu") == 0 || strcmp(device, "check") == 0) return false;
  yoke_error error = {"there is no card"};
  const yoke_backend *backend = NULL;
  yoke_card cards[YOKE_MAX_CARDS];
  int count = 0;
  if (yoke_backend_load(&error, directory, device, &backend) == YOKE_OK &&
      backend->survey(&error, cards, &count) == YOKE_OK && count > 0)
    return false;
  printf("skipped on %s: %s\n", device, error.message);
  return true;
}

static yoke_status open_parts(yoke_session *session, const yoke_place_request *request) {
  yoke_place place;
  YOKE_TRY(yoke_place_rank(session, request, &place));
  YOKE_TRY(yoke_memory_create(session));
  YOKE_TRY(yoke_transport_open(session, &(yoke_transport_request){0}, &(yoke_transport_choice){0}));
  yoke_timers_attach(session->timers, yoke_memory_queue(session->memory));
  return yoke_jit_create(session, NULL, NULL);
}

yoke_session *fixture_open_session(void) {
  const char *build = getenv("YOKE_BUILD"), *device = getenv("YOKE_TEST_DEVICE");
  char directory[PATH_MAX];
  snprintf(directory, sizeof directory, "%s/lib/yoke/backends", build ? build : "build");
  const yoke_place_request request = {.directory = directory, .device = device ? device : "cpu"};
  if (lacks_card(directory, request.device)) exit(SKIPPED);

  yoke_session *session = calloc(1, sizeof *session);
  if (!session) exit(YOKE_FAILED);
  session->services = &yoke_core_services;
  if (yoke_timers_create(session) != YOKE_OK) exit(YOKE_FAILED);
  yoke_status status = yoke_world_start(session);
  if (status == YOKE_OK) status = yoke_world_settle(session, open_parts(session, &request));
  if (status != YOKE_OK) exit(yoke_world_end(session, status));
  return session;
}

int fixture_close_session(yoke_session *session, int failures) {
  yoke_timers_detach(session->timers);
  failures += yoke_transport_close(session, YOKE_OK) != YOKE_OK;
  yoke_memory_destroy(session->memory);
  yoke_jit_destroy(session->jit);
  session->backend->close(session->device);
  const int status = yoke_world_end(
      session,
      failures ? yoke_fail(&session->error, YOKE_FAILED, "%d tests failed", failures) : YOKE_OK);
  yoke_timers_destroy(session->timers);
  free(session);
  return status;
}

yoke_stage *fixture_open_stage(yoke_session *session, const char *name) {
  yoke_stage *stage = malloc(sizeof *stage);
  if (!stage) exit(YOKE_FAILED);
  *stage = (yoke_stage){
      .services = session->services, .session = session, .name = name, .comm = session->world};
  return stage;
}

void fixture_close_stage(yoke_stage *stage) {
  yoke_memory_release_stage(stage);
  yoke_jit_release_stage(stage);
  yoke_formula_release_stage(stage);
  yoke_table_release_stage(stage);
  yoke_arena_clear(&stage->arena);
  free(stage);
}

int fixture_start_group(void **state) {
  *state = fixture_open_session();
  return 0;
}

int fixture_end_group(void **state) { return fixture_close_session(*state, 0); }

int fixture_start_test(void **state) {
  *state = fixture_open_stage(*state, "test");
  return 0;
}

int fixture_end_test(void **state) {
  fixture_close_stage(*state);
  return 0;
}

bool fixture_runs_on(const yoke_stage *stage, const char *backend) {
  return strcmp(stage->session->backend->name, backend) == 0;
}

yoke_program *fixture_build(yoke_stage *stage, const char *text) {
  const yoke_source sources[] = {{"test.h", text}, {NULL, NULL}};
  yoke_program *program = NULL;
  ASSERT_OK(stage, yoke_program_build(
                       stage, YOKE_SPEC(yoke_program_spec, .file = "test.h", .sources = sources),
                       &program));
  return program;
}

void fixture_assert_ok(const yoke_stage *stage, yoke_status status, const char *file, int line) {
  if (status == YOKE_OK) return;
  print_error("failed with: %s\n", stage->session->error.message);
  _fail(file, line);
}

void fixture_assert_fails(const yoke_stage *stage, yoke_status status, const char *part,
                          const char *file, int line) {
  const char *message = stage->session->error.message;
  if (status != YOKE_OK && strstr(message, part)) return;
  print_error("expected a failure with \"%s\", got: %s\n", part,
              status == YOKE_OK ? "success" : message);
  _fail(file, line);
}
