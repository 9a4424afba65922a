// Coroutines that switch without a system call.
#ifndef YOKE_BACKEND_CHECK_FIBER_H
#define YOKE_BACKEND_CHECK_FIBER_H

#include "base/error.h"

#include <setjmp.h>

// A zeroed one stands for the thread's own stack.
typedef struct check_fiber {
  jmp_buf place;
  char *stack;
} check_fiber;

// Leaves `from` and calls `body` on a new stack; returns when something switches back to `from`.
// `body` must never return.
yoke_status check_fiber_start(yoke_error *error, check_fiber *from, check_fiber *fiber,
                              void (*body)(void *), void *argument);
void check_fiber_switch(check_fiber *from, check_fiber *to);
void check_fiber_destroy(check_fiber *fiber);

#endif
