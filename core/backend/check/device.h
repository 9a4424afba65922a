// What an open `check` device holds.
#ifndef YOKE_BACKEND_CHECK_DEVICE_H
#define YOKE_BACKEND_CHECK_DEVICE_H

#include "backend/check/crew.h"
#include "backend/check/memory.h"
#include "backend/check/trap.h"

// As much as a team gets on any GPU, and on AMD's with 64 lanes.
enum { CHECK_MAX_SHARED_BYTES = 227 << 10, CHECK_AMD_SHARED_BYTES = 64 << 10 };

struct yoke_device {
  yoke_error *error;
  int lanes;
  bool fuses;    // products and sums
  uint64_t seed; // advances with every shuffle
  check_block *blocks;
  yoke_queue *queues;
  check_crew *crew;
  char *shared; // CHECK_MAX_SHARED_BYTES between guard pages
  check_trap trap;
  yoke_error failure; // the first; as on a GPU, every later wait fails with it
};

#endif
