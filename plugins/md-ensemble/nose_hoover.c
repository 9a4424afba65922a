#include "nose_hoover.h"

#include "deform.h"
#include "shape.h"

#include <inttypes.h>
#include <math.h>

// In edges. Flipping later than at a half keeps a box that hovers there from flipping to and fro.
static const double FLIPPING_TILT = 0.6;

static yoke_status create(md_instance *self, md_words *words, bool thermostat, bool barostat) {
  nose_hoover *fix = self->state;
  fix->thermostat = thermostat;
  fix->barostat = barostat;
  YOKE_TRY(nose_hoover_take_keywords(self, words));
  self->kept = (double *)&fix->kept;
  self->kept_count = sizeof fix->kept / sizeof(double);
  self->results = (md_results){.has_scalar = true,
                               .has_table = true,
                               .extensive_scalar = true,
                               .unit = md_state_of(self)->units->energy};
  self->table_unit = "1"; // positions, rates and energies
  YOKE_TRY(nose_hoover_vector(self, &(const double *){NULL}));
  return barostat ? define_pressure_gauges(self, NULL, &fix->own)
                  : define_temperature_gauge(self, fix->sllod ? "temp/deform" : "temp", &fix->own);
}

static yoke_status modify(md_instance *self, md_words *words) {
  return modify_gauges(self, words, &((nose_hoover *)self->state)->own);
}

static yoke_status prepare(md_instance *self) {
  nose_hoover *fix = self->state;
  YOKE_TRY(find_gauges(self, &fix->own));
  const deformation *shear = deformation_of(self);
  if (fix->sllod && (!shear || shear->remap != REMAP_VELOCITIES))
    return md_refuse(self->origin, "nvt/sllod needs a fix deform with 'remap v'");
  if (fix->sllod && !has_bias(&fix->own.temperature))
    return md_refuse(self->origin, "nvt/sllod needs a temperature that leaves out the flow");
  if (!fix->barostat) return YOKE_OK;
  const md_box *box = md_state_of(self)->box;
  YOKE_TRY(check_goal(&fix->body.goal, self->origin, box));
  YOKE_TRY(require_sole_driver(self));
  fix->flipper = NULL;
  // A fix deform flips every tilt itself.
  if (!fix->flips || !box->triclinic || shear) return YOKE_OK;
  return md_build(self, "md-ensemble/images.c", NULL, &fix->flipper);
}

static yoke_status measure_temperature(md_instance *self) {
  nose_hoover *fix = self->state;
  double temperature = 0;
  YOKE_TRY(read_temperature(&fix->own.temperature, &temperature, &fix->degrees));
  fix->mvv = fix->degrees * md_state_of(self)->units->boltzmann * temperature;
  return YOKE_OK;
}

static void aim_thermostat(nose_hoover *fix, const md_state *state) {
  const double target =
      fix->thermostat ? ramped(state, fix->start, fix->stop) : fix->kept.piston_temperature;
  fix->kt = state->units->boltzmann * target;
  fix->aimed_degrees = fix->degrees;
}

static yoke_status start(md_instance *self) {
  nose_hoover *fix = self->state;
  if (md_state_of(self)->resuming) return YOKE_OK;
  YOKE_TRY(measure_temperature(self));
  if (!fix->thermostat && fix->kept.piston_temperature == 0) {
    YOKE_TRY(md_scalar_of(fix->own.temperature.compute, &fix->kept.piston_temperature));
    if (fix->kept.piston_temperature < 1e-6)
      return md_refuse(self->origin, "the atoms are too cold to set the barostat's mass; give a "
                                     "temperature for it with 'ptemp'");
  }
  const md_state *state = md_state_of(self);
  aim_thermostat(fix, state);
  chain_set_masses(&fix->links, fix->kt, fix->degrees);
  chain_start(&fix->links, fix->kt);
  if (fix->barostat) piston_start(&fix->body, state, fix->kt);
  return YOKE_OK;
}

// Takes half a step of the flow's velocity gradient off a map of velocities.
static void subtract_gradient(md_instance *self, upper_matrix *map) {
  static const int AT[3][3] = {{XX, XY, XZ}, {0, YY, YZ}, {0, 0, ZZ}};
  const md_state *state = md_state_of(self);
  const upper_matrix rates = deformation_of(self)->rates.gradient,
                     inverse = frame_of(state->box).inverse;
  for (int k = 0; k < COMPONENTS; k++)
    for (int via = row_of(k); via <= column_of(k); via++)
      map->at[k] -=
          0.5 * state->timestep * rates.at[AT[row_of(k)][via]] * inverse.at[AT[via][column_of(k)]];
}

static yoke_status thermostat_atoms(md_instance *self) {
  nose_hoover *fix = self->state;
  if (!fix->thermostat) return YOKE_OK;
  chain_set_masses(&fix->links, fix->kt, fix->degrees);
  const double factor = chain_half_step(&fix->links, md_state_of(self)->timestep, fix->kt,
                                        fix->aimed_degrees, fix->mvv);
  fix->mvv *= factor * factor;
  upper_matrix map = {{factor, factor, factor}};
  if (fix->sllod) subtract_gradient(self, &map);
  return transform_thermal_velocities(self, &fix->own.temperature, &map);
}

static yoke_status push_piston(md_instance *self) {
  nose_hoover *fix = self->state;
  const md_state *state = md_state_of(self);
  double pressure[COMPONENTS], mvv = fix->mvv;
  YOKE_TRY(read_pressure(self, &fix->body.goal, &fix->own.pressure, pressure));
  if (!goal_is_isotropic(&fix->body.goal, state->box)) {
    double tensor[COMPONENTS];
    YOKE_TRY(read_kinetic_tensor(self, &fix->own.temperature, tensor));
    mvv = 0;
    for (int axis = 0; axis < 3; axis++) mvv += fix->body.goal.driven[axis] ? tensor[axis] : 0;
  }
  piston_push(&fix->body, state, pressure, mvv);
  return YOKE_OK;
}

static yoke_status drag_atoms(md_instance *self) {
  const nose_hoover *fix = self->state;
  const upper_matrix map = piston_velocity_map(&fix->body, md_state_of(self));
  return transform_thermal_velocities(self, &fix->own.temperature, &map);
}

static yoke_status move_piston(md_instance *self) {
  nose_hoover *fix = self->state;
  const md_state *state = md_state_of(self);
  const md_box box = piston_move(&fix->body, state);
  const upper_matrix before = shape_of(state->box), after = shape_of(&box);
  for (int k = 0; k < COMPONENTS; k++)
    if (!(fabs(after.at[k] - before.at[k]) < 0.5 * before.at[row_of(k)]))
      return md_give_up(self,
                        "the box's %s changes by half an edge in step %" PRId64
                        "; relax the atoms first, or raise Pdamp",
                        component_name(k), state->step);
  return md_change_box(self, &box, fix->dilated);
}

static yoke_status begin_step(md_instance *self) {
  nose_hoover *fix = self->state;
  const md_state *state = md_state_of(self);
  if (fix->barostat) piston_thermostat(&fix->body, state, fix->kt);
  aim_thermostat(fix, state);
  YOKE_TRY(thermostat_atoms(self));
  if (!fix->barostat) {
    YOKE_TRY(md_kick(self, self->group));
    return md_drift(self, self->group);
  }
  piston_aim(&fix->body, state);
  YOKE_TRY(push_piston(self));
  YOKE_TRY(drag_atoms(self));
  YOKE_TRY(md_kick(self, self->group));
  YOKE_TRY(move_piston(self));
  YOKE_TRY(md_drift(self, self->group));
  return move_piston(self);
}

static yoke_status flip(md_instance *self) {
  const nose_hoover *fix = self->state;
  box_flip turns;
  if (!fix->flipper || !find_flip(md_state_of(self)->box, FLIPPING_TILT, &turns)) return YOKE_OK;
  return flip_box(self, fix->flipper, turns);
}

static yoke_status finish_step(md_instance *self) {
  nose_hoover *fix = self->state;
  YOKE_TRY(md_kick(self, self->group));
  if (fix->barostat) YOKE_TRY(drag_atoms(self));
  YOKE_TRY(measure_temperature(self));
  if (fix->barostat) YOKE_TRY(push_piston(self));
  YOKE_TRY(thermostat_atoms(self));
  if (fix->barostat) piston_thermostat(&fix->body, md_state_of(self), fix->kt);
  return YOKE_OK;
}

static yoke_status keep(md_instance *self, yoke_checkpoint *checkpoint) {
  nose_hoover *fix = self->state;
  YOKE_TRY(YOKE_KEEP(checkpoint, "kt", YOKE_DOUBLE, fix->kt));
  YOKE_TRY(YOKE_KEEP(checkpoint, "aimed_degrees", YOKE_DOUBLE, fix->aimed_degrees));
  YOKE_TRY(YOKE_KEEP(checkpoint, "degrees", YOKE_DOUBLE, fix->degrees));
  YOKE_TRY(YOKE_KEEP(checkpoint, "mvv", YOKE_DOUBLE, fix->mvv));
  YOKE_TRY(chain_keep(&fix->links, checkpoint, "chain"));
  return fix->barostat ? piston_keep(&fix->body, checkpoint) : YOKE_OK;
}

static yoke_status create_nvt(md_instance *self, md_words *words) {
  return create(self, words, true, false);
}

static yoke_status create_sllod(md_instance *self, md_words *words) {
  ((nose_hoover *)self->state)->sllod = true;
  return create_nvt(self, words);
}

static yoke_status create_npt(md_instance *self, md_words *words) {
  return create(self, words, true, true);
}

static yoke_status create_nph(md_instance *self, md_words *words) {
  return create(self, words, false, true);
}

#define NOSE_HOOVER_STYLE(name)                                                                    \
  ENSEMBLE_STYLE(MD_FIX, name, nose_hoover),                                                       \
      .modify = modify, .prepare = prepare, .start = start, .at[MD_BEGIN_STEP] = begin_step,       \
      .at[MD_FINISH_STEP] = finish_step, .integrates = true, .scalar = nose_hoover_energy,         \
      .table = nose_hoover_vector, .share = MD_RESERVOIR_SHARE, .keep = keep

const md_style fix_nvt = {NOSE_HOOVER_STYLE("nvt"), .create = create_nvt};
const md_style fix_nvt_sllod = {NOSE_HOOVER_STYLE("nvt/sllod"), .create = create_sllod};
const md_style fix_npt = {NOSE_HOOVER_STYLE("npt"), .create = create_npt, .at[MD_AFTER_MOVE] = flip,
                          .changes_box = true};
const md_style fix_nph = {NOSE_HOOVER_STYLE("nph"), .create = create_nph, .at[MD_AFTER_MOVE] = flip,
                          .changes_box = true};
