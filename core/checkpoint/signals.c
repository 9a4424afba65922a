#include "checkpoint/signals.h"

#include <signal.h>
#include <string.h>
#include <time.h>

// Launchers pass on a signal that the batch system has sent to the ranks too, a second or so later.
enum { TICKS_PER_SECOND = 10, PATIENCE_TICKS = 5 * TICKS_PER_SECOND };

static sigset_t watched(void) {
  sigset_t set;
  sigemptyset(&set);
  sigaddset(&set, SIGTERM);
  sigaddset(&set, SIGUSR1);
  sigaddset(&set, SIGUSR2);
  return set;
}

const char *yoke_signal_name(int number) { return number == SIGTERM ? "SIGTERM" : "SIGUSR2"; }

static void end_process(int number, const char *circumstance) {
  fprintf(stderr, "yoke: %s came %s; ending without one\n", yoke_signal_name(number), circumstance);
  const sigset_t set = watched();
  signal(SIGTERM, SIG_DFL);
  pthread_sigmask(SIG_UNBLOCK, &set, NULL);
  raise(SIGTERM);
}

static void *watch(void *argument) {
  yoke_signals *signals = argument;
  const sigset_t set = watched();
  const struct timespec tick = {.tv_nsec = 1000000000 / TICKS_PER_SECOND};
  int64_t waited = 0, waited_unready = 0;
  for (;;) {
    const int number = signals->stop ? sigtimedwait(&set, NULL, &tick) : sigwaitinfo(&set, NULL);
    if (signals->is_closing) return NULL;
    if (number == SIGUSR1) {
      signals->checkpoint = true;
    } else if (number > 0) {
      if (waited > PATIENCE_TICKS && signals->readiness != YOKE_SECURING)
        end_process(number, "again before the job reached a checkpoint");
      signals->stop = number;
    } else if (signals->stop) {
      waited++;
      waited_unready = signals->readiness == YOKE_UNREADY ? waited_unready + 1 : 0;
      if (waited_unready > PATIENCE_TICKS + (signals->is_later_rank ? TICKS_PER_SECOND : 0))
        end_process(signals->stop, "during set-up or in a stage that takes no checkpoint");
    }
  }
}

yoke_status yoke_signals_open(yoke_signals *signals, yoke_error *error) {
  // A write past `ulimit -f` then fails like one to a full disk.
  signal(SIGXFSZ, SIG_IGN);
  const sigset_t set = watched();
  pthread_sigmask(SIG_BLOCK, &set, NULL);
  const int failure = pthread_create(&signals->thread, NULL, watch, signals);
  signals->is_open = !failure;
  if (!failure) return YOKE_OK;
  return yoke_fail(error, YOKE_FAILED, "cannot start a thread: %s", strerror(failure));
}

void yoke_signals_close(yoke_signals *signals) {
  if (!signals->is_open) return;
  signals->is_closing = true;
  pthread_kill(signals->thread, SIGUSR1);
  pthread_join(signals->thread, NULL);
  signals->is_open = false;
}
