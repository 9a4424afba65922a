// A fiber is born through ucontext, but swapcontext would ask the kernel for the signal mask at
// every switch. The compiler's own jumps do not, and no sanitizer or fortified libc objects to
// them.
#include "backend/check/fiber.h"

#include "backend/check/memory.h"

#include <ucontext.h>

#if defined(__clang__) && !defined(__x86_64__) // where it lacks those jumps
#define MARK(fiber) _setjmp((fiber)->place)
#define JUMP(fiber) _longjmp((fiber)->place, 1)
#else
#define MARK(fiber) __builtin_setjmp((void **)(fiber)->place)
#define JUMP(fiber) __builtin_longjmp((void **)(fiber)->place, 1)
#endif

enum { STACK_BYTES = 256 << 10 };

// The built-in jump may not share a function with its mark.
static __attribute__((noinline)) void jump(check_fiber *to) { JUMP(to); }

void check_fiber_switch(check_fiber *from, check_fiber *to) {
  if (!MARK(from)) jump(to);
}

yoke_status check_fiber_start(yoke_error *error, check_fiber *from, check_fiber *fiber,
                              void (*body)(void *), void *argument) {
  fiber->stack = check_map_guarded(error, STACK_BYTES);
  if (!fiber->stack) return YOKE_FAILED;
  ucontext_t context;
  getcontext(&context);
  context.uc_stack = (stack_t){.ss_sp = fiber->stack, .ss_size = STACK_BYTES};
  context.uc_link = NULL;
  makecontext(&context, (void (*)(void))body, 1, argument); // glibc passes pointers whole
  if (!MARK(from)) setcontext(&context);
  return YOKE_OK;
}

void check_fiber_destroy(check_fiber *fiber) { check_unmap_guarded(fiber->stack, STACK_BYTES); }
