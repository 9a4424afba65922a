// The FITPARAMETER block.
#include "msr/parser.h"

#include <math.h>
#include <string.h>

enum { NUMBER, NAME, VALUE, STEP, POSITIVE_ERROR, LOWER, UPPER, COLUMNS };

static yoke_status parse_optional(const musr_parser *parser, int column, double *value) {
  if (column >= parser->count || strcasecmp(parser->words[column], "none") == 0) return YOKE_OK;
  return musr_parse_real(parser, parser->words[column], value);
}

static yoke_status parse_bounds(const musr_parser *parser, musr_parameter *parameter) {
  double lower = -INFINITY, upper = INFINITY;
  YOKE_TRY(parse_optional(parser, LOWER, &lower));
  YOKE_TRY(parse_optional(parser, UPPER, &upper));
  if (lower == upper && parameter->step != 0)
    return musr_refuse(parser, "the bounds of %s are equal; to fix it, give it the step 0",
                       parameter->name);
  parameter->lower = fmin(lower, upper); // Minuit takes them in either order
  parameter->upper = fmax(lower, upper);
  return YOKE_OK;
}

static yoke_status parse_parameter(const musr_parser *parser, int index) {
  musr_parameter *parameters = parser->input->parameters, *parameter = &parameters[index];
  const char *const *words = parser->words;
  if (parser->count <= STEP || parser->count == UPPER || parser->count > COLUMNS)
    return musr_refuse(parser,
                       "a parameter has 4, 5 or 7 words, not %d; write 'number name value step "
                       "[pos_error [lower upper]]', with 'none' for what is absent",
                       parser->count);
  if (musr_number_after("", words[NUMBER]) != index + 1)
    return musr_refuse(parser, "expected parameter %d, found '%.40s'; number them 1, 2, 3...",
                       index + 1, words[NUMBER]);
  for (int other = 0; other < index; other++)
    if (strcmp(parameters[other].name, words[NAME]) == 0)
      return musr_refuse(parser, "line %d has a parameter %s too; rename one of them",
                         parameters[other].line, words[NAME]);
  *parameter = (musr_parameter){.line = parser->line, .name = words[NAME]};
  double earlier_error;
  YOKE_TRY(musr_parse_real(parser, words[VALUE], &parameter->value));
  YOKE_TRY(musr_parse_real(parser, words[STEP], &parameter->step));
  YOKE_TRY(parse_optional(parser, POSITIVE_ERROR, &earlier_error));
  return parse_bounds(parser, parameter);
}

yoke_status musr_parse_parameters(musr_parser *parser, const musr_block *block) {
  musr_input *input = parser->input;
  parser->line = block->head->number;
  if (block->count < 1 || block->count > MUSR_MAX_PARAMETERS)
    return musr_refuse(parser, "FITPARAMETER has %d lines; give it 1 to %d", block->count,
                       MUSR_MAX_PARAMETERS);
  input->parameters = musr_allocate(parser, block->count, sizeof *input->parameters);
  if (!input->parameters) return YOKE_FAILED;
  input->parameter_count = block->count;
  for (int i = 0; i < block->count; i++) {
    musr_split(parser, &block->lines[i], "");
    YOKE_TRY(parse_parameter(parser, i));
  }
  return YOKE_OK;
}
