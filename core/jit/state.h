// What the files of the jit share.
#ifndef YOKE_JIT_STATE_H
#define YOKE_JIT_STATE_H

#include "jit/cache.h"
#include "jit/jit.h"

struct yoke_jit {
  yoke_session *session;
  const yoke_backend *compiler;
  char target[64];
  bool only_compiles;
  char identity[YOKE_TARGET_BYTES]; // empty until the first program needs it
  yoke_cache cache;
  yoke_program *programs;
};

yoke_status yoke_jit_identify(yoke_jit *jit);
// From the cache, or else from the compiler.
yoke_status yoke_jit_obtain(yoke_jit *jit, const yoke_unit *unit, yoke_binary *binary);
// Collective; fails on all ranks or none. Of those that need a binary with the same key, the first
// obtains it for all. The caller frees `binary` also after a failure.
yoke_status yoke_jit_obtain_together(yoke_jit *jit, yoke_comm *comm, const yoke_unit *unit,
                                     bool is_needed, yoke_binary *binary);

// Unloads the programs of a stage, or, for NULL, all.
void yoke_jit_unload(yoke_jit *jit, const yoke_stage *stage);

#endif
