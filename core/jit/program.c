// Programs as plugins see them.
#include "base/spec.h"
#include "jit/state.h"
#include "timing/timers.h"

typedef struct named_kernel {
  struct named_kernel *next;
  yoke_kernel *kernel;
  char name[];
} named_kernel;

struct yoke_program {
  const yoke_services *services;
  yoke_program *next;
  yoke_stage *stage;
  yoke_key key;
  yoke_module *module; // NULL where the jit only compiles
  named_kernel *kernels;
  char file[];
};

static yoke_program *find_program(const yoke_stage *stage, yoke_key key) {
  yoke_program *program = stage->session->jit->programs;
  while (program && !(program->stage == stage && yoke_key_equals(program->key, key)))
    program = program->next;
  return program;
}

static yoke_status blame(yoke_error *error, yoke_status status, const char *file) {
  return status == YOKE_OK ? status : yoke_fail(error, status, "%s: %s", file, error->message);
}

static yoke_status load(yoke_stage *stage, const yoke_unit *unit, const yoke_binary *binary,
                        yoke_program **program) {
  yoke_session *session = stage->session;
  const size_t file_bytes = strlen(unit->file) + 1;
  yoke_program *made = yoke_allocate(&session->error, 1, sizeof *made + file_bytes);
  if (!made) return YOKE_FAILED;
  *made = (yoke_program){.services = stage->services,
                         .next = session->jit->programs,
                         .stage = stage,
                         .key = unit->key};
  memcpy(made->file, unit->file, file_bytes);
  const yoke_status status =
      session->jit->only_compiles
          ? YOKE_OK
          : session->backend->module_load(session->device, binary, &made->module);
  if (status == YOKE_OK)
    *program = session->jit->programs = made;
  else
    free(made);
  return blame(&session->error, status, unit->file);
}

// `comm` is NULL for a local build.
static yoke_status provide(yoke_stage *stage, yoke_comm *comm, const yoke_unit *unit,
                           yoke_program **program) {
  yoke_jit *jit = stage->session->jit;
  *program = find_program(stage, unit->key);
  if (*program && !comm) return YOKE_OK;
  yoke_binary binary = {0};
  yoke_status status = comm ? yoke_jit_obtain_together(jit, comm, unit, !*program, &binary)
                            : yoke_jit_obtain(jit, unit, &binary);
  if (status == YOKE_OK) {
    if (!*program) status = load(stage, unit, &binary, program);
    if (comm) status = yoke_comm_agree(comm, status);
  }
  free(binary.bytes);
  return status;
}

yoke_status yoke_program_build(yoke_stage *stage, const yoke_program_spec *spec,
                               yoke_program **program) {
  yoke_session *session = stage->session;
  const double start = yoke_timers_now(session->timers);
  yoke_program_spec known;
  YOKE_SPEC_COPY(&known, spec);
  yoke_comm *comm = known.collective && yoke_comm_size(stage->comm) > 1 ? stage->comm : NULL;
  yoke_unit unit = {0};
  *program = NULL;
  yoke_status status = yoke_jit_identify(session->jit);
  if (status == YOKE_OK)
    status = yoke_unit_make(&session->error, &known, session->jit->identity, &unit);
  const yoke_status agreed = comm ? yoke_comm_agree(comm, status) : status;
  status = status == YOKE_OK && agreed == YOKE_OK ? provide(stage, comm, &unit, program) : agreed;
  yoke_unit_free(&unit);
  yoke_timers_charge(session->timers, YOKE_COST_COMPILATION, start, 0);
  return status;
}

yoke_status yoke_program_fill_table(yoke_program *program, yoke_queue *queue, const char *name,
                                    const void *values, size_t bytes) {
  yoke_session *session = program->stage->session;
  if (!program->module) return YOKE_OK;
  return blame(
      &session->error,
      session->backend->module_table(session->device, queue, program->module, name, values, bytes),
      program->file);
}

yoke_stage *yoke_program_stage(const yoke_program *program) { return program->stage; }

static yoke_status add_kernel(yoke_program *program, const char *name, yoke_kernel **kernel) {
  yoke_session *session = program->stage->session;
  if (!program->module)
    return yoke_fail(&session->error, YOKE_FAILED,
                     "kernel '%s' was only compiled, for %s, and cannot run", name,
                     session->jit->target);
  YOKE_TRY(session->backend->module_kernel(session->device, program->module, name, kernel));
  const size_t name_bytes = strlen(name) + 1;
  named_kernel *named = yoke_allocate(&session->error, 1, sizeof *named + name_bytes);
  if (!named) return YOKE_FAILED;
  *named = (named_kernel){program->kernels, *kernel};
  memcpy(named->name, name, name_bytes);
  program->kernels = named;
  return YOKE_OK;
}

yoke_status yoke_program_kernel(yoke_program *program, const char *name, yoke_kernel **kernel) {
  for (const named_kernel *named = program->kernels; named; named = named->next)
    if (strcmp(named->name, name) == 0) {
      *kernel = named->kernel;
      return YOKE_OK;
    }
  return blame(&program->stage->session->error, add_kernel(program, name, kernel), program->file);
}

static void destroy(yoke_session *session, yoke_program *program) {
  for (named_kernel *named = program->kernels, *next; named; named = next) {
    next = named->next;
    free(named);
  }
  if (program->module) session->backend->module_unload(session->device, program->module);
  free(program);
}

void yoke_jit_unload(yoke_jit *jit, const yoke_stage *stage) {
  for (yoke_program **link = &jit->programs; *link;) {
    yoke_program *program = *link;
    if (stage && program->stage != stage) {
      link = &program->next;
    } else {
      *link = program->next;
      destroy(jit->session, program);
    }
  }
}
