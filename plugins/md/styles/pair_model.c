// From what the pair commands said to what a run needs: the kernel's table, the many-body forces'
// pairs, and the tail.
#include "styles/field.h"

#include <float.h>
#include <math.h>

static int64_t whole_vectors(int64_t count) { return (count + 3) / 4 * 4; }

typedef const double *table_maker(const md_instance *self, int64_t *count);

// Gives a part's table its place behind the others, and copies it unless `values` is NULL.
static void place_table(const md_term *term, table_maker *make, md_part_place *place,
                        double *values, int64_t *end) {
  int64_t count = 0;
  const double *table = make ? make(term->instance, &count) : NULL;
  place->table_at = count ? *end : 0;
  if (count && values) memcpy(values + *end, table, count * sizeof *table);
  *end += whole_vectors(count);
}

// Returns the count of all values.
static int64_t place_tables(md_force_field *field, const md_model *model, double *values) {
  int64_t end = (int64_t)model->types * model->types * model->pair.width;
  MD_FOR_TERMS (term, field) {
    place_table(term, term->pair.table, &term->place, values, &end);
    place_table(term, term->coulomb.table, &term->coulomb_place, values, &end);
  }
  return end;
}

static void place_columns(md_force_field *field, md_pair *pair) {
  MD_FOR_TERMS (term, field) {
    if (md_term_is_many_body(term)) continue;
    term->place.column = pair->width;
    if (md_term_has_plain_part(term)) pair->width += 1 + term->coefficient_count;
    pair->style_count++;
  }
  if (pair->has_charge_column) pair->charge_column = pair->width++;
  MD_FOR_TERMS (term, field)
    if (md_term_has_coulomb_part(term)) term->coulomb_place.column = pair->width++;
  pair->width = (int)whole_vectors(pair->width);
}

static bool acts_between(const md_model *model, const md_term *term, int i, int j) {
  const bool *excluded = model->exclusions.types;
  return term->entries[md_pair_index(i, j)].applies &&
         !(excluded && excluded[(i - 1) * model->types + j - 1]);
}

// `entry` is the term's part of a row of the kernel's table.
static yoke_status fill_entry(md_model *model, const md_words *words, const md_term *term, int i,
                              int j, double *entry) {
  const md_pair_values *values = &term->entries[md_pair_index(i, j)].values;
  if (!acts_between(model, term, i, j) || values->cutoff == 0) return YOKE_OK;
  model->pair.cutoff = fmax(model->pair.cutoff, values->cutoff);
  entry[0] = values->cutoff * values->cutoff;
  if (term->pair.derive)
    term->pair.derive(term->instance, values, entry + 1);
  else
    memcpy(entry + 1, values->parameters, term->coefficient_count * sizeof *entry);
  // An infinite one may belong to a branch that is never taken.
  for (int c = 1; c <= term->coefficient_count; c++) {
    const bool overflows =
        !model->double_precision && isfinite(entry[c]) && fabs(entry[c]) > FLT_MAX;
    if (overflows || isnan(entry[c]))
      return md_refuse(words,
                       "the pair coefficients of types %d and %d are not finite%s; check the signs "
                       "and sizes in their pair_coeff",
                       i, j, overflows ? " in mixed precision" : "");
  }
  return YOKE_OK;
}

static void fill_coulomb_cutoff(md_model *model, const md_term *term, int i, int j, double *entry) {
  if (!md_term_has_coulomb_part(term) || !acts_between(model, term, i, j)) return;
  const double cutoff = term->entries[md_pair_index(i, j)].values.coulomb_cutoff;
  model->pair.cutoff = fmax(model->pair.cutoff, cutoff);
  *entry = cutoff * cutoff;
}

static yoke_status fill_term(md_model *model, const md_words *words, const md_term *term,
                             double *row) {
  for (int i = 1; i <= model->types; i++)
    for (int j = 1; j <= model->types; j++, row += model->pair.width) {
      YOKE_TRY(fill_entry(model, words, term, i, j, row + term->place.column));
      fill_coulomb_cutoff(model, term, i, j, row + term->coulomb_place.column);
    }
  return YOKE_OK;
}

static void fill_charge_column(const md_model *model, const double *charges, double *row) {
  const md_pair *pair = &model->pair;
  for (int i = 0; i < model->types; i++)
    for (int j = 0; j < model->types; j++, row += pair->width)
      row[pair->charge_column] = pair->coulomb_constant * (charges[i] * charges[j]);
}

static yoke_status make_kernel_table(md_simulation *simulation, const md_words *words) {
  md_pair_table *table = &simulation->script->pair;
  md_model *model = &simulation->model;
  md_pair *pair = &model->pair;
  double charges[MD_MAX_TYPES];
  YOKE_TRY(md_prepare_charges(simulation, words, charges, &pair->has_charge_column));
  place_columns(table->field, pair);
  if (!pair->style_count) return YOKE_OK;
  pair->value_count = place_tables(table->field, model, NULL);
  free(table->values);
  table->values = yoke_stage_allocate(simulation->stage, pair->value_count, sizeof(double));
  if (!table->values) return YOKE_FAILED;
  place_tables(table->field, model, table->values);
  if (pair->has_charge_column) fill_charge_column(model, charges, table->values);
  MD_FOR_TERMS (term, table->field)
    if (!md_term_is_many_body(term)) YOKE_TRY(fill_term(model, words, term, table->values));
  YOKE_TRY(md_write_pair_source(simulation));
  pair->values = table->values;
  pair->sources = table->sources.files;
  return YOKE_OK;
}

static yoke_status assign_pairs(const md_model *model, md_term *term) {
  const int types = model->types;
  if (!term->acts)
    term->acts =
        yoke_stage_allocate(term->instance->stage, (size_t)types * types, sizeof *term->acts);
  if (!term->acts) return YOKE_FAILED;
  for (int k = 0; k < types * types; k++)
    term->acts[k] = acts_between(model, term, k / types + 1, k % types + 1);
  return term->force.assign(term->instance, term->acts);
}

static yoke_status prepare_term(md_model *model, const md_words *words, md_term *term) {
  const char *name = term->instance->style->name;
  if (term->modifiers.shift && term->modifiers.with_tail)
    return md_refuse(words, "pair_modify has both shift and tail on; turn one off");
  bool is_used = false;
  for (int k = 0; k <= md_pair_index(model->types, model->types); k++)
    is_used |= term->entries[k].given;
  if (!is_used)
    return md_refuse(words, "no pair of types has the sub-style %s; take it out of pair_style",
                     name);
  if (term->force.assign) YOKE_TRY(assign_pairs(model, term));
  YOKE_TRY(md_instance_prepare(term->instance));
  model->pair.cutoff = fmax(model->pair.cutoff, term->instance->reach);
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
static yoke_status add_tail(md_simulation *simulation, const md_term *term, md_tail *tail) {
  int64_t counts[MD_MAX_TYPES] = {0};
  YOKE_TRY(count_types(simulation, counts));
  for (int i = 1; i <= simulation->model.types; i++)
    for (int j = 1; j <= simulation->model.types; j++) {
      const md_term_entry *entry = &term->entries[md_pair_index(i, j)];
      if (!entry->applies || entry->values.cutoff == 0) continue;
      const md_tail share = term->pair.tail(term->instance, &entry->values);
      const double pairs = (double)counts[i - 1] * (double)counts[j - 1];
      tail->energy += pairs * share.energy;
      tail->virial += pairs * share.virial;
    }
  return YOKE_OK;
}

static yoke_status sum_tails(md_simulation *simulation, const md_words *words) {
  md_pair_table *table = &simulation->script->pair;
  const md_box *box = &simulation->model.box;
  bool has_tail = false;
  MD_FOR_TERMS (term, table->field) {
    if (!term->modifiers.with_tail) continue;
    if (box->planar) return md_refuse(words, "pair_modify tail needs three dimensions");
    const char *name = term->instance->style->name;
    if (term->pair.refuses_tail)
      return md_refuse(words, "pair style %s has no tail corrections; turn pair_modify tail off",
                       name);
    has_tail = true;
    if (!md_term_is_many_body(term) && !md_term_has_plain_part(term)) continue;
    if (!term->pair.tail)
      md_warn(simulation, "pair style %s has no tail corrections", name);
    else if (!simulation->rehearsal)
      YOKE_TRY(add_tail(simulation, term, &table->tail));
  }
  if (has_tail &&
      !(md_box_is_periodic(box, 0) && md_box_is_periodic(box, 1) && md_box_is_periodic(box, 2)))
    md_warn(simulation, "tail corrections assume a uniform fluid, but the box is not periodic");
  return YOKE_OK;
}

static yoke_status prepare_field(md_simulation *simulation, const md_words *words) {
  YOKE_TRY(md_pair_settle(simulation, words));
  MD_FOR_TERMS (term, md_field_of(simulation))
    YOKE_TRY(prepare_term(&simulation->model, words, term));
  YOKE_TRY(make_kernel_table(simulation, words));
  return sum_tails(simulation, words);
}

yoke_status md_pair_prepare(md_simulation *simulation, const md_words *words) {
  md_pair_table *table = &simulation->script->pair;
  simulation->model.pair = (md_pair){0};
  table->tail = (md_tail){0};
  const yoke_status status = table->field ? prepare_field(simulation, words) : YOKE_OK;
  table->is_current = status == YOKE_OK;
  return status;
}
