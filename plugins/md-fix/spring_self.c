// fix spring/self: ties each atom to where it was when the fix was defined.
#include "origins.h"
#include "parameters.h"
#include "sums.h"

typedef struct tethers {
  parameter stiffness;
  int32_t axes; // a bit for each
  yoke_program *program;
  yoke_buffer *origins;
  md_total *energy;
} tethers;

static yoke_status prepare(md_instance *self) {
  tethers *fix = self->state;
  YOKE_TRY(prepare_parameters(&fix->stiffness, 1));
  return md_build(self, "md-fix/origins.c", NULL, &fix->program);
}

static yoke_status create(md_instance *self, md_words *words) {
  static const char *const by_bits[] = {"x", "y", "xy", "z", "xz", "yz", "xyz", NULL};
  tethers *fix = self->state;
  YOKE_TRY(take_parameter(self, words, "the spring constant", ANY_NUMBERS, &fix->stiffness));
  if (!fix->stiffness.variable && fix->stiffness.constant <= 0)
    return md_refuse(words, "the spring constant must be positive");
  int choice = 6;
  if (md_words_left(words)) YOKE_TRY(md_words_choice(words, "direction", by_bits, &choice));
  fix->axes = choice + 1;
  YOKE_TRY(make_energy_sum(self, &fix->energy));
  return keep_origins(self, &fix->origins);
}

static yoke_status pull(md_instance *self) {
  const tethers *fix = self->state;
  double uniform = 0;
  yoke_buffer *each = NULL;
  const md_atom_buffers *atoms = NULL;
  YOKE_TRY(parameter_for_atoms(self, &fix->stiffness, &uniform, &each));
  YOKE_TRY(md_change_atoms(self, &atoms));
  return MD_LAUNCH_TOTAL(fix->energy, fix->program, "pull_to_origins",
                         MEMBERS(self->group, atoms->groups), YOKE_VALUE(int32_t, fix->axes),
                         YOKE_VALUE(int32_t, fix->stiffness.form), YOKE_VALUE(double, uniform),
                         YOKE_IN(each), PLACES(atoms), YOKE_IN(fix->origins),
                         YOKE_INOUT(atoms->force));
}

static yoke_status energy(md_instance *self, double *value) {
  return md_total_read(((const tethers *)self->state)->energy, value);
}

const md_style fix_spring_self = {FIX_STYLE("spring/self", tethers),
                                  .create = create,
                                  .prepare = prepare,
                                  .at = {[MD_AFTER_FORCES] = pull},
                                  .acts_in_minimisation = true,
                                  .scalar = energy,
                                  .share = MD_POTENTIAL_SHARE};
