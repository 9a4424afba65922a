// fix gravity: a force in proportion to the mass.
#include "parameters.h"
#include "sums.h"

#include <inttypes.h>
#include <math.h>

enum { CHUTE, SPHERICAL, VECTOR };

typedef struct gravity {
  parameter magnitude, direction[3];
  int form; // of the direction
  yoke_program *program;
  md_total *energy;
} gravity;

static yoke_status create(md_instance *self, md_words *words) {
  static const char *const names[][3] = {{"the angle"}, {"phi", "theta"}, {"x", "y", "z"}};
  gravity *fix = self->state;
  YOKE_TRY(take_parameter(self, words, "the magnitude", ONE_NUMBER, &fix->magnitude));
  YOKE_TRY(md_words_choice(words, "style", MD_CHOICES("chute", "spherical", "vector"), &fix->form));
  for (int k = 0; k < 3 && names[fix->form][k]; k++)
    YOKE_TRY(take_parameter(self, words, names[fix->form][k], ONE_NUMBER, &fix->direction[k]));
  return make_energy_sum(self, &fix->energy);
}

static yoke_status prepare(md_instance *self) {
  gravity *fix = self->state;
  YOKE_TRY(prepare_parameters(&fix->magnitude, 1));
  YOKE_TRY(prepare_parameters(fix->direction, 3));
  return md_build(self, "md-fix/forces.c", NULL, &fix->program);
}

// From the command's numbers, in place. Theta counts from the last axis.
static void find_direction(int form, bool planar, double d[3]) {
  static const double DEGREE = 3.14159265358979323846 / 180;
  if (form != VECTOR) {
    const double theta = DEGREE * (form == CHUTE ? 180 - d[0] : d[1]);
    const double phi = form == CHUTE || planar ? 0 : DEGREE * d[0];
    d[0] = sin(theta) * cos(phi);
    d[1] = planar ? cos(theta) : sin(theta) * sin(phi);
    d[2] = cos(theta);
  }
  if (planar) d[2] = 0;
}

static yoke_status add_weights(md_instance *self) {
  const gravity *fix = self->state;
  vector_field acceleration;
  double magnitude = 0, *g = acceleration.uniform;
  YOKE_TRY(parameter_now(&fix->magnitude, &magnitude));
  YOKE_TRY(vector_now(fix->direction, &acceleration));
  find_direction(fix->form, md_state_of(self)->box->planar, g);
  const double length = hypot(hypot(g[0], g[1]), g[2]);
  if (!(length > 0))
    return md_give_up(self, "the vector has no direction at step %" PRId64,
                      md_state_of(self)->step);
  for (int axis = 0; axis < 3; axis++) g[axis] *= magnitude / length;
  const md_atom_buffers *atoms = NULL;
  YOKE_TRY(md_change_atoms(self, &atoms));
  return MD_LAUNCH_TOTAL(fix->energy, fix->program, "add_weights",
                         MEMBERS(self->group, atoms->groups),
                         YOKE_VALUE(vector_field, acceleration), MASSES(atoms),
                         YOKE_IN(atoms->position), YOKE_INOUT(atoms->force));
}

static yoke_status energy(md_instance *self, double *value) {
  return md_total_read(((const gravity *)self->state)->energy, value);
}

const md_style fix_gravity = {
    FIX_STYLE("gravity", gravity),           .create = create, .prepare = prepare,
    .at = {[MD_AFTER_FORCES] = add_weights}, .scalar = energy, .share = MD_POTENTIAL_SHARE};
