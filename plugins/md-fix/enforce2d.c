// fix enforce2d: no velocity and no force along z.
#include "fix.h"

static yoke_status create(md_instance *self, md_words *words) {
  return md_state_of(self)->box->planar ? YOKE_OK : md_refuse(words, "it needs 'dimension 2'");
}

static yoke_status prepare(md_instance *self) {
  return md_build(self, "md-fix/forces.c", NULL, self->state);
}

static yoke_status flatten(md_instance *self) {
  yoke_program *const *program = self->state;
  const md_atom_buffers *atoms = NULL;
  YOKE_TRY(md_change_atoms(self, &atoms));
  return YOKE_LAUNCH(*program, "flatten", YOKE_GRID(atoms->count),
                     MEMBERS(self->group, atoms->groups), YOKE_INOUT(atoms->velocity),
                     YOKE_INOUT(atoms->force));
}

const md_style fix_enforce2d = {FIX_STYLE("enforce2d", yoke_program *), .create = create,
                                .prepare = prepare, .at = {[MD_AFTER_FORCES] = flatten},
                                .acts_in_minimisation = true};
