// The FUNCTIONS block. Words are checked here, and their order by the core's parser of formulas.
#include "msr/functions.h"

#include "msr/calls.h"
#include "msr/parser.h"

#include <math.h>
#include <yoke/spelling.h>

// The formula for a power repeats its arguments, so it grows quickly with their depth.
enum { MAX_POWER_DEPTH = 4 };

static const struct {
  const char *name;
  musr_token token;
} ATOMS[] = {{"pi", {MUSR_TOKEN_NUMBER, 0, M_PI}},
             {"gamma_mu", {MUSR_TOKEN_NUMBER, 0, 0.01355388094}}, // in MHz/G
             {"b", {MUSR_TOKEN_FIELD, 0, 0}},
             {"en", {MUSR_TOKEN_ENERGY, 0, 0}}};

static yoke_status find_fixed_name(const musr_parser *parser, const char *name, musr_token *token) {
  const char *nearest = yoke_spelling_nearer(name, "parK", "mapK");
  for (int i = 0; i < YOKE_COUNT(ATOMS); i++) {
    *token = ATOMS[i].token;
    if (strcmp(name, ATOMS[i].name) == 0) return YOKE_OK;
    nearest = yoke_spelling_nearer(name, nearest, ATOMS[i].name);
  }
  for (int i = 0; i < YOKE_COUNT(MUSR_CALLS); i++) {
    *token = (musr_token){MUSR_TOKEN_CALL, i, 0};
    if (strcmp(name, MUSR_CALLS[i].name) == 0) return YOKE_OK;
    nearest = yoke_spelling_nearer(name, nearest, MUSR_CALLS[i].name);
  }
  for (int i = 0; i < parser->input->parameter_count; i++)
    if (strcasecmp(name, parser->input->parameters[i].name) == 0)
      return musr_refuse(parser, "FUNCTIONS knows parameters by number; write par%d for '%s'",
                         i + 1, name);
  return musr_refuse(parser, "unknown name '%s' in FUNCTIONS; the nearest known is '%s'", name,
                     nearest);
}

static yoke_status find_name(const musr_parser *parser, const char *name, musr_token *token) {
  const int parameter = musr_number_after("par", name), map = musr_number_after("map", name),
            temperature = musr_number_after("t", name);
  if (musr_number_after("fun", name) >= 0)
    return musr_refuse(parser, "a function cannot refer to another; write %s out", name);
  if (strcmp(name, "t") == 0)
    return musr_refuse(parser, "FUNCTIONS cannot depend on the time; use THEORY for that");
  if (parameter >= 0) {
    *token = (musr_token){MUSR_TOKEN_PARAMETER, parameter - 1, 0};
    return musr_check_parameter(parser, parameter);
  }
  if (map < 1 && temperature < 0) return find_fixed_name(parser, name, token);
  *token = map >= 1 ? (musr_token){MUSR_TOKEN_MAP, map - 1, 0}
                    : (musr_token){MUSR_TOKEN_TEMPERATURE, temperature, 0};
  return YOKE_OK;
}

static yoke_status take_token(const musr_parser *parser, const char **text, musr_token *token) {
  const char *start = *text;
  if (islower((unsigned char)*start)) {
    *text += strspn(start, "abcdefghijklmnopqrstuvwxyz0123456789_");
    char name[YOKE_SPELLING_LIMIT];
    snprintf(name, sizeof name, "%.*s", (int)(*text - start), start);
    YOKE_TRY(find_name(parser, name, token));
    if (token->kind != MUSR_TOKEN_CALL || (*text)[strspn(*text, MUSR_BLANKS)] == '(')
      return YOKE_OK;
    return musr_refuse(parser, "'%s' is a function and needs parentheses", name);
  }
  if (*start == '^' || strncmp(start, "**", 2) == 0)
    return musr_refuse(parser, "FUNCTIONS has no operator for powers; write pow(x, y)");
  if (strchr("+-*/(),", *start)) {
    *token = (musr_token){MUSR_TOKEN_SIGN, *(*text)++, 0};
    return YOKE_OK;
  }
  char *end;
  *token = (musr_token){MUSR_TOKEN_NUMBER, 0, strtod(start, &end)};
  *text = end;
  if (end > start) return YOKE_OK;
  return musr_refuse(parser, "cannot read on from '%.20s'; the operators are + - * /", start);
}

static yoke_status check_syntax(const musr_parser *parser, const char *text) {
  static const yoke_name names[] = {{.text = "par*"},
                                    {.text = "map*"},
                                    {.text = "t*"},
                                    {.text = "gamma_mu"},
                                    {.text = "b"},
                                    {.text = "en"},
                                    {0}};
  yoke_formula *formula;
  const yoke_status status = yoke_formula_parse(
      parser->stage, YOKE_SPEC(yoke_formula_spec, .text = text, .names = names), &formula);
  if (status == YOKE_BAD_INPUT) return musr_refuse(parser, "%s", yoke_stage_error(parser->stage));
  if (status == YOKE_OK) yoke_formula_destroy(formula);
  return status;
}

static yoke_status check_powers(const musr_parser *parser, const musr_function *function) {
  int opened_at[MAX_POWER_DEPTH], powers = 0, depth = 0;
  for (int i = 0; i < function->token_count; i++) {
    const musr_token *token = &function->tokens[i];
    depth += musr_is_sign(token, '(') - musr_is_sign(token, ')');
    if (powers > 0 && depth == opened_at[powers - 1] && musr_is_sign(token, ')')) powers--;
    if (token->kind != MUSR_TOKEN_CALL || token->index != MUSR_CALL_POW) continue;
    if (powers == MAX_POWER_DEPTH)
      return musr_refuse(parser, "pow nests more than %d deep; simplify it", MAX_POWER_DEPTH);
    opened_at[powers++] = depth;
  }
  return YOKE_OK;
}

static yoke_status parse_expression(const musr_parser *parser, char *text,
                                    musr_function *function) {
  for (char *at = text; *at; at++) *at = (char)tolower((unsigned char)*at);
  function->tokens = musr_allocate(parser, strlen(text), sizeof *function->tokens);
  if (!function->tokens) return YOKE_FAILED;
  for (const char *at = text; *at; at += strspn(at, MUSR_BLANKS))
    YOKE_TRY(take_token(parser, &at, &function->tokens[function->token_count++]));
  YOKE_TRY(check_syntax(parser, text));
  return check_powers(parser, function);
}

static yoke_status parse_function(musr_parser *parser, const musr_line *line, int index) {
  musr_function *functions = parser->input->functions;
  line->text[strcspn(line->text, "#")] = '\0';
  char *equals = strchr(line->text, '=');
  musr_split(parser, line, "=");
  const int number = musr_number_after("fun", parser->words[0]);
  if (!equals || parser->count != 1 || number < 0)
    return musr_refuse(parser, "expected 'funK = expression', with a whole number K");
  for (int other = 0; other < index; other++)
    if (functions[other].number == number)
      return musr_refuse(parser, "line %d defines fun%d too; renumber one of them",
                         functions[other].line, number);
  functions[index] = (musr_function){.line = line->number, .number = number};
  return parse_expression(parser, equals + 1 + strspn(equals + 1, MUSR_BLANKS), &functions[index]);
}

yoke_status musr_parse_functions(musr_parser *parser, const musr_block *block) {
  musr_input *input = parser->input;
  if (block->count > MUSR_MAX_FUNCTIONS) {
    parser->line = block->head->number;
    return musr_refuse(parser, "FUNCTIONS has more than %d lines; maps let runs share a function",
                       MUSR_MAX_FUNCTIONS);
  }
  input->functions = musr_allocate(parser, block->count, sizeof *input->functions);
  if (!input->functions) return YOKE_FAILED;
  input->function_count = block->count;
  for (int i = 0; i < block->count; i++) YOKE_TRY(parse_function(parser, &block->lines[i], i));
  return YOKE_OK;
}
