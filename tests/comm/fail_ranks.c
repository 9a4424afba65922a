// fail_ranks ACT...: a job of one phase, in which rank N does the Nth ACT.
//
//   ok       succeeds          bad    finds bad input      late   the same, three seconds later
//   fail     fails its own way busy   computes for ever    block  waits in a collective
//   short    sends its successor fewer rows than that expects
//   long     sends it more
#include "comm/world.h"
#include "timing/timers.h"

#include <string.h>
#include <unistd.h>

// For two ranks.
static yoke_status miscount(yoke_comm *world, int64_t rows) {
  const int rank = yoke_comm_rank(world);
  char outbox[8] = "", inbox[8];
  const int64_t sent[2] = {0, rank ? 0 : rows}, received[2] = {rank ? 4 : 0, 0};
  return yoke_comm_exchange_host(world, 1, outbox, sent, inbox, received);
}

static yoke_status act(yoke_session *session, const char *name) {
  yoke_comm *world = session->world;
  if (!strcmp(name, "ok")) return YOKE_OK;
  if (!strcmp(name, "short")) return miscount(world, 2);
  if (!strcmp(name, "long")) return miscount(world, 8);
  if (!strcmp(name, "block")) return yoke_comm_agree(world, YOKE_OK);
  if (!strcmp(name, "fail"))
    return yoke_fail(&session->error, YOKE_FAILED, "trouble %d", yoke_comm_rank(world));
  if (!strcmp(name, "busy")) pause();
  if (!strcmp(name, "late")) sleep(3);
  return yoke_fail(&session->error, YOKE_BAD_INPUT, "bad input");
}

int main(int argc, char **argv) {
  yoke_session session = {0};
  yoke_status status = yoke_timers_create(&session);
  if (status == YOKE_OK) status = yoke_world_start(&session);
  if (status == YOKE_OK && argc != 1 + yoke_comm_size(session.world))
    status = yoke_fail(&session.error, YOKE_BAD_INPUT, "give one act per rank");
  if (status == YOKE_OK) status = act(&session, argv[1 + yoke_comm_rank(session.world)]);
  status = yoke_world_settle(&session, status);

  // Clean-up may be slow on one rank and may stumble itself; the first failure still counts.
  if (getenv("SLOW_CLEAN_UP") && yoke_comm_rank(session.world) == 0) sleep(2);
  yoke_error_set(&session.error, "trouble in the clean-up");
  printf("cleaned up with status %d\n", status);
  yoke_timers_destroy(session.timers);
  return yoke_world_end(&session, YOKE_OK);
}
