// The jit's life, and the way from sources to a binary.
#include "jit/state.h"

static yoke_status configure(yoke_jit *jit, const yoke_backend *compiler, const char *target) {
  yoke_session *session = jit->session;
  jit->only_compiles = compiler != NULL;
  jit->compiler = compiler ? compiler : session->backend;
  snprintf(jit->target, sizeof jit->target, "%s",
           compiler ? target : session->backend->target(session->device));
  YOKE_TRY(yoke_cache_configure(&session->error, &jit->cache));
  // A target that the user named is checked even if no program follows.
  return compiler ? yoke_jit_identify(jit) : YOKE_OK;
}

yoke_status yoke_jit_create(yoke_session *session, const yoke_backend *compiler,
                            const char *target) {
  yoke_jit *jit = yoke_allocate(&session->error, 1, sizeof *jit);
  if (!jit) return YOKE_FAILED;
  jit->session = session;
  const yoke_status status = configure(jit, compiler, target);
  if (status == YOKE_OK)
    session->jit = jit;
  else
    free(jit);
  return status;
}

void yoke_jit_destroy(yoke_jit *jit) {
  if (!jit) return;
  yoke_jit_unload(jit, NULL);
  free(jit);
}

void yoke_jit_release_stage(yoke_stage *stage) {
  if (stage->session->jit) yoke_jit_unload(stage->session->jit, stage);
}

yoke_status yoke_jit_identify(yoke_jit *jit) {
  if (jit->identity[0]) return YOKE_OK;
  return jit->compiler->identify(&jit->session->error, jit->target, jit->identity);
}

yoke_status yoke_jit_obtain(yoke_jit *jit, const yoke_unit *unit, yoke_binary *binary) {
  if (yoke_cache_read(&jit->cache, unit->key, binary)) return YOKE_OK;
  yoke_error *error = &jit->session->error;
  const yoke_backend *compiler = jit->compiler;
  if (unit->launches && !compiler->compile_launching)
    return yoke_fail(error, YOKE_BAD_INPUT, "the %s back end cannot launch kernels from the device",
                     compiler->name);
  const yoke_status status = (unit->launches ? compiler->compile_launching : compiler->compile)(
      error, jit->target, unit->sources, binary);
  if (status != YOKE_OK)
    return yoke_fail(error, status, "cannot compile %s: %s", unit->file, error->message);
  yoke_cache_write(&jit->cache, unit->key, binary);
  return YOKE_OK;
}
