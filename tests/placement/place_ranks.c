// place_ranks run|list BACKEND_FOLDER DEVICE [GPUS]: places its ranks, which print their records.
// MOCK_CARDS_<rank> gives one rank cards of its own, as a batch system does.
#include "comm/world.h"
#include "placement/place.h"
#include "timing/timers.h"

#include <sched.h>
#include <string.h>

static yoke_status place_and_print(yoke_session *session, const yoke_place_request *request) {
  yoke_place place;
  YOKE_TRY(yoke_place_rank(session, request, &place));
  cpu_set_t affinity;
  sched_getaffinity(0, sizeof affinity, &affinity);
  printf("{\"rank\": %d, \"backend\": \"%s\", \"host\": \"%s\", \"uuid\": \"%s\", \"pci\": \"%s\", "
         "\"cpus\": \"%s\", \"threads\": %d, \"affinity\": %d}\n",
         yoke_comm_rank(session->world), session->backend->name, place.host, place.uuid, place.pci,
         place.cpus, place.threads, CPU_COUNT(&affinity));
  return YOKE_OK;
}

static yoke_status run(yoke_session *session, char **words) {
  YOKE_TRY(yoke_timers_create(session));
  YOKE_TRY(yoke_world_start(session));
  char variable[32];
  snprintf(variable, sizeof variable, "MOCK_CARDS_%d", yoke_comm_rank(session->world));
  const char *own_cards = getenv(variable);
  if (own_cards) setenv("MOCK_CARDS", own_cards, 1);

  const yoke_place_request request = {words[1], words[2], words[3]};
  return strcmp(words[0], "list") ? place_and_print(session, &request)
                                  : yoke_place_print(session, &request);
}

int main(int argc, char **argv) {
  if (argc < 4) return YOKE_BAD_INPUT;
  yoke_session session = {0};
  const yoke_status status = yoke_world_settle(&session, run(&session, argv + 1));
  if (session.device) session.backend->close(session.device);
  yoke_timers_destroy(session.timers);
  return yoke_world_end(&session, status);
}
