// The THEORY block.
#include "msr/parser.h"

#include <limits.h>
#include <string.h>

static yoke_status parse_term(const musr_parser *parser, int summand, musr_term *term) {
  *term = (musr_term){.line = parser->line, .summand = summand};
  term->argument_count = parser->count - 1;
  char origin[PATH_MAX];
  snprintf(origin, sizeof origin, "%s:%d", parser->input->path, parser->line);
  YOKE_TRY(musr_theory_look_up(parser->stage, origin, parser->words[0], term->argument_count,
                               &term->theory));
  term->arguments = musr_allocate(parser, term->argument_count, sizeof *term->arguments);
  if (!term->arguments) return YOKE_FAILED;
  for (int i = 0; i < term->argument_count; i++)
    YOKE_TRY(musr_parse_reference(parser, parser->words[i + 1],
                                  1U << MUSR_MAP | 1U << MUSR_FUNCTION, &term->arguments[i]));
  return YOKE_OK;
}

yoke_status musr_parse_terms(musr_parser *parser, const musr_block *block) {
  musr_input *input = parser->input;
  parser->line = block->head->number;
  if (block->count > MUSR_MAX_TERMS)
    return musr_refuse(parser, "THEORY has more than %d lines; shorten it", MUSR_MAX_TERMS);
  input->terms = musr_allocate(parser, block->count, sizeof *input->terms);
  if (!input->terms) return YOKE_FAILED;
  int summand = 0, factors = 0;
  for (int i = 0; i < block->count; i++) {
    musr_split(parser, &block->lines[i], "(#");
    if (parser->count == 0) continue;
    if (*parser->words[0] != '+') {
      YOKE_TRY(parse_term(parser, summand, &input->terms[input->term_count++]));
      factors++;
      continue;
    }
    if (parser->count > 1 || parser->words[0][1])
      return musr_refuse(parser, "put the '+' on a line of its own");
    if (factors == 0) break;
    summand++;
    factors = 0;
  }
  if (factors > 0) return YOKE_OK;
  return musr_refuse(parser, "THEORY needs a function here, and on both sides of each '+'");
}
