// Completes a RUN block, checks it against its fit type and THEORY, and marks its parameters.
#include "msr/functions.h"
#include "msr/parser.h"

// Each histogram takes its t0 from the run, or else from GLOBAL.
static yoke_status inherit_t0(const musr_parser *parser, const musr_numbers *global,
                              musr_numbers *own) {
  if (own->count >= global->count) return YOKE_OK;
  double *values = musr_allocate(parser, global->count, sizeof *values);
  if (!values) return YOKE_FAILED;
  for (int i = 0; i < global->count; i++) values[i] = (i < own->count ? own : global)->values[i];
  *own = (musr_numbers){own->line ? own->line : global->line, global->count, values};
  return YOKE_OK;
}

static yoke_status inherit(const musr_parser *parser, const musr_run *global, musr_run *run) {
  if (!run->type_line) {
    run->type = global->type;
    run->type_line = global->type_line;
  }
  if (!run->packing_line) {
    run->packing = global->packing_line ? global->packing : 1;
    run->packing_line = global->packing_line;
  }
  if (!run->good_bins.line) run->good_bins = global->good_bins;
  if (!run->range.line) run->range = global->range;
  return inherit_t0(parser, &global->files[0].t0, &run->files[0].t0);
}

static void drop_idle_keys(musr_run *run) {
  const musr_reference absent = {0};
  if (run->type != MUSR_SINGLE_HISTOGRAM)
    run->norm = run->lifetime = run->fitted_background = absent;
  if (run->type != MUSR_ASYMMETRY) {
    run->alpha = run->beta = absent;
    run->backward = (musr_integers){0};
  }
  if (run->type == MUSR_XY) run->forward = run->good_bins = (musr_integers){0};
  const bool has_background = run->type == MUSR_SINGLE_HISTOGRAM || run->type == MUSR_ASYMMETRY;
  if (!has_background || run->fitted_background.line) run->fixed_background = (musr_numbers){0};
  if (!has_background || run->fitted_background.line || run->fixed_background.line)
    run->background = (musr_integers){0};
}

static const char *missing_key(const musr_run *run) {
  if (!run->type_line) return "fittype";
  if (!run->range.line) return "fit";
  if (run->type != MUSR_XY && !run->forward.line) return "forward";
  if (run->type == MUSR_ASYMMETRY && !run->backward.line) return "backward";
  if (run->type == MUSR_ASYMMETRY && !run->alpha.line) return "alpha";
  return run->type == MUSR_SINGLE_HISTOGRAM && !run->norm.line ? "norm" : NULL;
}

static yoke_status check_keys(musr_parser *parser, const musr_run *run) {
  parser->line = run->line;
  if (missing_key(run)) return musr_refuse(parser, "this run needs a '%s' line", missing_key(run));
  if (run->type == MUSR_XY && run->file_count > 1) {
    parser->line = run->files[1].source.line;
    return musr_refuse(parser, "x-y data cannot be added up; give this file a RUN of its own");
  }
  if (run->type == MUSR_ASYMMETRY && run->fixed_background.count == 1) {
    parser->line = run->fixed_background.line;
    return musr_refuse(parser, "an asymmetry needs 'backgr.fix forward backward'");
  }
  return YOKE_OK;
}

static void mark(musr_parameter *parameter, bool as_phase) {
  parameter->used = true;
  parameter->is_phase |= as_phase;
}

static yoke_status use_map(musr_parser *parser, const musr_run *run, musr_reference entry,
                           bool may_be_zero, bool as_phase) {
  const int number = entry.index < run->map.count ? run->map.values[entry.index] : -1;
  if (number > 0) mark(&parser->input->parameters[number - 1], as_phase);
  if (number > 0 || (number == 0 && may_be_zero)) return YOKE_OK;
  parser->line = run->map.line ? run->map.line : run->line;
  return musr_refuse(parser,
                     "line %d uses map%d, so this run needs a 'map' line with a parameter's "
                     "number as entry %d",
                     entry.line, entry.index + 1, entry.index + 1);
}

static bool scales(const musr_token *token) {
  return musr_is_sign(token, '*') || musr_is_sign(token, '/');
}

// Whether a token outside parentheses is a whole summand: only then are 360 degrees a full turn.
static bool is_summand(const musr_function *function, int at) {
  const musr_token *tokens = function->tokens;
  int before = at - 1;
  while (before >= 0 && (musr_is_sign(&tokens[before], '-') || musr_is_sign(&tokens[before], '+')))
    before--;
  return !(before >= 0 && scales(&tokens[before])) &&
         !(at + 1 < function->token_count && scales(&tokens[at + 1]));
}

static yoke_status use_function(musr_parser *parser, const musr_run *run,
                                const musr_function *function, bool as_phase) {
  for (int i = 0, depth = 0; i < function->token_count; i++) {
    const musr_token *token = &function->tokens[i];
    depth += musr_is_sign(token, '(') - musr_is_sign(token, ')');
    if (token->kind != MUSR_TOKEN_PARAMETER && token->kind != MUSR_TOKEN_MAP) continue;
    const bool turns = as_phase && depth == 0 && is_summand(function, i);
    if (token->kind == MUSR_TOKEN_PARAMETER)
      mark(&parser->input->parameters[token->index], turns);
    else
      YOKE_TRY(use_map(parser, run, (musr_reference){MUSR_MAP, token->index, function->line}, true,
                       turns));
  }
  return YOKE_OK;
}

typedef struct function_use {
  bool used, as_phase;
} function_use;

static yoke_status use(musr_parser *parser, const musr_run *run, musr_reference reference,
                       bool as_phase, function_use *functions) {
  if (reference.kind == MUSR_PARAMETER) mark(&parser->input->parameters[reference.index], as_phase);
  if (reference.kind == MUSR_FUNCTION) {
    functions[reference.index].used = true;
    functions[reference.index].as_phase |= as_phase;
  }
  return reference.kind == MUSR_MAP ? use_map(parser, run, reference, false, as_phase) : YOKE_OK;
}

static yoke_status use_references(musr_parser *parser, const musr_run *run) {
  const musr_input *input = parser->input;
  function_use functions[MUSR_MAX_FUNCTIONS] = {0};
  const musr_reference keys[] = {run->norm, run->alpha, run->beta, run->lifetime,
                                 run->fitted_background};
  for (int i = 0; i < YOKE_COUNT(keys); i++) YOKE_TRY(use(parser, run, keys[i], false, functions));
  for (const musr_term *term = input->terms; term < input->terms + input->term_count; term++)
    for (int i = 0; i < term->argument_count; i++)
      YOKE_TRY(use(parser, run, term->arguments[i], term->theory->phases >> i & 1, functions));
  for (int i = 0; i < input->function_count; i++)
    if (functions[i].used)
      YOKE_TRY(use_function(parser, run, &input->functions[i], functions[i].as_phase));
  return YOKE_OK;
}

yoke_status musr_complete_run(musr_parser *parser, const musr_run *global, musr_run *run) {
  YOKE_TRY(inherit(parser, global, run));
  drop_idle_keys(run);
  YOKE_TRY(check_keys(parser, run));
  return use_references(parser, run);
}
