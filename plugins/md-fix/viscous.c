// fix viscous: a force against the velocity.
#include "fix.h"

typedef struct viscous {
  yoke_program *program;
  yoke_buffer *frictions; // of each type
} viscous;

static yoke_status take_frictions(md_words *words, int types, double *frictions) {
  double gamma = 0, ratio = 0;
  int64_t type = 0;
  YOKE_TRY(md_words_real(words, "gamma", &gamma));
  for (int t = 0; t < types; t++) frictions[t] = gamma;
  while (md_words_accept(words, "scale")) {
    YOKE_TRY(md_words_integer(words, "the type", 1, types, &type));
    YOKE_TRY(md_words_real(words, "the ratio", &ratio));
    frictions[type - 1] = gamma * ratio;
  }
  return YOKE_OK;
}

static yoke_status create(md_instance *self, md_words *words) {
  viscous *fix = self->state;
  const int types = md_state_of(self)->types;
  YOKE_TRY(md_make_buffer(self, "frictions", YOKE_DOUBLE, 0, &fix->frictions));
  double *frictions = yoke_stage_allocate(self->stage, types, sizeof *frictions);
  yoke_status status = frictions ? take_frictions(words, types, frictions) : YOKE_FAILED;
  if (status == YOKE_OK)
    status = md_upload(self, fix->frictions, frictions, types * sizeof *frictions);
  free(frictions);
  return status;
}

static yoke_status prepare(md_instance *self) {
  return md_build(self, "md-fix/forces.c", NULL, &((viscous *)self->state)->program);
}

static yoke_status add_drag(md_instance *self) {
  const viscous *fix = self->state;
  const md_atom_buffers *atoms = NULL;
  YOKE_TRY(md_change_atoms(self, &atoms));
  return YOKE_LAUNCH(fix->program, "add_drag", YOKE_GRID(atoms->count),
                     MEMBERS(self->group, atoms->groups), YOKE_IN(atoms->type),
                     YOKE_IN(fix->frictions), YOKE_IN(atoms->velocity), YOKE_INOUT(atoms->force));
}

const md_style fix_viscous = {FIX_STYLE("viscous", viscous), .create = create, .prepare = prepare,
                              .at = {[MD_AFTER_FORCES] = add_drag}, .acts_in_minimisation = true};
