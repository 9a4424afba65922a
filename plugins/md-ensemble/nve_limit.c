// fix nve/limit: velocity Verlet, with a limit on how far an atom moves in a step.
#include "ensemble.h"

typedef struct limiter {
  double distance;
  yoke_program *program;
  yoke_buffer *limited; // how often this rank has slowed an atom in this run
} limiter;

static yoke_status start(md_instance *self) {
  return md_upload(self, ((limiter *)self->state)->limited, &(int64_t){0}, sizeof(int64_t));
}

static yoke_status create(md_instance *self, md_words *words) {
  limiter *fix = self->state;
  self->results = (md_results){.has_scalar = true, .extensive_scalar = true};
  YOKE_TRY(md_words_positive(words, "the distance", &fix->distance));
  YOKE_TRY(md_make_buffer(self, "limited", YOKE_INT64, 0, &fix->limited));
  return start(self);
}

static yoke_status prepare(md_instance *self) {
  return md_build(self, "md-ensemble/limit.c", NULL, &((limiter *)self->state)->program);
}

static yoke_status kick(md_instance *self) {
  const limiter *fix = self->state;
  const md_atom_buffers *atoms = NULL;
  YOKE_TRY(md_kick(self, self->group));
  YOKE_TRY(md_change_atoms(self, &atoms));
  return YOKE_LAUNCH(fix->program, "limit_speeds", YOKE_GRID(atoms->count),
                     YOKE_VALUE(double, fix->distance / md_state_of(self)->timestep),
                     YOKE_VALUE(uint32_t, self->group), YOKE_IN(atoms->groups),
                     YOKE_INOUT(atoms->velocity), YOKE_INOUT(fix->limited));
}

static yoke_status begin_step(md_instance *self) {
  YOKE_TRY(kick(self));
  return md_drift(self, self->group);
}

static yoke_status scalar(md_instance *self, double *count) {
  const limiter *fix = self->state;
  *count = 0;
  if (yoke_buffer_rows(fix->limited) == 0) return YOKE_OK;
  const int64_t *own = yoke_buffer_host(fix->limited, YOKE_READ);
  if (!own) return YOKE_FAILED;
  *count = (double)*own;
  return yoke_comm_reduce(yoke_stage_comm(self->stage), YOKE_SUM, YOKE_DOUBLE, count, 1);
}

static yoke_status keep(md_instance *self, yoke_checkpoint *checkpoint) {
  const limiter *fix = self->state;
  int64_t *own = yoke_buffer_host(fix->limited, YOKE_READ_WRITE);
  if (!own) return YOKE_FAILED;
  return yoke_checkpoint_sums(checkpoint, "limited", YOKE_INT64, own, 1);
}

const md_style fix_nve_limit = {ENSEMBLE_STYLE(MD_FIX, "nve/limit", limiter),
                                .create = create,
                                .prepare = prepare,
                                .start = start,
                                .at = {[MD_BEGIN_STEP] = begin_step, [MD_FINISH_STEP] = kick},
                                .integrates = true,
                                .scalar = scalar,
                                .keep = keep};
