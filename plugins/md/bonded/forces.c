// Forces, totals and each atom's shares, by the kernels of md/bonded.c.
#include "bonded/state.h"

// A bit for each kind that has a style with forces, and terms that no constraint holds.
static yoke_status find_kinds(md_simulation *simulation, int *kinds) {
  int styled = 0;
  for (int kind = 0; kind < MD_TERM_KINDS; kind++)
    styled |= (simulation->bonded->kernels[kind].program != NULL) << kind;
  *kinds = 0;
  if (styled) YOKE_TRY(md_engine_active_terms(simulation->engine, kinds));
  *kinds &= styled;
  return YOKE_OK;
}

static const md_resolved_terms *terms_of(const md_simulation *simulation, int kind) {
  return md_engine_show_terms(simulation->engine, kind, false);
}

static md_end_pair_rules end_pair_rules(const md_model *model) {
  return (md_end_pair_rules){model->units->coulomb / model->topology.dielectric, model->types};
}

// Those that all kernels start with. Without pair terms, the last two buffers go unread.
#define TERM_ARGUMENTS(simulation, kind, lists)                                                    \
  (lists)->frame, (lists)->sites, YOKE_IN(terms_of(simulation, kind)->rows),                       \
      YOKE_IN((simulation)->bonded->kernels[kind].table), YOKE_VALUE(md_end_pair_rules, rules),    \
      YOKE_IN((simulation)->bonded->end_pairs), YOKE_IN((simulation)->bonded->charges)

// Charges do not change in a run, so ghosts get theirs when they are chosen.
static yoke_status spread_charges(md_simulation *simulation) {
  md_bonded *bonded = simulation->bonded;
  const md_atoms *atoms = simulation->atoms;
  if (!bonded->kernels[MD_DIHEDRAL].has_pairs) return YOKE_OK;
  YOKE_TRY(yoke_buffer_reset(bonded->charges, atoms->count));
  YOKE_TRY(yoke_buffer_copy(bonded->charges, 0, atoms->charge, 0, atoms->count));
  return md_engine_fill_halo(simulation->engine, bonded->charges);
}

static yoke_status clear_sums(const md_list_arguments *lists, yoke_buffer *sums) {
  YOKE_TRY(yoke_buffer_reset(sums, lists->atoms));
  YOKE_TRY(yoke_buffer_resize_halo(sums, lists->ghosts));
  return yoke_buffer_zero(sums);
}

// Adds the sums of all images of each atom to its row of `results`.
static yoke_status collect(md_simulation *simulation, int kinds, yoke_buffer *sums,
                           yoke_buffer *results) {
  const int64_t count = simulation->atoms->count;
  const int64_t columns = (int64_t)(yoke_buffer_row_bytes(results) / sizeof(double));
  YOKE_TRY(md_engine_fold_halo(simulation->engine, sums));
  return YOKE_LAUNCH(simulation->bonded->kernels[__builtin_ctz(kinds)].program, "collect",
                     YOKE_GRID(count * columns), YOKE_IN(sums), YOKE_INOUT(results));
}

static yoke_status add_forces(md_simulation *simulation, int kinds) {
  const md_bonded *bonded = simulation->bonded;
  const md_end_pair_rules rules = end_pair_rules(&simulation->model);
  yoke_buffer *sums = bonded->force_sums[simulation->model.double_precision];
  YOKE_TRY(md_engine_settle(simulation->engine));
  const md_list_arguments *lists = md_engine_show_lists(simulation->engine);
  YOKE_TRY(clear_sums(lists, sums));
  for (int kind = 0; kind < MD_TERM_KINDS; kind++)
    if (kinds >> kind & 1)
      YOKE_TRY(YOKE_LAUNCH(bonded->kernels[kind].program, "scatter_forces",
                           YOKE_GRID(terms_of(simulation, kind)->count),
                           TERM_ARGUMENTS(simulation, kind, lists),
                           YOKE_VALUE(int64_t, simulation->model.step), YOKE_INOUT(sums),
                           YOKE_INOUT(bonded->kernels[kind].strains)));
  return collect(simulation, kinds, sums, simulation->atoms->force);
}

yoke_status md_bonded_add_forces(md_simulation *simulation, bool rebuilt) {
  int kinds = 0;
  YOKE_TRY(find_kinds(simulation, &kinds));
  if (rebuilt) YOKE_TRY(spread_charges(simulation));
  if (kinds) YOKE_TIMED(simulation->stage, "bonded forces", add_forces(simulation, kinds));
  return YOKE_OK;
}

static yoke_status sum_kind(md_simulation *simulation, int kind) {
  md_bonded *bonded = simulation->bonded;
  const md_end_pair_rules rules = end_pair_rules(&simulation->model);
  const md_list_arguments *lists = md_engine_show_lists(simulation->engine);
  YOKE_TRY(MD_LAUNCH_TOTAL(bonded->total, bonded->kernels[kind].program, "sum_terms",
                           TERM_ARGUMENTS(simulation, kind, lists),
                           YOKE_IN(terms_of(simulation, kind)->starts)));
  return md_total_read(bonded->total, bonded->totals[kind]);
}

static yoke_status sum_kinds(md_simulation *simulation) {
  md_bonded *bonded = simulation->bonded;
  const int64_t evaluation = md_engine_evaluations(simulation->engine);
  if (bonded->totals_at == evaluation) return YOKE_OK;
  int kinds = 0;
  YOKE_TRY(find_kinds(simulation, &kinds));
  memset(bonded->totals, 0, sizeof bonded->totals);
  for (int kind = 0; kind < MD_TERM_KINDS; kind++)
    if (kinds >> kind & 1) YOKE_TRY(sum_kind(simulation, kind));
  bonded->totals_at = evaluation;
  return YOKE_OK;
}

yoke_status md_bonded_add_totals(md_simulation *simulation, int sources,
                                 double totals[MD_POTENTIAL_COLUMNS]) {
  YOKE_TRY(sum_kinds(simulation));
  for (int kind = 0; kind < MD_TERM_KINDS; kind++) {
    const double *own = simulation->bonded->totals[kind];
    for (int c = 0; c < MD_POTENTIAL_COLUMNS; c++) {
      if (sources & MD_FROM_BONDS << kind) totals[c] += own[c];
      if (sources & MD_FROM_PAIRS) totals[c] += own[MD_END_PAIR_SUMS + c];
    }
  }
  return YOKE_OK;
}

yoke_status md_bonded_keep_totals(md_simulation *simulation, yoke_checkpoint *checkpoint) {
  return yoke_checkpoint_values(checkpoint, "potential/bonded", YOKE_DOUBLE,
                                simulation->bonded->totals,
                                (int64_t)MD_TERM_KINDS * MD_BONDED_SUMS);
}

yoke_status md_bonded_coulomb_energy(md_simulation *simulation, double *energy) {
  YOKE_TRY(sum_kinds(simulation));
  *energy = simulation->bonded->totals[MD_DIHEDRAL][MD_END_PAIR_COULOMB];
  return YOKE_OK;
}

yoke_status md_bonded_add_shares(md_simulation *simulation, const md_words *asker, int sources,
                                 yoke_buffer *shares) {
  const md_bonded *bonded = simulation->bonded;
  if (!bonded->is_current)
    return md_refuse(asker, "a bonded style has changed since the latest forces; put 'run 0' ahead "
                            "of the line that asks for their energies");
  int kinds = 0;
  YOKE_TRY(find_kinds(simulation, &kinds));
  if (!kinds) return YOKE_OK;
  const md_end_pair_rules rules = end_pair_rules(&simulation->model);
  const md_list_arguments *lists = md_engine_show_lists(simulation->engine);
  yoke_buffer *sums = bonded->share_sums[simulation->model.double_precision];
  YOKE_TRY(clear_sums(lists, sums));
  for (int kind = 0; kind < MD_TERM_KINDS; kind++) {
    const int32_t of_terms = sources & MD_FROM_BONDS << kind;
    const int32_t of_pairs = sources & MD_FROM_PAIRS && bonded->kernels[kind].has_pairs;
    if (kinds >> kind & 1 && (of_terms || of_pairs))
      YOKE_TRY(YOKE_LAUNCH(bonded->kernels[kind].program, "scatter_shares",
                           YOKE_GRID(terms_of(simulation, kind)->count),
                           TERM_ARGUMENTS(simulation, kind, lists), YOKE_VALUE(int32_t, of_terms),
                           YOKE_VALUE(int32_t, of_pairs), YOKE_INOUT(sums)));
  }
  return collect(simulation, kinds, sums, shares);
}
