// The programs of one process, and the cache behind them.
#ifndef YOKE_JIT_JIT_H
#define YOKE_JIT_JIT_H

#include "backend/backend.h"

// Sets session->jit. With NULL for both, programs are built for the session's device. Otherwise
// `compiler` builds them for `target` ("sm_90") into the cache, and they cannot be launched.
yoke_status yoke_jit_create(yoke_session *session, const yoke_backend *compiler,
                            const char *target);
// These unload programs, so the caller has waited for their launches.
void yoke_jit_destroy(yoke_jit *jit);
void yoke_jit_release_stage(yoke_stage *stage);

yoke_stage *yoke_program_stage(const yoke_program *program);
// Quick after the first time. The kernel lives as long as the program's stage.
yoke_status yoke_program_kernel(yoke_program *program, const char *name, yoke_kernel **kernel);
yoke_status yoke_program_fill_table(yoke_program *program, yoke_queue *queue, const char *name,
                                    const void *values, size_t bytes);

#endif
