// Gives the pairs of types that have no pair_coeff their style and parameters.
#include "styles/field.h"

#include <math.h>

static double mix_distances(md_mixing rule, double a, double b) {
  if (rule == MD_MIX_GEOMETRIC) return sqrt(a * b);
  if (rule == MD_MIX_ARITHMETIC) return (a + b) / 2;
  return pow((pow(a, 6) + pow(b, 6)) / 2, 1.0 / 6);
}

// Equal ones stay so to the bit, which lets the kernel compare with a single cutoff.
static double mix_cutoffs(const md_term *term, double a, double b) {
  return a == b ? a : mix_distances(term->modifiers.mixing, a, b);
}

static int next_distance(const md_term *term, int k) {
  while (k < term->parameter_count && term->pair.parameters[k].mixed_as != MD_MIXED_DISTANCE) k++;
  return k;
}

// What the sixth-power rule multiplies the geometric mean of two energies by.
static double energy_weight(const md_term *term, int energy, const double *a, const double *b) {
  int k = next_distance(term, energy);
  if (k == term->parameter_count) k = next_distance(term, 0);
  if (term->modifiers.mixing != MD_MIX_SIXTH_POWER || k == term->parameter_count) return 1;
  const double cube_a = pow(a[k], 3), cube_b = pow(b[k], 3);
  if (cube_a == 0 || cube_b == 0) return 0;
  return 2 * cube_a * cube_b / (cube_a * cube_a + cube_b * cube_b);
}

static double mix_parameter(const md_term *term, int k, const double *a, const double *b) {
  switch (term->pair.parameters[k].mixed_as) {
  case MD_MIXED_ENERGY: return sqrt(a[k] * b[k]) * energy_weight(term, k, a, b);
  case MD_MIXED_DISTANCE: return mix_distances(term->modifiers.mixing, a[k], b[k]);
  case MD_MIXED_GEOMETRIC: return sqrt(a[k] * b[k]);
  case MD_MIXED_ARITHMETIC: return (a[k] + b[k]) / 2;
  case MD_MIXED_OF_FIRST: return a[k];
  default: return b[k];
  }
}

static yoke_status mix(const md_term *term, const md_words *words, int i, int j) {
  const md_pair_values *a = &term->entries[md_pair_index(i, i)].values;
  const md_pair_values *b = &term->entries[md_pair_index(j, j)].values;
  md_term_entry *entry = &term->entries[md_pair_index(i, j)];
  for (int k = 0; k < term->parameter_count; k++) {
    if (term->pair.parameters[k].mixed_as == MD_NOT_MIXED)
      return md_refuse(words,
                       "types %d and %d have no pair coefficients, and %s does not mix them; add "
                       "'pair_coeff %d %d ...'",
                       i, j, term->instance->style->name, i, j);
    entry->values.parameters[k] = mix_parameter(term, k, a->parameters, b->parameters);
  }
  entry->values.cutoff = mix_cutoffs(term, a->cutoff, b->cutoff);
  entry->values.coulomb_cutoff = mix_cutoffs(term, a->coulomb_cutoff, b->coulomb_cutoff);
  entry->applies = true;
  return YOKE_OK;
}

// How many terms the user has given a pair to, and one of them.
static int count_given(md_force_field *field, int pair, const md_term **one) {
  int count = 0;
  MD_FOR_TERMS (term, field) {
    count += term->entries[pair].given;
    if (term->entries[pair].given) *one = term;
  }
  return count;
}

static yoke_status settle_pair(md_force_field *field, const md_words *words, int i, int j) {
  const int pair = md_pair_index(i, j);
  const md_term *first = NULL, *second = NULL;
  MD_FOR_TERMS (term, field) term->entries[pair].applies = term->entries[pair].given;
  if (field->is_none[pair] || count_given(field, pair, &first)) return YOKE_OK;
  if (i == j)
    return md_refuse(words, "type %d has no pair coefficients; add 'pair_coeff %d %d ...'", i, i,
                     i);
  if (count_given(field, md_pair_index(i, i), &first) == 1 &&
      count_given(field, md_pair_index(j, j), &second) == 1 && first == second)
    return mix(first, words, i, j);
  return md_refuse(words,
                   "types %d and %d have no pair coefficients, and a hybrid mixes only types that "
                   "have one and the same sub-style; add 'pair_coeff %d %d ...'",
                   i, j, i, j);
}

yoke_status md_pair_settle(md_simulation *simulation, const md_words *words) {
  md_force_field *field = md_field_of(simulation);
  const int types = simulation->model.types;
  if (!field) return YOKE_OK;
  YOKE_TRY(md_field_allocate(simulation));
  for (int i = 1; i <= types; i++) YOKE_TRY(settle_pair(field, words, i, i));
  for (int i = 1; i <= types; i++)
    for (int j = i + 1; j <= types; j++) YOKE_TRY(settle_pair(field, words, i, j));
  return YOKE_OK;
}
