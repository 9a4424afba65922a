// From what the pair commands said to what a run needs: mixed pairs, coefficients and the tail.
#include "script/state.h"

#include <math.h>

yoke_status md_pair_settle(md_simulation *simulation, const md_words *words) {
  const md_pair_table *table = &simulation->script->pair;
  const int types = simulation->model.types;
  if (!table->style) return YOKE_OK;
  YOKE_TRY(md_pair_allocate(simulation));
  for (int i = 1; i <= types; i++)
    if (!md_pair_entry_of(simulation, i, i)->given)
      return md_refuse(words, "type %d has no pair coefficients; add 'pair_coeff %d %d ...'", i, i,
                       i);
  for (int i = 1; i <= types; i++)
    for (int j = i + 1; j <= types; j++) {
      md_pair_entry *entry = md_pair_entry_of(simulation, i, j);
      if (entry->given) continue;
      const md_pair_parameters *a = &md_pair_entry_of(simulation, i, i)->parameters;
      const md_pair_parameters *b = &md_pair_entry_of(simulation, j, j)->parameters;
      table->style->mix(table->mixing, a->values, b->values, entry->parameters.values);
      entry->parameters.cutoff = md_mix_distance(table->mixing, a->cutoff, b->cutoff);
    }
  return YOKE_OK;
}

static yoke_status derive_coefficients(md_simulation *simulation, const md_words *words) {
  md_pair_table *table = &simulation->script->pair;
  const int types = simulation->model.types, width = table->style->coefficient_count;
  free(table->coefficients);
  free(table->cutoffs);
  table->coefficients =
      yoke_stage_allocate(simulation->stage, types * types, width * sizeof(double));
  table->cutoffs = yoke_stage_allocate(simulation->stage, types * types, sizeof(double));
  if (!table->coefficients || !table->cutoffs) return YOKE_FAILED;

  for (int k = 0; k < types * types; k++) {
    const int i = k / types + 1, j = k % types + 1;
    const md_pair_entry *entry = md_pair_entry_of(simulation, i, j);
    if (entry->excluded || entry->parameters.cutoff == 0) continue;
    double *coefficients = &table->coefficients[k * width];
    table->cutoffs[k] = entry->parameters.cutoff;
    table->style->derive(&entry->parameters, table->shift, coefficients);
    for (int c = 0; c < width; c++)
      if (!isfinite(coefficients[c]))
        return md_refuse(words,
                         "the pair coefficients of types %d and %d are not finite; check "
                         "the signs and sizes in their pair_coeff",
                         i, j);
  }
  simulation->model.pair =
      (md_pair){table->style->kernel, width, table->coefficients, table->cutoffs};
  return YOKE_OK;
}

static yoke_status count_types(md_simulation *simulation, int64_t counts[MD_MAX_TYPES]) {
  const md_atoms *atoms = simulation->atoms;
  const int32_t *type = yoke_buffer_host_rows(atoms->type, YOKE_READ, 0, atoms->count);
  if (!type) return YOKE_FAILED;
  for (int64_t k = 0; k < atoms->count; k++) counts[type[k] - 1]++;
  return yoke_comm_reduce(simulation->comm, YOKE_SUM, YOKE_INT64, counts, simulation->model.types);
}

// As in LAMMPS, excluded pairs keep their share.
static yoke_status sum_tail(md_simulation *simulation) {
  md_pair_table *table = &simulation->script->pair;
  int64_t counts[MD_MAX_TYPES] = {0};
  YOKE_TRY(count_types(simulation, counts));
  for (int i = 1; i <= simulation->model.types; i++)
    for (int j = 1; j <= simulation->model.types; j++) {
      const md_pair_parameters *parameters = &md_pair_entry_of(simulation, i, j)->parameters;
      if (parameters->cutoff == 0) continue;
      const md_tail share = table->style->tail(parameters);
      const double pairs = (double)counts[i - 1] * (double)counts[j - 1];
      table->tail.energy += pairs * share.energy;
      table->tail.virial += pairs * share.virial;
    }
  return YOKE_OK;
}

yoke_status md_pair_prepare(md_simulation *simulation, const md_words *words) {
  md_pair_table *table = &simulation->script->pair;
  simulation->model.pair = (md_pair){0};
  table->tail = (md_tail){0};
  if (!table->style) return YOKE_OK;
  if (table->shift && table->with_tail)
    return md_refuse(words, "pair_modify has both shift and tail on; turn one off");
  YOKE_TRY(md_pair_settle(simulation, words));
  YOKE_TRY(derive_coefficients(simulation, words));
  if (!table->with_tail || simulation->rehearsal) return YOKE_OK;
  const md_box *box = &simulation->model.box;
  if (!md_box_is_periodic(box, 0) || !md_box_is_periodic(box, 1) || !md_box_is_periodic(box, 2))
    md_warn(simulation, "tail corrections assume a uniform fluid, but the box is not periodic");
  return sum_tail(simulation);
}

yoke_status md_pair_add_forces(md_simulation *simulation) {
  md_engine_add_pair_forces(simulation->engine);
  return YOKE_OK;
}

yoke_status md_pair_sum_potential(md_simulation *simulation, double totals[MD_POTENTIAL_COLUMNS]) {
  md_pair_totals pairs;
  YOKE_TRY(md_engine_pair_totals(simulation->engine, &pairs));
  const md_tail *tail = &simulation->script->pair.tail;
  const double volume = md_box_volume(&simulation->model.box);
  for (int k = 0; k < 6; k++) totals[k] = pairs.virial[k] + (k < 3 ? tail->virial / volume : 0);
  totals[MD_POTENTIAL_ENERGY] = pairs.energy + tail->energy / volume;
  return YOKE_OK;
}

yoke_status md_pair_share_potential(md_simulation *simulation, yoke_buffer *shares) {
  return md_engine_pair_shares(simulation->engine, shares);
}
