// Energy and virial of the latest forces. Each is a pass of its own, made only when asked for.
#include "bonded/bonded.h"
#include "instances/kspace.h"
#include "instances/state.h"
#include "styles/pair.h"

typedef struct term {
  const char *name;
  int sources;
  bool kinetic;
} term;

// An energy has those from "pair" on.
enum { FIRST_OF_ENERGY = 2 };
static const term TERMS[] = {{"ke", 0, true},
                             {"virial", MD_FROM_ALL, false},
                             {"pair", MD_FROM_PAIRS, false},
                             {"fix", MD_FROM_FIXES, false},
                             {"bond", MD_FROM_BONDS, false},
                             {"angle", MD_FROM_ANGLES, false},
                             {"dihedral", MD_FROM_DIHEDRALS, false},
                             {"improper", MD_FROM_IMPROPERS, false},
                             {"kspace", MD_FROM_KSPACE, false},
                             {0}};

yoke_status md_words_terms(md_words *words, int *sources, bool *kinetic) {
  const term *terms = kinetic ? TERMS : TERMS + FIRST_OF_ENERGY;
  *sources = md_words_left(words) ? 0 : MD_FROM_ALL;
  if (kinetic) *kinetic = !md_words_left(words);
  while (md_words_left(words)) {
    int index = 0;
    YOKE_TRY(md_words_entry(words, "keyword", terms, sizeof *terms, &index));
    *sources |= terms[index].sources;
    if (kinetic) *kinetic |= terms[index].kinetic;
  }
  return YOKE_OK;
}

static yoke_status sum_pairs(md_simulation *simulation) {
  md_instances *instances = simulation->instances;
  const int64_t evaluation = md_engine_evaluations(simulation->engine);
  if (instances->totals_at == evaluation) return YOKE_OK;
  YOKE_TRY(md_pair_sum_potential(simulation, instances->pair_totals));
  instances->totals_at = evaluation;
  return YOKE_OK;
}

yoke_status md_dynamics_finish(md_simulation *simulation) {
  YOKE_TRY(md_bonded_add_totals(simulation, 0, (double[MD_POTENTIAL_COLUMNS]){0}));
  YOKE_TRY(md_kspace_add_totals(simulation, 0, NULL));
  return sum_pairs(simulation);
}

static yoke_status add_fixes(md_simulation *simulation, double totals[MD_POTENTIAL_COLUMNS]) {
  const md_roster *fixes = md_roster_of(simulation, MD_FIX);
  for (int k = 0; k < fixes->count; k++) {
    md_instance *fix = fixes->items[k];
    if (!fix->counts_virial || !fix->style->virial) continue;
    double virial[6] = {0};
    YOKE_TRY(fix->style->virial(fix, virial));
    for (int c = 0; c < 6; c++) totals[c] += virial[c];
  }
  double energy = 0;
  YOKE_TRY(md_instances_sum_shares(simulation, MD_POTENTIAL_SHARE, &energy));
  totals[MD_POTENTIAL_ENERGY] += energy;
  return YOKE_OK;
}

yoke_status md_potential(md_instance *self, int sources, double totals[MD_POTENTIAL_COLUMNS]) {
  md_simulation *simulation = md_simulation_of(self);
  const md_instances *instances = simulation->instances;
  for (int c = 0; c < MD_POTENTIAL_COLUMNS; c++) totals[c] = 0;
  if (self->rehearsal) return YOKE_OK;
  if (!instances->has_forces)
    return md_refuse(self->origin, "energies and pressures have no value before the first run; put "
                                   "'run 0' ahead of the line that asks for them");
  if (sources & MD_FROM_PAIRS) {
    YOKE_TRY(sum_pairs(simulation));
    for (int c = 0; c < MD_POTENTIAL_COLUMNS; c++) totals[c] = instances->pair_totals[c];
    md_pair_add_tail(simulation, totals);
  }
  YOKE_TRY(md_bonded_add_totals(simulation, sources, totals));
  YOKE_TRY(md_kspace_add_totals(simulation, sources, totals));
  return sources & MD_FROM_FIXES ? add_fixes(simulation, totals) : YOKE_OK;
}

static yoke_status share(md_simulation *simulation, const md_words *asker, int sources,
                         yoke_buffer *shares) {
  YOKE_TRY(sources & MD_FROM_PAIRS ? md_pair_share_potential(simulation, asker, shares)
                                   : md_engine_pair_shares(simulation->engine, false, shares));
  if (sources & MD_FROM_KSPACE) YOKE_TRY(md_kspace_add_shares(simulation, asker, shares));
  return md_bonded_add_shares(simulation, asker, sources, shares);
}

yoke_status md_atom_potentials(md_instance *self, int sources, yoke_buffer **shares) {
  md_simulation *simulation = md_simulation_of(self);
  md_instances *instances = simulation->instances;
  YOKE_TRY(md_read_lists(self, &(const md_list_arguments *){NULL}));
  if (!instances->shares)
    YOKE_TRY(yoke_buffer_create(self->stage,
                                YOKE_SPEC(yoke_buffer_spec, .name = "atom potentials",
                                          .type = YOKE_DOUBLE, .row_shape = {MD_POTENTIAL_COLUMNS}),
                                &instances->shares));
  *shares = instances->shares;
  const int64_t evaluation = md_engine_evaluations(simulation->engine);
  if (instances->shares_at == evaluation && instances->shared_sources == sources) return YOKE_OK;
  YOKE_TRY(share(simulation, self->origin, sources, *shares));
  instances->shared_sources = sources;
  instances->shares_at = evaluation;
  return YOKE_OK;
}
