#include "checkpoint/signals.h"

#include "base/clock.h"

#include <signal.h>
#include <string.h>
#include <time.h>

// Launchers pass on a signal that the batch system has sent to the ranks too, a second or so later.
static const double patience_seconds = 5;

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
  const struct timespec tick = {.tv_nsec = 100000000};
  double asked = 0, unready_since = 0; // both count from the first request to stop
  for (;;) {
    const int number = signals->stop ? sigtimedwait(&set, NULL, &tick) : sigwaitinfo(&set, NULL);
    if (signals->is_closing) return NULL;
    const double now = yoke_clock_seconds();
    if (!signals->stop) asked = now;
    if (!signals->stop || signals->readiness != YOKE_UNREADY) unready_since = now;
    if (now - unready_since > patience_seconds + (signals->is_later_rank ? 1 : 0))
      end_process(signals->stop, "during set-up or in a stage that takes no checkpoint");
    if (number == SIGUSR1) {
      signals->checkpoint = true;
    } else if (number > 0) {
      if (now - asked > patience_seconds && signals->readiness != YOKE_SECURING)
        end_process(number, "again before the job reached a checkpoint");
      signals->stop = number;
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
