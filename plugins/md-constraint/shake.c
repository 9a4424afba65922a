// fix shake and fix rattle. Both add the forces after which the next drift keeps the clusters'
// shapes; rattle also takes the velocities along the bonds away at the end of each step.
#include "constraint.h"

#include <stdio.h>
#include <string.h>

extern const yoke_source md_constraint_kernels[];

static const double USUAL_STIFFNESS = 1e9; // times Boltzmann's constant

static yoke_status check_setting(md_instance *self, const md_words *words) {
  if (!term_types(self, MD_BOND))
    return md_refuse(words, "it needs bonds: use a molecular atom_style and bond types");
  const md_instance *other = NULL;
  for (int k = 0; (other = md_fix_at(self, k)); k++)
    if (other->style->sources == md_constraint_kernels && strcmp(other->id, self->id) != 0)
      return md_refuse(words, "fix %s holds constraints already; list them all in one fix",
                       other->id);
  return YOKE_OK;
}

static yoke_status create_buffers(md_instance *self) {
  constraints *fix = self->state;
  YOKE_TRY(md_make_buffer(self, "lengths", YOKE_DOUBLE, 0, &fix->lengths));
  YOKE_TRY(md_make_buffer(self, "cosines", YOKE_DOUBLE, 0, &fix->cosines));
  YOKE_TRY(
      md_make_buffer(self, "bodies", YOKE_DOUBLE, sizeof(body) / sizeof(double), &fix->bodies));
  YOKE_TRY(md_make_buffer(self, "tallies", YOKE_INT64, TALLY_COLUMNS, &fix->tallies));
  YOKE_TRY(md_make_buffer(self, "notes", YOKE_INT64, 0, &fix->notes));
  YOKE_TRY(clear_trouble(self));
  YOKE_TRY(md_make_buffer(self, "virials", YOKE_DOUBLE, CONSTRAINT_SUMS, &self->atom_virials));
  YOKE_TRY(md_make_total(self, YOKE_SUM, CONSTRAINT_SUMS, &fix->sums));
  return create_listing(self);
}

static yoke_status create(md_instance *self, md_words *words) {
  constraints *fix = self->state;
  const md_units *units = md_state_of(self)->units;
  fix->stiffness = USUAL_STIFFNESS * units->boltzmann;
  self->results = (md_results){.has_scalar = true, .extensive_scalar = true, .unit = units->energy};
  self->counts_energy = self->counts_virial = true;
  YOKE_TRY(check_setting(self, words));
  YOKE_TRY(md_words_positive(words, "the tolerance", &fix->tolerance));
  YOKE_TRY(md_words_integer(words, "the number of iterations", 1, INT32_MAX, &fix->iterations));
  YOKE_TRY(
      md_words_integer(words, "the steps between statistics", 0, INT64_MAX, &fix->report_every));
  YOKE_TRY(take_selection(self, words));
  YOKE_TRY(make_type_flags(self, &fix->held));
  YOKE_TRY(create_buffers(self));
  if (self->rehearsal || md_state_of(self)->resuming) return YOKE_OK;
  char line[64];
  snprintf(line, sizeof line, "Finding %s clusters ...", method_of(self));
  md_print(self, line);
  YOKE_TRY(find_clusters(self));
  return take_census(self);
}

static void destroy(md_instance *self) {
  constraints *fix = self->state;
  free_type_flags(&fix->chosen);
  free_type_flags(&fix->held);
}

static yoke_status prepare(md_instance *self) {
  constraints *fix = self->state;
  if (!self->rehearsal) YOKE_TRY(load_rest_shapes(self));
  return md_build(self, "md-constraint/solve.c", NULL, &fix->solver);
}

static yoke_status prepare_rattle(md_instance *self) {
  const md_instance *other = NULL;
  bool follows = false;
  for (int k = 0; (other = md_fix_at(self, k)); k++) {
    if (follows && other->style->integrates)
      return md_refuse(self->origin,
                       "it works on the velocities that the integrators leave; "
                       "define it after fix %s",
                       other->id);
    follows |= other == self;
  }
  return prepare(self);
}

static yoke_status report_if_due(md_instance *self) {
  const int64_t every = ((const constraints *)self->state)->report_every;
  const md_state *state = md_state_of(self);
  return every && (state->starting || state->step % every == 0) ? print_statistics(self) : YOKE_OK;
}

// A run begins with velocities that are a half kick, not two, away from those of its drift.
static yoke_status begin_run(md_instance *self) {
  if (md_state_of(self)->resuming) return YOKE_OK;
  if (md_state_of(self)->timestep == 0)
    return md_refuse(self->origin, "its forces need a timestep other than 0");
  YOKE_TRY(report_if_due(self));
  YOKE_TRY(correct_positions(self));
  if (is_rattle(self)) YOKE_TRY(correct_velocities(self, 0));
  return add_constraint_forces(self, 1);
}

static yoke_status shake(md_instance *self) {
  const md_state *state = md_state_of(self);
  if (state->minimising) return add_restraint_forces(self);
  if (state->starting) return begin_run(self);
  YOKE_TRY(report_if_due(self));
  return add_constraint_forces(self, 2);
}

// Not with the first forces: thermostats start from the velocities as they were, as in LAMMPS.
static yoke_status start_rattle(md_instance *self) {
  return md_state_of(self)->minimising ? YOKE_OK : begin_run(self);
}

static yoke_status rattle_velocities(md_instance *self) {
  const md_state *state = md_state_of(self);
  if (state->minimising) return add_restraint_forces(self);
  return state->starting ? YOKE_OK : correct_velocities(self, 1);
}

static yoke_status rattle_positions(md_instance *self) {
  YOKE_TRY(report_if_due(self));
  return add_constraint_forces(self, 1);
}

static yoke_status energy(md_instance *self, double *value) {
  double sums[CONSTRAINT_SUMS];
  YOKE_TRY(md_total_read(((const constraints *)self->state)->sums, sums));
  *value = sums[RESTRAINT_ENERGY];
  return YOKE_OK;
}

static yoke_status virial(md_instance *self, double components[6]) {
  double sums[CONSTRAINT_SUMS];
  YOKE_TRY(md_total_read(((const constraints *)self->state)->sums, sums));
  memcpy(components, sums, 6 * sizeof *sums);
  return YOKE_OK;
}

// The clusters come back with the atoms. Their virials fit only the same ranks.
static yoke_status keep(md_instance *self, yoke_checkpoint *checkpoint) {
  constraints *fix = self->state;
  YOKE_TRY(YOKE_KEEP(checkpoint, "warned", YOKE_BYTE, fix->warned));
  YOKE_TRY(yoke_checkpoint_values(checkpoint, "bonds", YOKE_BYTE, fix->held.bonds,
                                  1 + term_types(self, MD_BOND)));
  YOKE_TRY(yoke_checkpoint_values(checkpoint, "angles", YOKE_BYTE, fix->held.angles,
                                  1 + term_types(self, MD_ANGLE)));
  if (yoke_checkpoint_ranks(checkpoint) == yoke_comm_size(yoke_stage_comm(self->stage)))
    YOKE_TRY(yoke_checkpoint_buffer(checkpoint, "virials", self->atom_virials));
  return yoke_checkpoint_restores(checkpoint) ? load_rest_shapes(self) : YOKE_OK;
}

#define CONSTRAINT_STYLE(style_name)                                                               \
  MD_STYLE_HEAD, .kind = MD_FIX, .name = (style_name), .sources = md_constraint_kernels,           \
                 .state_size = sizeof(constraints), .create = create, .destroy = destroy,          \
                 .at[MD_AFTER_REBUILD] = list_clusters, .acts_in_minimisation = true,              \
                 .scalar = energy, .share = MD_POTENTIAL_SHARE, .virial = virial,                  \
                 .heed = report_trouble, .constraints = count_constraints, .keep = keep

const md_style fix_shake = {CONSTRAINT_STYLE("shake"), .prepare = prepare,
                            .at[MD_AFTER_FORCES] = shake};
const md_style fix_rattle = {CONSTRAINT_STYLE("rattle"), .prepare = prepare_rattle,
                             .start = start_rattle, .at[MD_AFTER_FORCES] = rattle_velocities,
                             .at[MD_FINISH_STEP] = rattle_positions};
