// pair_style and pair_modify.
#include "script/syntax.h"
#include "styles/field.h"

#include <stdio.h>

static void free_field(md_force_field *field) {
  if (!field) return;
  MD_FOR_TERMS (term, field) {
    md_instance_destroy(term->instance);
    free(term->entries);
    free(term->acts);
  }
  free(field->is_none);
  free(field->command);
  free(field);
}

void md_pair_free(md_pair_table *table) {
  free_field(table->field);
  free(table->values);
  md_sources_clear(&table->sources);
  free(table->excluded_types);
  md_instance_destroy(table->helper);
}

yoke_status md_field_change(md_simulation *simulation, const md_words *words,
                            md_force_field **field) {
  simulation->script->pair.is_current = false;
  *field = md_field_of(simulation);
  return *field ? YOKE_OK : md_refuse(words, "pair_style must come first");
}

yoke_status md_field_allocate(md_simulation *simulation) {
  md_force_field *field = md_field_of(simulation);
  const size_t pairs = md_pair_index(simulation->model.types, simulation->model.types) + 1;
  MD_FOR_TERMS (term, field) {
    if (!term->entries)
      term->entries = yoke_stage_allocate(simulation->stage, pairs, sizeof *term->entries);
    if (!term->entries) return YOKE_FAILED;
  }
  if (!field->is_none) field->is_none = yoke_stage_allocate(simulation->stage, pairs, sizeof(bool));
  return field->is_none ? YOKE_OK : YOKE_FAILED;
}

int md_term_number(const md_force_field *field, const md_term *term) {
  int before = 0, all = 0;
  for (const md_term *other = field->terms; other < field->terms + field->count; other++) {
    all += other->instance->style == term->instance->style;
    if (other == term) before = all;
  }
  return all > 1 ? before : 0;
}

yoke_status md_field_take_term(md_force_field *field, md_words *words, md_term **term) {
  const char *names[MD_MAX_TERMS + 1] = {0};
  for (int k = 0; k < field->count; k++) names[k] = field->terms[k].instance->style->name;
  if (md_words_left(words)) md_syntax_drop_suffix(words->words[words->next]);
  int first = 0, count = 0;
  YOKE_TRY(md_words_choice(words, "sub-style", names, &first));
  md_term *namesakes[MD_MAX_TERMS] = {0};
  for (int k = 0; k < field->count; k++)
    if (names[k] == names[first]) namesakes[count++] = &field->terms[k];
  int64_t number = 1;
  if (count > 1) YOKE_TRY(md_words_integer(words, "the sub-style's number", 1, count, &number));
  *term = namesakes[number - 1];
  return YOKE_OK;
}

// Members that an older plugin lacks stay zero.
static bool copy_form(void *copy, size_t bytes, const void *form) {
  const size_t given = form ? *(const size_t *)form : 0;
  if (given == 0 || given > bytes) return false;
  memcpy(copy, form, given);
  return true;
}

static bool adopt_pair_form(md_term *term, const md_pair_form *form) {
  const md_pair_form *own = &term->pair;
  term->pair = (md_pair_form){0};
  if (!copy_form(&term->pair, sizeof term->pair, form)) return false;
  while (own->parameters && own->parameters[term->parameter_count].name) term->parameter_count++;
  term->coefficient_count = own->derive ? own->coefficient_count : term->parameter_count;
  const md_coulomb_form *coulomb = &term->coulomb;
  if (own->coulomb && !(copy_form(&term->coulomb, sizeof *coulomb, own->coulomb) && coulomb->name &&
                        (coulomb->source || coulomb->file)))
    return false;
  return (own->name ? own->source || own->file : own->coulomb != NULL) &&
         term->parameter_count <= MD_MAX_PAIR_PARAMETERS &&
         term->coefficient_count <= MD_MAX_PAIR_COEFFICIENTS;
}

static yoke_status refuse_form(const md_words *words, const md_style *style) {
  return md_refuse(words, "the plugin of '%s' gives it no form that this version of yoke can use",
                   style->name);
}

static yoke_status take_cutoffs(md_term *term, md_words *words) {
  const md_coulomb_form *coulomb = term->pair.coulomb;
  YOKE_TRY(md_words_real(words, "the cutoff", &term->cutoff));
  if (coulomb) term->coulomb_cutoff = term->cutoff;
  if (coulomb && !md_term_has_plain_part(term))
    term->cutoff = 0;
  else if (coulomb && md_words_left(words))
    YOKE_TRY(md_words_real(words, "the Coulomb cutoff", &term->coulomb_cutoff));
  if (coulomb && coulomb->is_long_range && term->coulomb_cutoff <= 0)
    return md_refuse(words, "the Coulomb cutoff must be positive");
  if (term->cutoff >= 0 && term->coulomb_cutoff >= 0) return YOKE_OK;
  return md_refuse(words, "the cutoff must not be negative");
}

static yoke_status create_term(md_simulation *simulation, md_force_field *field,
                               const md_style *style, md_words *words) {
  if (field->count == MD_MAX_TERMS)
    return md_refuse(words, "a hybrid may have %d sub-styles", MD_MAX_TERMS);
  md_term *term = &field->terms[field->count++];
  if (style->force ? !copy_form(&term->force, sizeof term->force, style->force) ||
                         !term->force.take || !term->force.add_forces || !term->force.add_shares
                   : !copy_form(&term->pair, sizeof term->pair, style->pair))
    return refuse_form(words, style);
  if (!style->force && !term->pair.has_own_cutoffs) YOKE_TRY(take_cutoffs(term, words));
  char id[32];
  snprintf(id, sizeof id, "pair_style_%d", field->count);
  YOKE_TRY(md_instance_create(simulation, style, id, "all", words, &term->instance));
  if (style->force) return YOKE_OK;
  const md_pair_form *form =
      term->pair.specialise ? term->pair.specialise(term->instance) : style->pair;
  if (!adopt_pair_form(term, form)) return refuse_form(words, style);
  if (term->pair.cutoffs) term->pair.cutoffs(term->instance, &term->cutoff, &term->coulomb_cutoff);
  if (term->pair.mixes_arithmetically) term->modifiers.mixing = MD_MIX_ARITHMETIC;
  return YOKE_OK;
}

static bool names_style(const md_simulation *simulation, const char *word) {
  char name[256];
  snprintf(name, sizeof name, "%s", word);
  md_syntax_drop_suffix(name);
  return md_style_named(simulation, MD_PAIR, name);
}

// A sub-style's words end where the next one's name comes.
static yoke_status take_term(md_simulation *simulation, md_force_field *field, md_words *words) {
  const md_style *style = NULL;
  if (md_words_left(words)) md_syntax_drop_suffix(words->words[words->next]);
  YOKE_TRY(md_take_style(simulation, words, MD_PAIR, &style));
  const int count = words->count;
  for (int k = count - 1; k >= words->next && field->combination != MD_PLAIN; k--)
    if (names_style(simulation, words->words[k])) words->count = k;
  const yoke_status status = create_term(simulation, field, style, words);
  words->count = count;
  if (field->combination == MD_PLAIN) field->name = style->name;
  return status;
}

static yoke_status take_field(md_simulation *simulation, md_force_field *field, md_words *words) {
  static const char *const hybrids[] = {"hybrid", "hybrid/overlay", NULL};
  const char *word = md_words_peek(words);
  field->command = md_join_words(words);
  if (!field->command) return YOKE_FAILED;
  if (word && !strncmp(word, hybrids[0], strlen(hybrids[0])) && !names_style(simulation, word)) {
    int index = 0;
    YOKE_TRY(md_words_choice(words, "pair style", hybrids, &index));
    field->combination = index ? MD_OVERLAY : MD_HYBRID;
    field->name = hybrids[index];
  }
  do YOKE_TRY(take_term(simulation, field, words));
  while (field->combination != MD_PLAIN && md_words_left(words));
  return YOKE_OK;
}

// As in LAMMPS, naming a simple style again keeps everything but the cutoffs.
static void inherit(md_force_field *field, md_force_field *old, int types) {
  md_term *term = field->terms, *before = old->terms;
  const md_style *style = term->instance->style;
  if (field->combination != MD_PLAIN || old->combination != MD_PLAIN) return;
  if (style != before->instance->style || md_term_is_many_body(term)) return;
  term->modifiers = before->modifiers;
  if (term->pair.has_own_cutoffs && !term->pair.cutoffs) return;
  if (term->pair.parameters != before->pair.parameters) return;
  term->entries = before->entries;
  before->entries = NULL;
  for (int k = 0; term->entries && k <= md_pair_index(types, types); k++) {
    term->entries[k].values.cutoff = term->cutoff;
    term->entries[k].values.coulomb_cutoff = term->coulomb_cutoff;
  }
}

static yoke_status pair_style_command(md_simulation *simulation, md_words *words) {
  md_pair_table *table = &simulation->script->pair;
  md_force_field *field = NULL;
  if (!md_words_accept(words, "none")) {
    field = yoke_stage_allocate(simulation->stage, 1, sizeof *field);
    const yoke_status status = field ? take_field(simulation, field, words) : YOKE_FAILED;
    if (status != YOKE_OK) free_field(field);
    YOKE_TRY(status);
    if (table->field) inherit(field, table->field, simulation->model.types);
  }
  free_field(table->field);
  table->field = field;
  table->is_current = false;
  return YOKE_OK;
}

static yoke_status take_modifier(md_words *words, md_modifiers *modifiers) {
  enum { MIX, SHIFT, TAIL, TABLE, TABINNER, TRIM, NOFDOTR };
  static const char *const keywords[] = {"mix",      "shift",      "tail",    "table",
                                         "tabinner", "neigh/trim", "nofdotr", NULL};
  int keyword = 0, rule = 0;
  YOKE_TRY(md_words_choice(words, "keyword", keywords, &keyword));
  switch (keyword) {
  case SHIFT: return md_words_flag(words, "shift", &modifiers->shift);
  case TAIL: return md_words_flag(words, "tail", &modifiers->with_tail);
  // These only tune LAMMPS, whose Coulomb tables approximate what yoke computes.
  case TABLE:
  case TABINNER: return md_words_real(words, keywords[keyword], &(double){0});
  case TRIM: return md_words_flag(words, keywords[keyword], &(bool){false});
  case NOFDOTR: return YOKE_OK;
  default: YOKE_TRY(md_words_choice(words, "mixing rule", MD_MIXING_NAMES, &rule));
  }
  modifiers->mixing = rule;
  return YOKE_OK;
}

static yoke_status pair_modify_command(md_simulation *simulation, md_words *words) {
  md_force_field *field = NULL;
  md_term *only = NULL;
  YOKE_TRY(md_field_change(simulation, words, &field));
  if (md_words_accept(words, "pair")) YOKE_TRY(md_field_take_term(field, words, &only));
  const int first = words->next;
  MD_FOR_TERMS (term, field) {
    if (only && term != only) continue;
    words->next = first;
    do YOKE_TRY(take_modifier(words, &term->modifiers));
    while (md_words_left(words));
  }
  return YOKE_OK;
}

const md_command md_pair_commands[] = {{"pair_coeff", md_command_pair_coeff},
                                       {"pair_modify", pair_modify_command},
                                       {"pair_style", pair_style_command},
                                       {0}};
