// Runs the system's C compiler.
#ifndef YOKE_BACKEND_HOST_PROCESS_H
#define YOKE_BACKEND_HOST_PROCESS_H

#include "backend/backend.h"

// Runs it in `folder` with the words of `lists`, which ends with NULL as each of its lists does.
// `output`, what it printed, is the caller's to free. A failure's message has that text too.
yoke_status yoke_host_run_compiler(yoke_error *error, const char *folder,
                                   const char *const *const *lists, yoke_binary *output);

#endif
