// Forces, energies and virials of all terms: the engine's kernels find those of the pair styles,
// and each many-body force adds its own.
#include "engine/total.h"
#include "md/shared.h"
#include "styles/field.h"

static const uint32_t ALL_TERMS = ~0U;

// A bit for each.
static uint32_t many_body_terms(const md_force_field *field) {
  uint32_t terms = 0;
  for (int k = 0; field && k < field->count; k++)
    terms |= (uint32_t)md_term_is_many_body(&field->terms[k]) << k;
  return terms;
}

yoke_status md_pair_add_forces(md_simulation *simulation) {
  md_force_field *field = md_field_of(simulation);
  md_engine *engine = simulation->engine;
  if (many_body_terms(field)) {
    YOKE_TRY(md_engine_settle(engine));
    MD_FOR_TERMS (term, field)
      if (md_term_is_many_body(term))
        YOKE_TIMED(simulation->stage, "many-body forces",
                   term->force.add_forces(term->instance, md_engine_show_lists(engine),
                                          simulation->atoms->force));
  }
  md_engine_add_pair_forces(engine);
  return YOKE_OK;
}

static yoke_status add_shares(md_simulation *simulation, uint32_t terms, yoke_buffer *shares) {
  md_force_field *field = md_field_of(simulation);
  for (terms &= many_body_terms(field); terms; terms &= terms - 1) {
    const md_term *term = &field->terms[__builtin_ctz(terms)];
    YOKE_TRY(
        term->force.add_shares(term->instance, md_engine_show_lists(simulation->engine), shares));
  }
  return YOKE_OK;
}

// Without tail corrections. `terms` is either all, or many-body forces alone.
static yoke_status sum_shares(md_simulation *simulation, uint32_t terms,
                              double totals[MD_POTENTIAL_COLUMNS]) {
  md_pair_table *table = &simulation->script->pair;
  if (!table->helper) {
    md_words place = *table->field->terms->instance->origin;
    YOKE_TRY(md_instance_create(simulation, NULL, "pair_style", "all", &place, &table->helper));
    YOKE_TRY(md_make_total(table->helper, YOKE_SUM, MD_POTENTIAL_COLUMNS, &table->total));
  }
  yoke_buffer *shares = table->total->partials;
  YOKE_TRY(md_engine_pair_shares(simulation->engine, terms == ALL_TERMS, shares));
  YOKE_TRY(add_shares(simulation, terms, shares));
  return md_total_read(table->total, totals);
}

yoke_status md_pair_sum_potential(md_simulation *simulation, double totals[MD_POTENTIAL_COLUMNS]) {
  const bool has_many_body = many_body_terms(md_field_of(simulation));
  double *coulomb = &simulation->script->pair.coulomb_energy;
  *coulomb = 0;
  if (!has_many_body || simulation->model.pair.coulomb_count)
    YOKE_TRY(md_engine_pair_totals(simulation->engine, totals, coulomb));
  return has_many_body ? sum_shares(simulation, ALL_TERMS, totals) : YOKE_OK;
}

void md_pair_add_tail(const md_simulation *simulation, double totals[MD_POTENTIAL_COLUMNS]) {
  const md_tail *tail = &simulation->script->pair.tail;
  const double volume = md_box_volume(&simulation->model.box);
  for (int k = 0; k < 3; k++) totals[k] += tail->virial / volume;
  totals[MD_POTENTIAL_ENERGY] += tail->energy / volume;
}

static yoke_status require_current(const md_simulation *simulation, const md_words *words) {
  if (simulation->script->pair.is_current) return YOKE_OK;
  return md_refuse(words, "the pair style has changed since the latest forces; put 'run 0' ahead "
                          "of the line that asks for their energies");
}

yoke_status md_pair_share_potential(md_simulation *simulation, const md_words *asker,
                                    yoke_buffer *shares) {
  YOKE_TRY(require_current(simulation, asker));
  YOKE_TRY(md_engine_pair_shares(simulation->engine, true, shares));
  return add_shares(simulation, ALL_TERMS, shares);
}

static yoke_status require_forces(md_instance *self) {
  YOKE_TRY(md_read_lists(self, &(const md_list_arguments *){NULL}));
  return require_current(md_simulation_of(self), self->origin);
}

yoke_status md_find_pair_style(md_instance *self, const char *name, int number, uint32_t *terms) {
  md_force_field *field = md_field_of(md_simulation_of(self));
  md_simulation_of(self)->model.splits_pairs = true;
  *terms = field && !strcmp(name, field->name) ? ALL_TERMS : 0;
  for (int k = 0; field && k < field->count && !*terms; k++) {
    const md_term *term = &field->terms[k];
    if (strcmp(name, term->instance->style->name) != 0) continue;
    const int own = md_term_number(field, term);
    if (own && !number)
      return md_refuse(self->origin, "the hybrid has %s more than once; add its number", name);
    if (own ? own == number : number <= 1) *terms = 1U << k;
  }
  if (*terms) return YOKE_OK;
  return md_refuse(self->origin, "pair_style has no%s '%s'", number > 1 ? " further" : "", name);
}

yoke_status md_pair_energy(md_instance *self, uint32_t terms, double *energy, double *coulomb) {
  md_simulation *simulation = md_simulation_of(self);
  const uint32_t many_body = terms & many_body_terms(md_field_of(simulation));
  double of_pairs[MD_BETWEEN_COLUMNS] = {0}, of_many_body[MD_POTENTIAL_COLUMNS] = {0};
  YOKE_TRY(require_forces(self));
  *coulomb = 0;
  const md_pair_selection wanted = {.styles = terms, .group = MD_GROUP_ALL, .other = MD_GROUP_ALL};
  if (terms != many_body)
    YOKE_TRY(md_engine_sum_between(simulation->engine, &wanted, of_pairs, coulomb));
  if (many_body) YOKE_TRY(sum_shares(simulation, many_body, of_many_body));
  *energy = of_pairs[MD_BETWEEN_ENERGY] + of_many_body[MD_POTENTIAL_ENERGY];
  return YOKE_OK;
}

yoke_status md_sum_between(md_instance *self, uint32_t group, uint32_t other, md_molecule_rule rule,
                           double sums[MD_BETWEEN_COLUMNS]) {
  md_simulation *simulation = md_simulation_of(self);
  const md_force_field *field = md_field_of(simulation);
  if (!field) return md_refuse(self->origin, "it needs a pair_style");
  if (many_body_terms(field))
    return md_refuse(self->origin, "a many-body force cannot be split among pairs of atoms");
  simulation->model.splits_pairs = true;
  if (rule != MD_ANY_MOLECULES && !simulation->model.topology.has_molecules)
    return md_refuse(self->origin, "this atom style has no molecule ids");
  if (self->rehearsal) return YOKE_OK;
  YOKE_TRY(require_forces(self));
  const md_pair_selection wanted = {ALL_TERMS, group, other,
                                    .skips_within = rule == MD_ACROSS_MOLECULES,
                                    .skips_across = rule == MD_WITHIN_MOLECULES};
  return md_engine_sum_between(simulation->engine, &wanted, sums, &(double){0});
}
