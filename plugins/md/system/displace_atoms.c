#include "system/arguments.h"
#include "system/frame.h"
#include "system/measure.h"
#include "system/population.h"
#include "system/state.h"

#include <math.h>

// In a rehearsal there are no atoms.
static yoke_status open_atoms(md_members *members) {
  if (members->simulation->rehearsal) return YOKE_OK;
  return md_atoms_on_host(members->simulation->atoms, YOKE_READ_WRITE, &members->atoms);
}

static yoke_status keep_to_plane(const md_members *members, const md_words *words, bool leaves) {
  if (!leaves || !members->simulation->model.box.planar) return YOKE_OK;
  return md_refuse(words, "in two dimensions atoms cannot move along z");
}

// As in LAMMPS, a formula for y sees the new x.
static yoke_status move(md_members *members, md_words *words, const double unit[3]) {
  for (int axis = 0; axis < 3; axis++) {
    md_atom_values shift;
    YOKE_TRY(md_take_atom_values(members->simulation, words, "the displacement", &shift));
    yoke_status status = keep_to_plane(members, words, axis == 2 && shift.common != 0);
    if (status == YOKE_OK) status = open_atoms(members);
    const bool acts = status == YOKE_OK && axis < md_box_dimension(&members->simulation->model.box);
    for (int64_t row = 0; acts && row < members->atoms.count; row++)
      if (md_is_member(members, row))
        members->atoms.position[row][axis] += unit[axis] * md_value_of_atom(&shift, row);
    free(shift.each);
    YOKE_TRY(status);
  }
  return YOKE_OK;
}

static yoke_status ramp(md_members *members, md_words *words, const double unit[3]) {
  int direction;
  md_slope slope;
  YOKE_TRY(md_take_axis(words, &direction));
  YOKE_TRY(md_take_slope(words, "the displacement", unit, direction, &slope));
  YOKE_TRY(keep_to_plane(members, words, direction == 2));
  YOKE_TRY(open_atoms(members));
  double(*position)[3] = members->atoms.position;
  for (int64_t row = 0; row < members->atoms.count; row++)
    if (md_is_member(members, row)) position[row][direction] += md_slope_at(&slope, position[row]);
  return YOKE_OK;
}

static yoke_status jiggle(md_members *members, md_words *words, const double unit[3]) {
  double most[3];
  int64_t seed;
  YOKE_TRY(md_take_vector(words, "the displacement", most));
  YOKE_TRY(md_words_integer(words, "the seed", 1, INT32_MAX, &seed));
  YOKE_TRY(keep_to_plane(members, words, most[2] != 0));
  YOKE_TRY(open_atoms(members));
  for (int64_t row = 0; row < members->atoms.count; row++) {
    if (!md_is_member(members, row)) continue;
    double *position = members->atoms.position[row];
    md_park random = md_park_at(seed, position);
    for (int axis = 0; axis < 3; axis++)
      position[axis] += unit[axis] * most[axis] * 2 * (md_park_uniform(&random) - 0.5);
  }
  return YOKE_OK;
}

// Of unwrapped positions, by Rodrigues' formula.
static yoke_status rotate(md_members *members, md_words *words, const double unit[3]) {
  double centre[3], axle[3], degrees;
  YOKE_TRY(md_take_vector(words, "a coordinate of the origin", centre));
  YOKE_TRY(md_take_vector(words, "a component of the axis", axle));
  YOKE_TRY(md_words_real(words, "the angle", &degrees));
  const double length = sqrt(md_dot(axle, axle)), angle = degrees * M_PI / 180;
  if (length == 0) return md_refuse(words, "the axis has no length");
  YOKE_TRY(keep_to_plane(members, words, axle[0] != 0 || axle[1] != 0));
  for (int k = 0; k < 3; k++) {
    centre[k] *= unit[k];
    axle[k] /= length;
  }
  YOKE_TRY(open_atoms(members));
  for (int64_t row = 0; row < members->atoms.count; row++) {
    if (!md_is_member(members, row)) continue;
    double arm[3], turned[3];
    md_member_offset(members, row, centre, arm);
    md_cross(axle, arm, turned);
    for (int k = 0; k < 3; k++) {
      const double along = md_dot(arm, axle) * axle[k];
      members->atoms.position[row][k] =
          centre[k] + along + (arm[k] - along) * cos(angle) + turned[k] * sin(angle);
      members->atoms.image[row][k] = 0;
    }
  }
  return YOKE_OK;
}

static const struct {
  const char *name;
  yoke_status (*apply)(md_members *members, md_words *words, const double unit[3]);
} styles[] = {{"move", move}, {"ramp", ramp}, {"random", jiggle}, {"rotate", rotate}, {0}};

yoke_status md_command_displace_atoms(md_simulation *simulation, md_words *words) {
  md_members members = {.simulation = simulation};
  int style;
  YOKE_TRY(md_system_require_box(simulation, words));
  YOKE_TRY(md_system_take_group(simulation->system, words, &members.group));
  YOKE_TRY(md_words_entry(words, "style", styles, sizeof *styles, &style));
  md_log(simulation, "Displacing atoms ...\n");
  YOKE_TRY(styles[style].apply(&members, words, md_unit_lengths(simulation->system, words)));
  while (md_words_accept(words, "units")) YOKE_TRY(md_take_units(words));
  return md_population_settle(simulation);
}
