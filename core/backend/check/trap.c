#include "backend/check/trap.h"

#include <setjmp.h>
#include <signal.h>

typedef struct landing {
  sigjmp_buf place;
  check_trap *trap;
} landing;

// A signal handler takes no context, so this is its only way to the call that it interrupts.
static _Thread_local landing *active;

static void on_fault(int number, siginfo_t *details, void *context) {
  (void)context;
  if (!active) { // another thread's fault, which recurs on return and ends the process
    signal(number, SIG_DFL);
    return;
  }
  active->trap->signal = number;
  active->trap->address = details->si_addr;
  siglongjmp(active->place, 1);
}

static yoke_status call(landing *here, yoke_status (*body)(void *), void *argument) {
  if (sigsetjmp(here->place, 0)) return YOKE_FAILED;
  return body(argument);
}

yoke_status check_trap_call(check_trap *trap, yoke_status (*body)(void *), void *argument) {
  static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};
  // With SA_NODEFER the handler leaves no signal blocked when it jumps out.
  const struct sigaction ours = {.sa_sigaction = on_fault,
                                 .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
  struct sigaction theirs[YOKE_COUNT(faults)];
  stack_t their_stack;
  landing here = {.trap = trap};
  trap->signal = 0;
  active = &here;
  sigaltstack(&(const stack_t){.ss_sp = trap->stack, .ss_size = sizeof trap->stack}, &their_stack);
  for (int i = 0; i < YOKE_COUNT(faults); i++) sigaction(faults[i], &ours, &theirs[i]);

  const yoke_status status = call(&here, body, argument);

  for (int i = 0; i < YOKE_COUNT(faults); i++) sigaction(faults[i], &theirs[i], NULL);
  sigaltstack(&their_stack, NULL);
  active = NULL;
  return status;
}
