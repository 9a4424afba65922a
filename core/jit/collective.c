// Builds that ranks share. Keys cover the target, so ranks with unlike cards form separate groups.
#include "jit/state.h"

typedef struct request {
  yoke_key key;
  uint64_t is_needed;
} request;

static bool need_the_same(const request *a, const request *b) {
  return a->is_needed && b->is_needed && yoke_key_equals(a->key, b->key);
}

// The first rank that needs what `rank` needs; `rank` itself if it needs nothing.
static int leader_of(const request *requests, int rank) {
  int leader = 0;
  while (leader < rank && !need_the_same(&requests[leader], &requests[rank])) leader++;
  return leader;
}

static bool has_followers(const request *requests, int ranks, int rank) {
  if (!requests[rank].is_needed || leader_of(requests, rank) != rank) return false;
  for (int other = rank + 1; other < ranks; other++)
    if (need_the_same(&requests[rank], &requests[other])) return true;
  return false;
}

// Ranks outside the leader's group take part in the broadcast and drop the bytes.
static yoke_status hand_out(yoke_error *error, yoke_comm *comm, int leader, bool follows,
                            yoke_binary *binary) {
  const bool leads = yoke_comm_rank(comm) == leader;
  size_t size = binary->size;
  YOKE_TRY(yoke_comm_broadcast(comm, leader, &size, sizeof size));
  void *bytes = leads ? binary->bytes : yoke_allocate(error, size, 1);
  yoke_status status = yoke_comm_agree(comm, bytes ? YOKE_OK : YOKE_FAILED);
  if (status == YOKE_OK) status = yoke_comm_broadcast(comm, leader, bytes, size);
  if (leads || follows)
    *binary = (yoke_binary){bytes, size};
  else
    free(bytes);
  return status;
}

static yoke_status serve(yoke_jit *jit, yoke_comm *comm, const yoke_unit *unit,
                         const request *requests, yoke_binary *binary) {
  const int rank = yoke_comm_rank(comm), ranks = yoke_comm_size(comm),
            own_leader = leader_of(requests, rank);
  const bool obtains = requests[rank].is_needed && own_leader == rank;
  YOKE_TRY(yoke_comm_agree(comm, obtains ? yoke_jit_obtain(jit, unit, binary) : YOKE_OK));
  for (int leader = 0; leader < ranks; leader++)
    if (has_followers(requests, ranks, leader))
      YOKE_TRY(hand_out(&jit->session->error, comm, leader, leader == own_leader, binary));
  return YOKE_OK;
}

yoke_status yoke_jit_obtain_together(yoke_jit *jit, yoke_comm *comm, const yoke_unit *unit,
                                     bool is_needed, yoke_binary *binary) {
  const request own = {unit->key, is_needed};
  request *requests = yoke_allocate(&jit->session->error, yoke_comm_size(comm), sizeof own);
  yoke_status status = yoke_comm_agree(comm, requests ? YOKE_OK : YOKE_FAILED);
  if (status == YOKE_OK) status = yoke_comm_gather(comm, &own, requests, sizeof own);
  if (status == YOKE_OK && requests) status = serve(jit, comm, unit, requests, binary);
  free(requests);
  return status;
}
