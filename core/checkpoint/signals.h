// Turns signals into requests. They are blocked in all threads and taken by one that waits for
// them, so that no system call is interrupted and no handler needs a global.
#ifndef YOKE_CHECKPOINT_SIGNALS_H
#define YOKE_CHECKPOINT_SIGNALS_H

#include "base/error.h"

#include <pthread.h>
#include <stdatomic.h>

// What becomes of a request to stop.
typedef enum yoke_readiness {
  YOKE_UNREADY, // no checkpoint is in sight: it ends the process, unless that changes in seconds
  YOKE_READY,   // it waits for the next point; one that is repeated much later ends the process
  YOKE_SECURING // a checkpoint or the end of the output is being written, which nothing cuts short
} yoke_readiness;

typedef struct yoke_signals {
  atomic_int stop;           // SIGTERM or SIGUSR2, once one has come
  atomic_bool checkpoint;    // SIGUSR1 has come; whoever acts on it clears this
  atomic_int readiness;      // a yoke_readiness
  atomic_bool is_later_rank; // it gives the first one time to speak
  atomic_bool is_closing;
  bool is_open;
  pthread_t thread;
} yoke_signals;

// Takes a zeroed struct, which must not move. Call it before any other thread starts.
yoke_status yoke_signals_open(yoke_signals *signals, yoke_error *error);
// The signals stay blocked. Takes a struct that was never opened too.
void yoke_signals_close(yoke_signals *signals);

const char *yoke_signal_name(int number);

#endif
