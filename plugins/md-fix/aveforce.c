// fix aveforce: gives every atom the group's mean force, and an extra one.
#include "parameters.h"
#include "sums.h"

typedef struct aveforce {
  force_sums sums;
  parameter extra[3];
  md_zone *zone;
  yoke_buffer *before;
} aveforce;

static yoke_status create(md_instance *self, md_words *words) {
  aveforce *fix = self->state;
  YOKE_TRY(take_force(self, words, ONE_NUMBER, true, fix->extra));
  while (md_words_accept(words, "region")) YOKE_TRY(md_take_zone(self, words, &fix->zone));
  YOKE_TRY(md_make_buffer(self, "sums", YOKE_DOUBLE, FORCE_SUMS, &fix->before));
  return make_force_sums(self, FORCE_SUMS);
}

static yoke_status prepare(md_instance *self) {
  aveforce *fix = self->state;
  YOKE_TRY(prepare_parameters(fix->extra, 3));
  YOKE_TRY(md_prepare_zone(self, fix->zone));
  return md_build(self, "md-fix/forces.c", NULL, &fix->sums.program);
}

static yoke_status average(md_instance *self) {
  const aveforce *fix = self->state;
  vector_field extra;
  yoke_buffer *groups = NULL;
  const md_atom_buffers *atoms = NULL;
  YOKE_TRY(vector_now(fix->extra, &extra));
  YOKE_TRY(md_groups_in(self, fix->zone, &groups));
  YOKE_TRY(md_change_atoms(self, &atoms));
  YOKE_TRY(MD_LAUNCH_TOTAL(fix->sums.total, fix->sums.program, "sum_forces",
                           MEMBERS(self->group, groups), YOKE_IN(atoms->force)));
  YOKE_TRY(md_total_to_buffer(fix->sums.total, fix->before));
  return YOKE_LAUNCH(fix->sums.program, "average_forces", YOKE_GRID(atoms->count),
                     MEMBERS(self->group, groups), YOKE_VALUE(vector_field, extra),
                     YOKE_IN(fix->before), YOKE_INOUT(atoms->force));
}

const md_style fix_aveforce = {FIX_STYLE("aveforce", aveforce),
                               .create = create,
                               .prepare = prepare,
                               .at = {[MD_AFTER_FORCES] = average},
                               .acts_in_minimisation = true,
                               .table = summed_force};
