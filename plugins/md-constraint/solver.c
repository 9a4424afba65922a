// Launches the kernels over the clusters. Every rank that has a member of a cluster solves all of
// it, so one exchange with the ghosts is enough and no force has to travel back.
#include "constraint.h"

_Static_assert((int)CONSTRAINT_SUMS == (int)MD_POTENTIAL_COLUMNS, "rows of atom_virials");

typedef struct pass {
  const constraints *fix;
  const md_atom_buffers *atoms;
  solver_setting setting;
} pass;

#define OWN(p, array, access) YOKE_ROWS((p).atoms->array, access, 0, (p).atoms->count)
#define MASSES(p) YOKE_IN((p).atoms->type), YOKE_IN((p).atoms->mass)
#define MOTION(p, positions, velocities, forces)                                                   \
  OWN(p, position, positions), OWN(p, velocity, velocities), OWN(p, force, forces)
#define CLUSTERS(p)                                                                                \
  YOKE_VALUE(solver_setting, (p).setting), YOKE_IN((p).fix->starts), YOKE_IN((p).fix->clusters),   \
      YOKE_IN((p).fix->lengths), YOKE_IN((p).fix->cosines), YOKE_IN((p).fix->bodies), MASSES(p)
#define NOTES(p) OWN(p, id, YOKE_READ), YOKE_INOUT((p).fix->notes)

static solver_setting setting_of(const pass *p, const md_state *state, forecast ahead) {
  const md_box *box = state->box;
  solver_setting setting = {.ahead = ahead,
                            .edges = {0, 0, 0, box->xy, box->xz, box->yz},
                            .tolerance = p->fix->tolerance,
                            .iterations = p->fix->iterations,
                            .step = state->step,
                            .atoms = p->atoms->count};
  for (int axis = 0; axis < 3; axis++) {
    setting.edges[axis] = md_box_length(box, axis);
    setting.inverse_periods[axis] = md_box_is_periodic(box, axis) ? 1 / setting.edges[axis] : 0;
  }
  return setting;
}

static yoke_status begin(md_instance *self, forecast ahead, pass *p) {
  const md_list_arguments *lists = NULL;
  const constraints *fix = p->fix = self->state;
  YOKE_TRY(md_change_atoms(self, &p->atoms));
  YOKE_TRY(md_read_lists(self, &lists));
  p->setting = setting_of(p, md_state_of(self), ahead);
  const bool alone = !lists->ghosts && yoke_comm_size(yoke_stage_comm(self->stage)) == 1;
  YOKE_TRY(yoke_buffer_reset(fix->bodies, alone ? 0 : p->atoms->count));
  if (alone) return YOKE_OK;
  YOKE_TRY(YOKE_LAUNCH(fix->solver, "describe_bodies", YOKE_GRID(p->atoms->count),
                       YOKE_VALUE(forecast, ahead), MASSES(*p),
                       MOTION(*p, YOKE_READ, YOKE_READ, YOKE_READ), YOKE_OUT(fix->bodies)));
  return md_fill_ghosts(self, fix->bodies);
}

static yoke_status begin_forces(md_instance *self, forecast ahead, pass *p) {
  YOKE_TRY(begin(self, ahead, p));
  YOKE_TRY(yoke_buffer_reset(self->atom_virials, self->atom_virials_wanted ? p->atoms->count : 0));
  return self->atom_virials_wanted ? yoke_buffer_zero(self->atom_virials) : YOKE_OK;
}

// The velocity after some half kicks, times `duration`.
static forecast look_ahead(const md_state *state, int kicks, double duration) {
  return (forecast){duration,
                    duration * kicks * state->timestep / 2 * state->units->velocity_per_impulse};
}

yoke_status add_constraint_forces(md_instance *self, int kicks) {
  const md_state *state = md_state_of(self);
  pass p;
  YOKE_TRY(begin_forces(self, look_ahead(state, kicks, state->timestep), &p));
  return MD_LAUNCH_TOTAL(p.fix->sums, p.fix->solver, "add_constraint_forces", CLUSTERS(p),
                         MOTION(p, YOKE_READ, YOKE_READ, YOKE_READ_WRITE), NOTES(p),
                         YOKE_INOUT(self->atom_virials));
}

yoke_status correct_velocities(md_instance *self, int kicks) {
  pass p;
  YOKE_TRY(begin(self, look_ahead(md_state_of(self), kicks, 1), &p));
  return YOKE_LAUNCH(p.fix->solver, "correct_velocities", YOKE_GRID(p.atoms->count), CLUSTERS(p),
                     MOTION(p, YOKE_READ, YOKE_READ_WRITE, YOKE_READ), NOTES(p));
}

yoke_status correct_positions(md_instance *self) {
  pass p;
  YOKE_TRY(begin(self, (forecast){0}, &p));
  return YOKE_LAUNCH(p.fix->solver, "correct_positions", YOKE_GRID(p.atoms->count), CLUSTERS(p),
                     MOTION(p, YOKE_READ_WRITE, YOKE_READ, YOKE_READ), NOTES(p));
}

yoke_status add_restraint_forces(md_instance *self) {
  pass p;
  YOKE_TRY(begin_forces(self, (forecast){0}, &p));
  return MD_LAUNCH_TOTAL(p.fix->sums, p.fix->solver, "add_restraint_forces", CLUSTERS(p),
                         MOTION(p, YOKE_READ, YOKE_READ, YOKE_READ_WRITE),
                         YOKE_VALUE(double, p.fix->stiffness), YOKE_INOUT(self->atom_virials));
}

yoke_status tally_shapes(md_instance *self) {
  pass p;
  YOKE_TRY(begin(self, (forecast){0}, &p));
  return YOKE_LAUNCH(p.fix->solver, "tally_shapes", YOKE_GRID(p.atoms->count), CLUSTERS(p),
                     MOTION(p, YOKE_READ, YOKE_READ, YOKE_READ),
                     YOKE_VALUE(int32_t, term_types(self, MD_BOND)), YOKE_INOUT(p.fix->tallies));
}
