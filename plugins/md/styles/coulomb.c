// The pair styles' charges, and what long-range solvers and bonded styles need to know of them.
#include "styles/field.h"

#include <math.h>

static yoke_status find_type_charges(md_simulation *simulation, double by_type[MD_MAX_TYPES],
                                     bool *is_by_type) {
  const md_atoms *atoms = simulation->atoms;
  const int types = simulation->model.types;
  const int32_t *type = yoke_buffer_host_rows(atoms->type, YOKE_READ, 0, atoms->count);
  const double *charge = yoke_buffer_host_rows(atoms->charge, YOKE_READ, 0, atoms->count);
  if (!type || !charge) return YOKE_FAILED;
  double most[MD_MAX_TYPES][2]; // of the charge and of its negative
  for (int t = 0; t < types; t++) most[t][0] = most[t][1] = -INFINITY;
  for (int64_t k = 0; k < atoms->count; k++) {
    double *own = most[type[k] - 1];
    own[0] = fmax(own[0], charge[k]);
    own[1] = fmax(own[1], -charge[k]);
  }
  YOKE_TRY(yoke_comm_reduce(simulation->comm, YOKE_MAXIMUM, YOKE_DOUBLE, most, 2 * (int64_t)types));
  *is_by_type = true;
  for (int t = 0; t < types; t++) {
    by_type[t] = isfinite(most[t][0]) ? most[t][0] : 0;
    *is_by_type &= most[t][0] <= -most[t][1];
  }
  return YOKE_OK;
}

yoke_status md_prepare_charges(md_simulation *simulation, const md_words *words,
                               double by_type[MD_MAX_TYPES], bool *is_by_type) {
  md_model *model = &simulation->model;
  *is_by_type = false;
  MD_FOR_TERMS (term, md_field_of(simulation)) {
    if (!md_term_has_coulomb_part(term)) continue;
    if (!model->topology.has_charges)
      return md_refuse(words, "pair style %s needs charges; use atom_style charge or full",
                       term->instance->style->name);
    model->pair.coulomb_count++;
    model->pair.is_long_range |= term->coulomb.is_long_range;
  }
  model->pair.coulomb_constant = model->units->coulomb / model->topology.dielectric;
  if (!model->pair.coulomb_count || simulation->rehearsal) return YOKE_OK;
  return find_type_charges(simulation, by_type, is_by_type);
}

yoke_status md_long_range_cutoff(md_instance *self, double *cutoff) {
  md_force_field *field = md_field_of(md_simulation_of(self));
  *cutoff = 0;
  for (int k = 0; field && k < field->count; k++) {
    const md_term *term = &field->terms[k];
    if (!term->coulomb.is_long_range) continue;
    if (*cutoff > 0 && *cutoff != term->coulomb_cutoff)
      return md_refuse(self->origin, "the hybrid's long-range styles need one Coulomb cutoff");
    *cutoff = term->coulomb_cutoff;
  }
  if (*cutoff > 0) return YOKE_OK;
  return md_refuse(self->origin, "it needs a long-range pair style, such as lj/cut/coul/long");
}

void md_set_g_ewald(md_instance *self, double g_ewald) {
  md_simulation_of(self)->model.g_ewald = g_ewald;
}

static int find_parameter(const md_term *term, const char *name) {
  for (int k = 0; k < term->parameter_count; k++)
    if (!strcmp(term->pair.parameters[k].name, name)) return k;
  return -1;
}

yoke_status md_read_pair_parameter(md_instance *self, const char *name, double *values) {
  md_simulation *simulation = md_simulation_of(self);
  md_force_field *field = md_field_of(simulation);
  const int types = simulation->model.types;
  bool found = false;
  YOKE_TRY(md_pair_settle(simulation, self->origin));
  memset(values, 0, (size_t)types * types * sizeof *values);
  for (int t = 0; field && t < field->count; t++) {
    const md_term *term = &field->terms[t];
    const int parameter = find_parameter(term, name);
    found |= parameter >= 0;
    for (int k = 0; parameter >= 0 && k < types * types; k++) {
      const md_term_entry *entry = &term->entries[md_pair_index(k / types + 1, k % types + 1)];
      if (entry->applies) values[k] = entry->values.parameters[parameter];
    }
  }
  return found ? YOKE_OK : md_refuse(self->origin, "it needs a pair style that has %s", name);
}
