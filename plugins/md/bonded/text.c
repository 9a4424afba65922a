// Coefficients in data files and restart files.
#include "bonded/state.h"
#include "checkpoint/journal.h"
#include "output/number_format.h"
#include "script/syntax.h"

#include <ctype.h>

_Static_assert(MD_BONDED_LINE_BYTES > 25 * (MD_MAX_BONDED_PARAMETERS + 1), "a line must fit");

const char *md_bonded_style_name(const md_simulation *simulation, int kind) {
  const md_term_style *style = simulation->bonded->styles[kind];
  return style ? style->name : NULL;
}

static yoke_status apply_line(md_simulation *simulation, int kind, md_words *words, char *text) {
  char section[32]; // names the line in messages
  snprintf(section, sizeof section, "'%s Coeffs'", md_term_name(kind));
  section[1] = (char)toupper(section[1]);
  YOKE_TRY(md_syntax_split(words, section));
  YOKE_TRY(md_syntax_split(words, text));
  YOKE_TRY(md_take_bonded_coefficients(simulation, kind, words));
  char command[32];
  snprintf(command, sizeof command, "%s_coeff", md_term_name(kind));
  if (!md_words_left(words)) return md_journal_note_coefficients(simulation, words, command, false);
  return md_refuse(words, "'%s' is one value too many for %s", md_words_peek(words),
                   md_bonded_style_name(simulation, kind));
}

yoke_status md_bonded_read_line(md_simulation *simulation, int kind, const char *file, int line,
                                char *text) {
  md_words words = {.stage = simulation->stage, .file = file, .line = line, .next = 1};
  const yoke_status status = apply_line(simulation, kind, &words, text);
  free(words.words);
  return status;
}

bool md_bonded_fits_data_files(const md_simulation *simulation, int kind) {
  const md_term_style *style = simulation->bonded->styles[kind];
  const int types = simulation->model.topology.terms[kind].types;
  bool fits = style && !style->is_hybrid && types;
  for (int type = 1; fits && type <= types; type++) fits = md_grant_of(style, type);
  return fits;
}

static void print_parameters(char *text, const md_grant *grant) {
  *text = '\0';
  for (int k = 0; grant->part && k < grant->part->parameter_count; k++)
    text += sprintf(text, " %s", md_exactly(grant->parameters[k]).text);
}

void md_bonded_write_line(const md_simulation *simulation, int kind, int type,
                          char text[MD_BONDED_LINE_BYTES]) {
  text += sprintf(text, "%d", type);
  print_parameters(text, md_grant_of(simulation->bonded->styles[kind], type));
}

static void write_style(const md_term_style *style, FILE *stream) {
  fprintf(stream, "%s\n", style->command);
  for (int type = 1; type <= style->grant_count; type++) {
    const md_grant *grant = md_grant_of(style, type);
    if (!grant) continue;
    fprintf(stream, "%s_coeff %d", md_term_name(style->kind), type);
    if (style->is_hybrid)
      fprintf(stream, " %s", grant->part ? grant->part->instance->style->name : "none");
    char parameters[MD_BONDED_LINE_BYTES];
    print_parameters(parameters, grant);
    fprintf(stream, "%s\n", parameters);
  }
}

void md_bonded_write_commands(const md_simulation *simulation, FILE *stream) {
  for (int kind = 0; kind < MD_TERM_KINDS; kind++)
    if (simulation->bonded->styles[kind]) write_style(simulation->bonded->styles[kind], stream);
}
