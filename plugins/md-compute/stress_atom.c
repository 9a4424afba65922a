// compute stress/atom: minus each atom's share of the pressure tensor, times the volume.
#include "per_atom.h"
#include "sources.h"

typedef struct stress_atom {
  per_atom base;
  source temperature; // without an ID, all motion is thermal
  int terms;
  bool kinetic;
  yoke_buffer *velocities;
} stress_atom;

static yoke_status create(md_instance *self, md_words *words) {
  stress_atom *compute = self->state;
  if (!md_words_accept(words, "NULL"))
    YOKE_TRY(take_source(words, "the temperature's ID or NULL", &compute->temperature));
  YOKE_TRY(md_words_terms(words, &compute->terms, &compute->kinetic));
  YOKE_TRY(md_make_buffer(self, "velocities", YOKE_DOUBLE, 3, &compute->velocities));
  return per_atom_create(self, COMPONENTS, md_state_of(self)->units->pressure_volume);
}

static yoke_status ask_for_virials_of_fixes(md_instance *self) {
  md_instance *fix = NULL;
  for (int k = 0; (fix = md_fix_at(self, k)); k++) {
    fix->atom_virials_wanted = fix->counts_virial;
    if (fix->counts_virial && !fix->atom_virials)
      return md_refuse(self->origin,
                       "the virial of fix %s is not known atom by atom; name the terms without it, "
                       "as in 'ke pair', or use 'fix_modify %s virial no'",
                       fix->id, fix->id);
  }
  return YOKE_OK;
}

static yoke_status prepare(md_instance *self) {
  stress_atom *compute = self->state;
  source *temperature = &compute->temperature;
  if (temperature->id[0]) {
    YOKE_TRY(md_find(self, MD_COMPUTE, temperature->id, &temperature->compute));
    if (!temperature->compute->style->thermometer)
      return md_refuse(self->origin, "compute %s is not a temperature", temperature->id);
  }
  if (compute->terms & MD_FROM_FIXES) YOKE_TRY(ask_for_virials_of_fixes(self));
  return md_build(self, "md-compute/energies.c", NULL, &compute->base.program);
}

static yoke_status set_kinetic_part(md_instance *self, const md_atom_buffers *atoms) {
  const per_atom *base = self->state;
  const md_units *units = md_state_of(self)->units;
  return YOKE_LAUNCH(
      base->program, "kinetic_stresses", YOKE_GRID(atoms->count), GROUP_OF(self, atoms),
      YOKE_VALUE(double, -units->pressure_per_density * units->energy_per_mvv),
      YOKE_IN(atoms->type), YOKE_IN(atoms->mass), YOKE_IN(atoms->velocity), YOKE_OUT(base->rows));
}

// Taking the bias out and putting it back rounds the velocities, which no compute may change.
static yoke_status set_thermal_part(md_instance *self, const md_atom_buffers *atoms) {
  const stress_atom *compute = self->state;
  md_instance *meter = compute->temperature.compute;
  if (!meter || !meter->style->thermometer->remove_bias) return set_kinetic_part(self, atoms);
  YOKE_TRY(md_scalar_of(meter, &(double){0}));
  YOKE_TRY(yoke_buffer_reset(compute->velocities, atoms->count));
  YOKE_TRY(yoke_buffer_copy(compute->velocities, 0, atoms->velocity, 0, atoms->count));
  YOKE_TRY(meter->style->thermometer->remove_bias(meter));
  YOKE_TRY(set_kinetic_part(self, atoms));
  YOKE_TRY(meter->style->thermometer->restore_bias(meter));
  return yoke_buffer_copy(atoms->velocity, 0, compute->velocities, 0, atoms->count);
}

static yoke_status add_virials(md_instance *self, const md_atom_buffers *atoms,
                               yoke_buffer *shares) {
  const per_atom *base = self->state;
  return YOKE_LAUNCH(base->program, "add_virials", YOKE_GRID(COMPONENTS * atoms->count),
                     GROUP_OF(self, atoms),
                     YOKE_VALUE(double, -md_state_of(self)->units->pressure_per_density),
                     YOKE_IN(shares), YOKE_INOUT(base->rows));
}

static yoke_status add_virials_of_fixes(md_instance *self, const md_atom_buffers *atoms) {
  const md_instance *fix = NULL;
  for (int k = 0; (fix = md_fix_at(self, k)); k++) {
    if (!fix->counts_virial) continue;
    YOKE_TRY(md_read_lists(self, &(const md_list_arguments *){NULL}));
    int32_t absent = yoke_buffer_rows(fix->atom_virials) != atoms->count;
    YOKE_TRY(yoke_comm_reduce(yoke_stage_comm(self->stage), YOKE_MAXIMUM, YOKE_INT32, &absent, 1));
    if (absent)
      return md_refuse(self->origin,
                       "fix %s has not kept its virial atom by atom; put 'run 0' "
                       "ahead of the line that asks for it",
                       fix->id);
    YOKE_TRY(add_virials(self, atoms, fix->atom_virials));
  }
  return YOKE_OK;
}

static yoke_status stresses(md_instance *self, yoke_buffer **rows) {
  const stress_atom *compute = self->state;
  const md_atom_buffers *atoms = NULL;
  yoke_buffer *potentials = NULL;
  YOKE_TRY(per_atom_begin(self, &atoms, rows));
  YOKE_TRY(compute->kinetic ? set_thermal_part(self, atoms) : yoke_buffer_zero(*rows));
  if (compute->terms & MD_FROM_FIXES) YOKE_TRY(add_virials_of_fixes(self, atoms));
  if (!(compute->terms & ~MD_FROM_FIXES)) return YOKE_OK;
  YOKE_TRY(md_atom_potentials(self, compute->terms & ~MD_FROM_FIXES, &potentials));
  return add_virials(self, atoms, potentials);
}

const md_style compute_stress_atom = {COMPUTE_STYLE("stress/atom", stress_atom), .create = create,
                                      .prepare = prepare, .per_atom = stresses};
