// Turns a fault in a kernel into a return value.
#ifndef YOKE_BACKEND_CHECK_TRAP_H
#define YOKE_BACKEND_CHECK_TRAP_H

#include <yoke/base.h>

enum { CHECK_TRAP_STACK_BYTES = 64 << 10 };

typedef struct check_trap {
  int signal; // of the last call, or 0
  const void *address;
  char stack[CHECK_TRAP_STACK_BYTES]; // for the handler, since a kernel may overflow its own
} check_trap;

// The status of `body`, or YOKE_FAILED with `signal` and `address` set but no message.
// The process's own signal handlers, such as MPI's or a sanitizer's, are back in place afterwards.
yoke_status check_trap_call(check_trap *trap, yoke_status (*body)(void *), void *argument);

#endif
