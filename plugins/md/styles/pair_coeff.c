// pair_coeff, and the same coefficients in data files.
#include "checkpoint/journal.h"
#include "script/syntax.h"
#include "styles/field.h"
#include "system/system.h"

// One pair_coeff.
typedef struct grant {
  md_force_field *field;
  int types;
  md_type_ranges ranges;
  md_term *term; // NULL for `none`
  md_pair_values values;
  bool *covers; // of a many-body force
} grant;

static yoke_status take_ranges(md_words *words, int types, bool two_types, md_type_ranges *ranges) {
  int64_t first[2], last[2];
  YOKE_TRY(md_words_range(words, "the first type", types, &first[0], &last[0]));
  first[1] = first[0], last[1] = last[0];
  if (two_types) YOKE_TRY(md_words_range(words, "the second type", types, &first[1], &last[1]));
  const bool swaps = first[0] == last[0] && first[1] == last[1] && first[0] > first[1];
  *ranges = (md_type_ranges){{(int)first[swaps], (int)first[!swaps]},
                             {(int)last[swaps], (int)last[!swaps]}};
  if (ranges->first[0] <= ranges->last[1]) return YOKE_OK;
  return md_refuse(words, "these ranges hold no pair with I <= J; swap them");
}

// One cutoff serves both parts, where the Coulomb part has its own for each pair.
static yoke_status take_cutoffs(const md_term *term, md_words *words, md_pair_values *values) {
  if (md_term_has_plain_part(term) && md_words_left(words)) {
    YOKE_TRY(md_words_real(words, "the cutoff", &values->cutoff));
    if (term->coulomb.has_pair_cutoffs) values->coulomb_cutoff = values->cutoff;
  }
  if (!term->coulomb.has_pair_cutoffs || !md_words_left(words)) return YOKE_OK;
  return md_words_real(words, "the Coulomb cutoff", &values->coulomb_cutoff);
}

static yoke_status take_parameters(const md_term *term, md_words *words, md_pair_values *values) {
  if (term->pair.take) return term->pair.take(term->instance, words, values);
  for (int k = 0; k < term->parameter_count; k++)
    YOKE_TRY(md_words_real(words, term->pair.parameters[k].name, &values->parameters[k]));
  return take_cutoffs(term, words, values);
}

static yoke_status take_many_body(grant *g, md_words *words) {
  const md_term *term = g->term;
  const md_type_ranges all = {{1, 1}, {g->types, g->types}};
  if (term->force.takes_all_types) {
    if (memcmp(&g->ranges, &all, sizeof all) != 0)
      return md_refuse(words, "%s takes only 'pair_coeff * *'", term->instance->style->name);
    for (int k = 0; k <= md_pair_index(g->types, g->types); k++) term->entries[k].given = false;
  }
  g->covers = yoke_stage_allocate(words->stage, (size_t)g->types * g->types, sizeof *g->covers);
  return g->covers ? term->force.take(term->instance, words, &g->ranges, g->covers) : YOKE_FAILED;
}

static yoke_status take_values(grant *g, md_words *words) {
  words->services = g->term->instance->services;
  if (md_term_is_many_body(g->term)) return take_many_body(g, words);
  g->values.cutoff = g->term->cutoff;
  g->values.coulomb_cutoff = g->term->coulomb_cutoff;
  YOKE_TRY(take_parameters(g->term, words, &g->values));
  if (g->values.cutoff >= 0 && g->values.coulomb_cutoff >= 0) return YOKE_OK;
  return md_refuse(words, "the cutoff must not be negative");
}

static void give(const grant *g, int pair) {
  if (!g->term || g->field->combination != MD_OVERLAY)
    MD_FOR_TERMS (other, g->field) other->entries[pair].given = false;
  g->field->is_none[pair] = !g->term;
  if (g->term) g->term->entries[pair] = (md_term_entry){.values = g->values, .given = true};
}

static yoke_status take_grant(grant *g, md_words *words) {
  if (g->field->combination == MD_PLAIN)
    g->term = g->field->terms;
  else if (!md_words_accept(words, "none"))
    YOKE_TRY(md_field_take_term(g->field, words, &g->term));
  if (g->term) YOKE_TRY(take_values(g, words));
  for (int i = g->ranges.first[0]; i <= g->ranges.last[0]; i++)
    for (int j = g->ranges.first[1]; j <= g->ranges.last[1]; j++)
      if (i <= j && (!g->covers || g->covers[(i - 1) * g->types + j - 1]))
        give(g, md_pair_index(i, j));
  return YOKE_OK;
}

static yoke_status take_coefficients(md_simulation *simulation, md_words *words, bool two_types) {
  grant g = {.types = simulation->model.types};
  YOKE_TRY(md_system_require_box(simulation, words));
  YOKE_TRY(md_field_change(simulation, words, &g.field));
  YOKE_TRY(md_field_allocate(simulation));
  YOKE_TRY(take_ranges(words, g.types, two_types, &g.ranges));
  const yoke_status status = take_grant(&g, words);
  free(g.covers);
  return status;
}

yoke_status md_command_pair_coeff(md_simulation *simulation, md_words *words) {
  return take_coefficients(simulation, words, true);
}

static yoke_status apply_line(md_simulation *simulation, md_words *words, char *text, bool ij) {
  char section[] = "'Pair Coeffs'", section_ij[] = "'PairIJ Coeffs'";
  YOKE_TRY(md_syntax_split(words, ij ? section_ij : section)); // names the line in messages
  YOKE_TRY(md_syntax_split(words, text));
  YOKE_TRY(take_coefficients(simulation, words, ij));
  if (!md_words_left(words))
    return md_journal_note_coefficients(simulation, words, "pair_coeff", !ij);
  return md_refuse(words, "'%s' is one value too many for %s", md_words_peek(words),
                   md_pair_style_name(simulation));
}

yoke_status md_pair_read_line(md_simulation *simulation, const char *file, int line, char *text,
                              bool ij) {
  md_words words = {.stage = simulation->stage, .file = file, .line = line, .next = 1};
  const yoke_status status = apply_line(simulation, &words, text, ij);
  free(words.words);
  return status;
}
