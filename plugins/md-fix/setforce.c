// fix setforce: replaces components of the force.
#include "parameters.h"
#include "sums.h"

typedef struct setforce {
  force_sums sums;
  parameter force[3];
  md_zone *zone;
} setforce;

static yoke_status create(md_instance *self, md_words *words) {
  setforce *fix = self->state;
  YOKE_TRY(take_force(self, words, ANY_NUMBERS, true, fix->force));
  while (md_words_accept(words, "region")) YOKE_TRY(md_take_zone(self, words, &fix->zone));
  return make_force_sums(self, 3);
}

static yoke_status prepare(md_instance *self) {
  setforce *fix = self->state;
  for (int axis = 0; axis < 3 && md_state_of(self)->minimising; axis++)
    if (fix->force[axis].variable || fix->force[axis].constant != 0)
      return md_refuse(self->origin, "a minimisation allows only 0 and NULL, since other forces "
                                     "have no energy; use fix addforce");
  YOKE_TRY(prepare_parameters(fix->force, 3));
  YOKE_TRY(md_prepare_zone(self, fix->zone));
  return md_build(self, "md-fix/forces.c", NULL, &fix->sums.program);
}

static yoke_status set_forces(md_instance *self) {
  const setforce *fix = self->state;
  vector_field field;
  yoke_buffer *each[3], *groups = NULL;
  const md_atom_buffers *atoms = NULL;
  YOKE_TRY(field_now(self, fix->force, &field, each));
  YOKE_TRY(md_groups_in(self, fix->zone, &groups));
  YOKE_TRY(md_change_atoms(self, &atoms));
  return MD_LAUNCH_TOTAL(fix->sums.total, fix->sums.program, "set_forces",
                         MEMBERS(self->group, groups), YOKE_VALUE(vector_field, field),
                         YOKE_IN(each[0]), YOKE_IN(each[1]), YOKE_IN(each[2]),
                         YOKE_INOUT(atoms->force));
}

const md_style fix_setforce = {FIX_STYLE("setforce", setforce),
                               .create = create,
                               .prepare = prepare,
                               .at = {[MD_AFTER_FORCES] = set_forces},
                               .acts_in_minimisation = true,
                               .table = summed_force};
