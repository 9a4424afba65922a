// Keeps Open MPI's own leaks out of a sanitized build's report, so that ours show. For world.c.
//
// Suppressions alone cannot: the leaking modules are unloaded before the check, and their names
// with them.
#ifndef YOKE_COMM_LEAKS_H
#define YOKE_COMM_LEAKS_H

#ifdef __SANITIZE_ADDRESS__
#include <dlfcn.h>
#include <sanitizer/asan_interface.h>
#include <sanitizer/lsan_interface.h>

// PMIx leaks in a thread of its own, so it is kept loaded and suppressed by name.
#define YOKE_EXCUSE_LEAKS(call)                                                                    \
  (__lsan_disable(), (call), dlopen("libpmix.so.2", RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE),      \
   __lsan_enable())

#pragma GCC visibility push(default)
const char *__lsan_default_suppressions(void) { return "leak:libpmix.so\n"; }
const char *__lsan_default_options(void) { return "print_suppressions=0"; }
// GCC 12 guesses where a loaded module keeps its thread-local data, and its leak check can crash.
const char *__asan_default_options(void) { return "intercept_tls_get_addr=0"; }
#pragma GCC visibility pop
#else
#define YOKE_EXCUSE_LEAKS(call) (call)
#endif

#endif
