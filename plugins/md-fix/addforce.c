// fix addforce: the same force on every atom, or one from variables.
#include "parameters.h"
#include "sums.h"

typedef struct addforce {
  force_sums sums;
  parameter force[3], energy;
  int64_t every;
  md_zone *zone;
} addforce;

static bool varies(const addforce *fix) {
  return fix->force[0].variable || fix->force[1].variable || fix->force[2].variable;
}

static yoke_status take_keyword(md_instance *self, md_words *words) {
  enum { EVERY, REGION, ENERGY };
  addforce *fix = self->state;
  int keyword = 0;
  YOKE_TRY(md_words_choice(words, "keyword", MD_CHOICES("every", "region", "energy"), &keyword));
  if (keyword == EVERY) return md_words_integer(words, "every", 1, INT64_MAX, &fix->every);
  if (keyword == REGION) return md_take_zone(self, words, &fix->zone);
  if (!varies(fix)) return md_refuse(words, "a constant force has its own energy; drop 'energy'");
  return md_take_value(self, words, "the energy", MD_PER_ATOM, &fix->energy.variable);
}

static yoke_status create(md_instance *self, md_words *words) {
  addforce *fix = self->state;
  fix->every = 1;
  YOKE_TRY(take_force(self, words, ANY_NUMBERS, false, fix->force));
  while (md_words_left(words)) YOKE_TRY(take_keyword(self, words));
  return make_force_sums(self, VIRIAL_SUMS);
}

static yoke_status prepare(md_instance *self) {
  addforce *fix = self->state;
  if (md_state_of(self)->minimising && varies(fix) && !fix->energy.variable)
    return md_refuse(self->origin, "a minimisation needs the energy of a variable force; add "
                                   "'energy v_name' with an atom-style variable");
  YOKE_TRY(prepare_parameters(fix->force, 3));
  YOKE_TRY(prepare_parameters(&fix->energy, 1));
  YOKE_TRY(md_prepare_zone(self, fix->zone));
  return md_build(self, "md-fix/forces.c", NULL, &fix->sums.program);
}

static yoke_status add_forces(md_instance *self) {
  const addforce *fix = self->state;
  if (md_state_of(self)->step % fix->every) return YOKE_OK;
  vector_field field;
  yoke_buffer *each[3], *energies = NULL, *groups = NULL;
  const md_atom_buffers *atoms = NULL;
  YOKE_TRY(field_now(self, fix->force, &field, each));
  YOKE_TRY(parameter_for_atoms(self, &fix->energy, &(double){0}, &energies));
  YOKE_TRY(md_groups_in(self, fix->zone, &groups));
  YOKE_TRY(md_change_atoms(self, &atoms));
  return MD_LAUNCH_TOTAL(fix->sums.total, fix->sums.program, "add_forces",
                         MEMBERS(self->group, groups), YOKE_VALUE(vector_field, field),
                         YOKE_IN(each[0]), YOKE_IN(each[1]), YOKE_IN(each[2]),
                         YOKE_VALUE(int32_t, fix->energy.form == FOR_EACH_ATOM), YOKE_IN(energies),
                         PLACES(atoms), YOKE_INOUT(atoms->force));
}

const md_style fix_addforce = {FIX_STYLE("addforce", addforce),
                               .create = create,
                               .prepare = prepare,
                               .at = {[MD_AFTER_FORCES] = add_forces},
                               .acts_in_minimisation = true,
                               .scalar = summed_energy,
                               .table = summed_force,
                               .share = MD_POTENTIAL_SHARE,
                               .virial = summed_virial};
