// Writes what the pair commands have said, for data files and restart files.
#include "output/number_format.h"
#include "styles/field.h"

#include <ctype.h>

_Static_assert(MD_PAIR_LINE_BYTES > 25 * (MD_MAX_PAIR_PARAMETERS + 4), "a line must fit");

char *md_join_words(const md_words *words) {
  size_t bytes = 1;
  for (int k = 0; k < words->count; k++) bytes += strlen(words->words[k]) + 3;
  char *line = yoke_stage_allocate(words->stage, bytes, 1), *end = line;
  for (int k = 0; line && k < words->count; k++) {
    const char *word = words->words[k];
    const bool is_plain = *word && !strpbrk(word, " \t\n#$&'\"");
    const char *quote = is_plain ? "" : strchr(word, '"') ? "'" : "\"";
    end += sprintf(end, "%s%s%s%s", k ? " " : "", quote, word, quote);
  }
  for (char *at = line; at != end; at++)
    if (isspace((unsigned char)*at)) *at = ' ';
  return line;
}

const char *md_pair_style_name(const md_simulation *simulation) {
  return md_field_of(simulation) ? md_field_of(simulation)->name : NULL;
}

static bool is_writable(const md_term *term) {
  return !md_term_is_many_body(term) && !term->pair.stays_out_of_data_files;
}

bool md_pair_fits_data_files(const md_simulation *simulation) {
  const md_force_field *field = md_field_of(simulation);
  return field && field->combination == MD_PLAIN && is_writable(field->terms);
}

static void print_values(char *text, const md_term *term, int pair, bool with_cutoff) {
  const md_pair_values *values = &term->entries[pair].values;
  *text = '\0';
  for (int k = 0; k < term->parameter_count; k++)
    text += sprintf(text, " %s", md_exactly(values->parameters[k]).text);
  if (!with_cutoff || term->pair.has_own_cutoffs) return;
  if (md_term_has_plain_part(term)) text += sprintf(text, " %s", md_exactly(values->cutoff).text);
  if (term->coulomb.has_pair_cutoffs) sprintf(text, " %s", md_exactly(values->coulomb_cutoff).text);
}

void md_pair_write_line(const md_simulation *simulation, int i, int j, bool ij,
                        char text[MD_PAIR_LINE_BYTES]) {
  text += ij ? sprintf(text, "%d %d", i, j) : sprintf(text, "%d", i);
  print_values(text, md_field_of(simulation)->terms, md_pair_index(i, j), ij);
}

static void write_sub_style(FILE *stream, const md_force_field *field, const md_term *term,
                            const char *keyword) {
  if (field->combination == MD_PLAIN) return;
  fprintf(stream, "%s %s", keyword, term->instance->style->name);
  if (md_term_number(field, term)) fprintf(stream, " %d", md_term_number(field, term));
}

static void write_coefficients(FILE *stream, md_force_field *field, int i, int j) {
  const int pair = md_pair_index(i, j);
  if (field->is_none && field->is_none[pair]) fprintf(stream, "pair_coeff %d %d none\n", i, j);
  MD_FOR_TERMS (term, field) {
    if (!term->entries || !term->entries[pair].given) continue;
    char values[MD_PAIR_LINE_BYTES];
    print_values(values, term, pair, true);
    fprintf(stream, "pair_coeff %d %d", i, j);
    write_sub_style(stream, field, term, "");
    fprintf(stream, "%s\n", values);
  }
}

// A hybrid gets all its coefficients or none, since a part might pass for the whole.
void md_pair_write_commands(const md_simulation *simulation, FILE *stream) {
  md_force_field *field = md_field_of(simulation);
  if (!field || (field->combination == MD_PLAIN && md_term_is_many_body(field->terms))) return;
  fprintf(stream, "%s\n", field->command);
  bool has_all = true;
  MD_FOR_TERMS (term, field) {
    const md_modifiers *modifiers = &term->modifiers;
    fputs("pair_modify", stream);
    write_sub_style(stream, field, term, " pair");
    fprintf(stream, " mix %s shift %s tail %s\n", MD_MIXING_NAMES[modifiers->mixing],
            modifiers->shift ? "yes" : "no", modifiers->with_tail ? "yes" : "no");
    has_all &= is_writable(term);
  }
  for (int i = 1; has_all && i <= simulation->model.types; i++)
    for (int j = i; j <= simulation->model.types; j++) write_coefficients(stream, field, i, j);
}
