// What long-range solvers and bonded styles need to know of the pair styles.
#include "styles/field.h"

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
