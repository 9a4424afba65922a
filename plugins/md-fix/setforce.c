// fix setforce: replaces components of the force.
#include "parameters.h"

typedef struct setforce {
  parameter force[3];
  md_zone *zone;
  yoke_program *program;
  md_total *total;
  double before[3];
} setforce;

static yoke_status create(md_instance *self, md_words *words) {
  setforce *fix = self->state;
  YOKE_TRY(take_force(self, words, ANY_NUMBERS, true, fix->force));
  while (md_words_accept(words, "region")) YOKE_TRY(md_take_zone(self, words, &fix->zone));
  self->results = (md_results){.has_table = true,
                               .rows = 3,
                               .extensive_table = true,
                               .unit = md_state_of(self)->units->force};
  return md_make_total(self, YOKE_SUM, 3, &fix->total);
}

static yoke_status prepare(md_instance *self) {
  setforce *fix = self->state;
  for (int axis = 0; axis < 3 && md_state_of(self)->minimising; axis++)
    if (fix->force[axis].variable || fix->force[axis].constant != 0)
      return md_refuse(self->origin, "a minimisation allows only 0 and NULL, since other forces "
                                     "have no energy; use fix addforce");
  YOKE_TRY(prepare_parameters(fix->force, 3));
  YOKE_TRY(md_prepare_zone(self, fix->zone));
  return md_build(self, "md-fix/forces.c", NULL, &fix->program);
}

static yoke_status set_forces(md_instance *self) {
  const setforce *fix = self->state;
  vector_field field;
  yoke_buffer *each[3], *groups = NULL;
  const md_atom_buffers *atoms = NULL;
  YOKE_TRY(field_now(self, fix->force, &field, each));
  YOKE_TRY(md_groups_in(self, fix->zone, &groups));
  YOKE_TRY(md_change_atoms(self, &atoms));
  return MD_LAUNCH_TOTAL(fix->total, fix->program, "set_forces", YOKE_VALUE(uint32_t, self->group),
                         YOKE_IN(groups), YOKE_VALUE(vector_field, field), YOKE_IN(each[0]),
                         YOKE_IN(each[1]), YOKE_IN(each[2]), YOKE_INOUT(atoms->force));
}

static yoke_status force_before(md_instance *self, const double **values) {
  setforce *fix = self->state;
  *values = fix->before;
  return md_total_read(fix->total, fix->before);
}

const md_style fix_setforce = {FIX_STYLE("setforce", setforce),
                               .create = create,
                               .prepare = prepare,
                               .at = {[MD_AFTER_FORCES] = set_forces},
                               .acts_in_minimisation = true,
                               .table = force_before};
