// Asks instances for their results, once for each state of the atoms.
#include "instances/state.h"
#include "script/state.h"
#include "system/system.h"

#include <inttypes.h>

typedef enum result { SCALAR, TABLE, PER_ATOM } result;

static yoke_status check_offered(const md_instance *instance, result which) {
  static const char *const names[] = {"a scalar", "a vector or an array", "per-atom values"};
  const md_results *results = &instance->results;
  const md_style *style = instance->style;
  const bool offered[] = {results->has_scalar && style->scalar, results->has_table && style->table,
                          results->has_per_atom && style->per_atom};
  if (!offered[which]) return md_refuse(instance->origin, "it does not give %s", names[which]);
  const int64_t step = md_simulation_of(instance)->model.step;
  if (instance->rehearsal || !results->every || step % results->every == 0) return YOKE_OK;
  // A run's first and last rows, and the commands between runs, get the latest results.
  const md_run *run = &md_simulation_of(instance)->script->run;
  if (!run->active || run->minimising || step == run->first || step == run->last) return YOKE_OK;
  return md_refuse(instance->origin,
                   "its results are asked for at step %" PRId64
                   ", but exist only at multiples of %" PRId64,
                   step, results->every);
}

static yoke_status ask(md_record *record, result which) {
  md_instance *instance = &record->instance;
  const md_style *style = instance->style;
  if (which == SCALAR) return style->scalar(instance, &record->scalar);
  if (which == TABLE) return style->table(instance, &record->table);
  return style->per_atom(instance, &record->per_atom);
}

static yoke_status refresh(md_instance *instance, result which, int64_t *known_at) {
  md_record *record = md_record_of(instance);
  const md_simulation *simulation = record->simulation;
  const int64_t epoch = md_instances_epoch(simulation);
  if (*known_at == epoch) return YOKE_OK;
  YOKE_TRY(md_system_require_box(simulation, instance->origin));
  YOKE_TRY(md_system_require_masses(simulation, instance->origin));
  YOKE_TRY(md_instance_prepare(instance));
  YOKE_TRY(check_offered(instance, which));
  if (instance->rehearsal)
    return which == SCALAR
               ? YOKE_OK
               : yoke_stage_fail(instance->stage, YOKE_FAILED, "a rehearsal has no results");
  const unsigned bit = 1U << which;
  if (record->busy & bit) return md_refuse(instance->origin, "its results depend on themselves");
  record->busy |= bit;
  const yoke_status status = ask(record, which);
  record->busy &= ~bit;
  if (status == YOKE_OK) *known_at = epoch;
  return status;
}

const char *md_instance_table_unit(const md_instance *instance) {
  return instance->table_unit ? instance->table_unit : instance->results.unit;
}

yoke_status md_scalar_of(md_instance *instance, double *value) {
  md_record *record = md_record_of(instance);
  YOKE_TRY(refresh(instance, SCALAR, &record->scalar_epoch));
  *value = record->scalar;
  return YOKE_OK;
}

yoke_status md_table_of(md_instance *instance, const double **values) {
  md_record *record = md_record_of(instance);
  YOKE_TRY(refresh(instance, TABLE, &record->table_epoch));
  *values = record->table;
  return YOKE_OK;
}

yoke_status md_per_atom_of(md_instance *instance, yoke_buffer **values) {
  md_record *record = md_record_of(instance);
  YOKE_TRY(refresh(instance, PER_ATOM, &record->per_atom_epoch));
  *values = record->per_atom;
  return YOKE_OK;
}

yoke_status md_instances_sum_shares(md_simulation *simulation, md_share share, double *sum) {
  const md_roster *fixes = md_roster_of(simulation, MD_FIX);
  *sum = 0;
  for (int k = 0; k < fixes->count; k++) {
    md_instance *fix = fixes->items[k];
    if (fix->style->share != share || !fix->results.has_scalar) continue;
    if (share == MD_POTENTIAL_SHARE && !fix->counts_energy) continue;
    double value = 0;
    YOKE_TRY(md_scalar_of(fix, &value));
    *sum += value;
  }
  return YOKE_OK;
}

yoke_status md_instances_count_constraints(md_simulation *simulation, uint32_t group,
                                           int64_t *count) {
  const md_roster *fixes = md_roster_of(simulation, MD_FIX);
  *count = 0;
  for (int k = 0; k < fixes->count && !simulation->rehearsal; k++) {
    md_instance *fix = fixes->items[k];
    int64_t own = 0;
    if (fix->style->constraints) YOKE_TRY(fix->style->constraints(fix, group, &own));
    *count += own;
  }
  return YOKE_OK;
}

yoke_status md_count_constraints(md_instance *self, uint32_t group, int64_t *count) {
  return md_instances_count_constraints(md_simulation_of(self), group, count);
}
