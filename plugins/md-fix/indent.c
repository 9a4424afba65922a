// fix indent: a sphere, cylinder or plane that repels with K depth^2.
#include "parameters.h"
#include "sums.h"

enum { SPHERE, CYLINDER, PLANE, CONE, SIDE, UNITS };
enum { RADIUS = 3, LENGTHS };

typedef struct indent {
  force_sums sums;
  indenter tip;
  parameter lengths[LENGTHS]; // the centre, then the radius
  bool has_shape, in_box_units, holds_inside;
} indent;

static yoke_status take_shape(md_instance *self, md_words *words, int shape) {
  static const char *const axes[] = {"x", "y", "z", NULL};
  indent *fix = self->state;
  if (fix->has_shape) return md_refuse(words, "an indenter has only one shape");
  fix->has_shape = true;
  fix->tip.is_plane = shape == PLANE;
  int named = -1, side = 0;
  if (shape != SPHERE) YOKE_TRY(md_words_choice(words, "axis", axes, &named));
  for (int axis = 0; axis < 3; axis++) {
    fix->tip.across[axis] = (axis == named) == (shape == PLANE);
    if (fix->tip.across[axis])
      YOKE_TRY(take_parameter(self, words, axes[axis], ONE_NUMBER, &fix->lengths[axis]));
  }
  if (shape != PLANE)
    return take_parameter(self, words, "the radius", ONE_NUMBER, &fix->lengths[RADIUS]);
  YOKE_TRY(md_words_choice(words, "side", MD_CHOICES("lo", "hi"), &side));
  fix->tip.outward = side ? -1 : 1;
  return YOKE_OK;
}

static yoke_status take_keyword(md_instance *self, md_words *words) {
  static const char *const keywords[] = {"sphere", "cylinder", "plane", "cone",
                                         "side",   "units",    NULL};
  indent *fix = self->state;
  int keyword = 0, side = 0;
  YOKE_TRY(md_words_choice(words, "keyword", keywords, &keyword));
  if (keyword == CONE) return md_refuse(words, "'cone' is not supported");
  if (keyword == UNITS) return take_units(words, &fix->in_box_units);
  if (keyword != SIDE) return take_shape(self, words, keyword);
  YOKE_TRY(md_words_choice(words, "side", MD_CHOICES("out", "in"), &side));
  fix->holds_inside = side;
  return YOKE_OK;
}

static yoke_status create(md_instance *self, md_words *words) {
  indent *fix = self->state;
  YOKE_TRY(md_words_real(words, "the force constant", &fix->tip.stiffness));
  if (fix->tip.stiffness < 0) return md_refuse(words, "the force constant must not be negative");
  while (md_words_left(words)) YOKE_TRY(take_keyword(self, words));
  if (!fix->has_shape) return md_refuse(words, "'sphere', 'cylinder' or 'plane' is missing");
  if (!fix->tip.is_plane) fix->tip.outward = fix->holds_inside ? -1 : 1;
  // As in LAMMPS, variables are in box units, and the radius takes the spacing along x.
  for (int k = 0; k < LENGTHS; k++)
    fix->lengths[k].constant *= length_unit(self, fix->in_box_units, k == RADIUS ? 0 : k);
  return make_force_sums(self, FORCE_SUMS);
}

static yoke_status prepare(md_instance *self) {
  indent *fix = self->state;
  for (int axis = 0; axis < 3; axis++)
    fix->tip.periodic[axis] =
        !fix->tip.is_plane && md_box_is_periodic(md_state_of(self)->box, axis);
  YOKE_TRY(prepare_parameters(fix->lengths, LENGTHS));
  return md_build(self, "md-fix/indent.c", NULL, &fix->sums.program);
}

static yoke_status add_forces(md_instance *self) {
  indent *fix = self->state;
  for (int axis = 0; axis < 3; axis++)
    YOKE_TRY(parameter_now(&fix->lengths[axis], &fix->tip.centre[axis]));
  YOKE_TRY(parameter_now(&fix->lengths[RADIUS], &fix->tip.radius));
  const md_atom_buffers *atoms = NULL;
  YOKE_TRY(md_change_atoms(self, &atoms));
  return MD_LAUNCH_TOTAL(fix->sums.total, fix->sums.program, "indent",
                         MEMBERS(self->group, atoms->groups), YOKE_VALUE(indenter, fix->tip),
                         YOKE_IN(atoms->box), YOKE_IN(atoms->position), YOKE_INOUT(atoms->force));
}

const md_style fix_indent = {FIX_STYLE("indent", indent),  .create = create,
                             .prepare = prepare,           .at = {[MD_AFTER_FORCES] = add_forces},
                             .acts_in_minimisation = true, .scalar = summed_energy,
                             .table = summed_force,        .share = MD_POTENTIAL_SHARE};
