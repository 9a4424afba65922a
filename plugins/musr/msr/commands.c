// The COMMANDS block.
#include "msr/parser.h"

#include <yoke/spelling.h>

// Besides the kinds of musr_command, which run in order.
enum { LIKELIHOOD = MUSR_DIAGNOSTIC + 1, CHI_SQUARE, SCALE, STRATEGY, IDLE };

typedef struct known_command {
  const char *name;
  int kind;
} known_command;

static const known_command COMMANDS[] = {{"MINIMIZE", MUSR_MINIMIZE},
                                         {"MIGRAD", MUSR_MINIMIZE},
                                         {"SIMPLEX", MUSR_MINIMIZE},
                                         {"HESSE", MUSR_HESSE},
                                         {"MINOS", MUSR_MINOS},
                                         {"FIX", MUSR_FIX},
                                         {"RELEASE", MUSR_RELEASE},
                                         {"RESTORE", MUSR_RESTORE},
                                         {"FIT_RANGE", MUSR_FIT_RANGE},
                                         {"SAVE", MUSR_SAVE},
                                         {"SCAN", MUSR_DIAGNOSTIC},
                                         {"CONTOURS", MUSR_DIAGNOSTIC},
                                         {"MNPLOT", MUSR_DIAGNOSTIC},
                                         {"SECTOR", MUSR_DIAGNOSTIC},
                                         {"MAX_LIKELIHOOD", LIKELIHOOD},
                                         {"CHI_SQUARE", CHI_SQUARE},
                                         {"SCALE_N0_BKG", SCALE},
                                         {"STRATEGY", STRATEGY},
                                         {"PRINT_LEVEL", IDLE},
                                         {"CUDA", IDLE},
                                         {"OpenCL-CPU", IDLE},
                                         {"OpenCL-GPU", IDLE},
                                         {"SET", IDLE},
                                         {"END", IDLE},
                                         {"INTERACTIVE", IDLE},
                                         {"EIGEN", IDLE},
                                         {"MACHINE_PRECISION", IDLE},
                                         {"USER_COVARIANCE", IDLE},
                                         {"USER_PARAM_STATE", IDLE}};

static yoke_status find_command(const musr_parser *parser, const known_command **command) {
  const char *word = parser->words[0], *nearest = NULL;
  for (*command = COMMANDS; *command < COMMANDS + YOKE_COUNT(COMMANDS); ++*command) {
    if (strcasecmp(word, (*command)->name) == 0) return YOKE_OK;
    nearest = yoke_spelling_nearer(word, nearest, (*command)->name);
  }
  return musr_refuse(parser, "unknown command '%.40s'; the nearest known is '%s'", word,
                     musr_nearer_keyword(word, nearest));
}

static bool has_only(const musr_parser *parser, const char *value) {
  return parser->count == 2 && strcasecmp(parser->words[1], value) == 0;
}

static yoke_status parse_scale(const musr_parser *parser) {
  parser->input->per_nanosecond = has_only(parser, "TRUE");
  if (has_only(parser, "TRUE") || has_only(parser, "FALSE")) return YOKE_OK;
  return musr_refuse(parser, "write SCALE_N0_BKG TRUE or SCALE_N0_BKG FALSE");
}

// yoke's minimiser has exact derivatives, and so no strategies.
static yoke_status check_strategy(const musr_parser *parser) {
  static const char *const levels[] = {"0", "1", "2", "LOW", "DEFAULT", "HIGH"};
  for (int i = 0; i < YOKE_COUNT(levels); i++)
    if (has_only(parser, levels[i])) return YOKE_OK;
  return musr_refuse(parser, "STRATEGY takes one of 0, 1, 2, LOW, DEFAULT and HIGH");
}

static yoke_status find_parameter(const musr_parser *parser, const char *word, int *index) {
  const int number = musr_number_after("", word);
  *index = number - 1;
  if (number >= 0) return musr_check_parameter(parser, number);
  for (*index = 0; *index < parser->input->parameter_count; ++*index)
    if (strcmp(word, parser->input->parameters[*index].name) == 0) return YOKE_OK;
  const char *nearest = NULL;
  for (int i = 0; i < parser->input->parameter_count; i++)
    nearest = yoke_spelling_nearer(word, nearest, parser->input->parameters[i].name);
  return musr_refuse(parser, "there is no parameter '%.40s'; the nearest is '%s'", word, nearest);
}

static yoke_status parse_list(const musr_parser *parser, musr_command *command) {
  YOKE_TRY(musr_expect_values(parser, 1, MUSR_MAX_PARAMETERS, "parameter..."));
  command->count = parser->count - 1;
  command->parameters = musr_allocate(parser, command->count, sizeof *command->parameters);
  if (!command->parameters) return YOKE_FAILED;
  for (int i = 0; i < command->count; i++)
    YOKE_TRY(find_parameter(parser, parser->words[i + 1], &command->parameters[i]));
  return YOKE_OK;
}

static yoke_status parse_ranges(const musr_parser *parser, musr_command *command) {
  if (has_only(parser, "RESET")) return YOKE_OK;
  const int limits = parser->count - 1, runs = parser->input->run_count;
  if (limits != 2 && limits != 2 * runs)
    return musr_refuse(parser,
                       "FIT_RANGE takes RESET, a start and an end, or those for each of "
                       "the %d runs",
                       runs);
  command->count = limits / 2;
  command->ranges = musr_allocate(parser, command->count, sizeof *command->ranges);
  if (!command->ranges) return YOKE_FAILED;
  for (int i = 0; i < command->count; i++)
    YOKE_TRY(musr_parse_range(parser, parser->words + 1 + 2 * i, &command->ranges[i]));
  return YOKE_OK;
}

static yoke_status parse_command(const musr_parser *parser) {
  musr_input *input = parser->input;
  const known_command *known;
  YOKE_TRY(find_command(parser, &known));
  switch (known->kind) {
  case LIKELIHOOD: input->likelihood_line = parser->line; return YOKE_OK;
  case CHI_SQUARE: input->likelihood_line = 0; return YOKE_OK;
  case SCALE: return parse_scale(parser);
  case STRATEGY: return check_strategy(parser);
  case IDLE: return YOKE_OK;
  default: break;
  }
  musr_command *command = &input->commands[input->command_count++];
  *command = (musr_command){.line = parser->line, .kind = known->kind, .name = known->name};
  if (known->kind == MUSR_FIX || known->kind == MUSR_RELEASE) return parse_list(parser, command);
  return known->kind == MUSR_FIT_RANGE ? parse_ranges(parser, command) : YOKE_OK;
}

// Commas separate the parameters of a list; in a range they would be misread decimals.
static void blank_commas(char *text) {
  if (strncasecmp(text, "FIT_RANGE", strlen("FIT_RANGE")) == 0) return;
  for (char *comma = strchr(text, ','); comma; comma = strchr(comma, ',')) *comma = ' ';
}

yoke_status musr_parse_commands(musr_parser *parser, const musr_block *block) {
  musr_input *input = parser->input;
  if (block->count > MUSR_MAX_COMMANDS) {
    parser->line = block->head->number;
    return musr_refuse(parser, "COMMANDS has more than %d lines; shorten it", MUSR_MAX_COMMANDS);
  }
  input->commands = musr_allocate(parser, block->count, sizeof *input->commands);
  if (!input->commands) return YOKE_FAILED;
  input->per_nanosecond = true;
  for (int i = 0; i < block->count; i++) {
    blank_commas(block->lines[i].text);
    musr_split(parser, &block->lines[i], "");
    YOKE_TRY(parse_command(parser));
  }
  input->likelihood = input->likelihood_line > 0;
  for (int i = 0; i < input->run_count; i++)
    input->likelihood &=
        input->runs[i].type == MUSR_SINGLE_HISTOGRAM || input->runs[i].type == MUSR_MU_MINUS;
  return YOKE_OK;
}
