// Writes a function's tokens as a formula in yoke's usual grammar.
#include "msr/calls.h"
#include "msr/functions.h"
#include "msr/text.h"

#include <math.h>

typedef struct writer {
  FILE *out;
  const musr_run *run;
  const musr_data *data;
  const char *const *names;
} writer;

static void write_tokens(const writer *to, const musr_token *token, const musr_token *end);

static bool is_metadata(const musr_token *token) {
  return token->kind == MUSR_TOKEN_FIELD || token->kind == MUSR_TOKEN_ENERGY ||
         token->kind == MUSR_TOKEN_TEMPERATURE;
}

// NAN where the file does not say.
static double metadata(const musr_data *data, const musr_token *token) {
  if (!data) return NAN;
  if (token->kind == MUSR_TOKEN_FIELD) return data->field;
  if (token->kind == MUSR_TOKEN_ENERGY) return data->energy;
  return token->index < data->temperature_count ? data->temperatures[token->index] : NAN;
}

// The comma or parenthesis after the argument that starts at `token`.
static const musr_token *end_of_argument(const musr_token *token) {
  for (int depth = 0; depth > 0 || !(musr_is_sign(token, ',') || musr_is_sign(token, ')')); token++)
    depth += musr_is_sign(token, '(') - musr_is_sign(token, ')');
  return token;
}

static void write_argument(const writer *to, const char *before, const musr_token *argument,
                           const char *after) {
  fputs(before, to->out);
  write_tokens(to, argument, end_of_argument(argument));
  fputs(after, to->out);
}

// The base keeps its sign only under a whole exponent.
static void write_power(const writer *to, const musr_token *base, const musr_token *exponent) {
  if (exponent->kind == MUSR_TOKEN_NUMBER && end_of_argument(exponent) == exponent + 1) {
    write_argument(to, exponent->number == floor(exponent->number) ? "pow((" : "pow(abs(", base,
                   ")");
  } else {
    write_argument(to, "pow(floor(", exponent, ")");
    write_argument(to, " == (", exponent, ")");
    write_argument(to, " ? (", base, ")");
    write_argument(to, " : abs(", base, ")");
  }
  write_argument(to, ", ", exponent, ")");
}

// Returns the call's closing parenthesis.
static const musr_token *write_call(const writer *to, const musr_token *token) {
  const musr_call *call = &MUSR_CALLS[token->index];
  const musr_token *argument = token + 2, *end = end_of_argument(argument);
  if (token->index == MUSR_CALL_POW) {
    write_power(to, argument, end + 1);
    return end_of_argument(end + 1);
  }
  fputs(call->of_magnitude ? call->of_magnitude : call->name, to->out);
  write_argument(to, call->of_magnitude ? "(abs(" : "((", argument, "))");
  return end;
}

static void write_tokens(const writer *to, const musr_token *token, const musr_token *end) {
  for (; token < end; token++) {
    switch (token->kind) {
    case MUSR_TOKEN_NUMBER: fprintf(to->out, "%.17g", token->number); break;
    case MUSR_TOKEN_SIGN: fputc(token->index, to->out); break;
    case MUSR_TOKEN_CALL: token = write_call(to, token); break;
    case MUSR_TOKEN_PARAMETER: fputs(to->names[token->index], to->out); break;
    case MUSR_TOKEN_MAP: {
      const int number = to->run->map.values[token->index];
      fputs(number ? to->names[number - 1] : "0", to->out);
      break;
    }
    default: fprintf(to->out, "(%.17g)", metadata(to->data, token));
    }
  }
}

static yoke_status check_token(yoke_stage *stage, const musr_input *input,
                               const musr_function *function, const writer *to,
                               const musr_token *token) {
  if (token->kind == MUSR_TOKEN_MAP && token->index >= to->run->map.count)
    return yoke_stage_fail(stage, YOKE_BAD_INPUT, "%s:%d: the run at line %d has no map%d",
                           input->path, function->line, to->run->line, token->index + 1);
  if (!is_metadata(token) || isfinite(metadata(to->data, token))) return YOKE_OK;
  const char *what = token->kind == MUSR_TOKEN_FIELD    ? "a field"
                     : token->kind == MUSR_TOKEN_ENERGY ? "an implantation energy"
                                                        : "a temperature";
  return yoke_stage_fail(stage, YOKE_BAD_INPUT,
                         "%s:%d: fun%d needs %s that the data of the run at line %d does not "
                         "have; use a fixed parameter instead",
                         input->path, function->line, function->number, what, to->run->line);
}

yoke_status musr_function_formula(yoke_stage *stage, const musr_input *input,
                                  const musr_function *function, const musr_run *run,
                                  const musr_data *data, const char *const *names, char **formula) {
  writer to = {.run = run, .data = data, .names = names};
  *formula = NULL;
  for (int i = 0; i < function->token_count; i++)
    YOKE_TRY(check_token(stage, input, function, &to, &function->tokens[i]));
  size_t size;
  to.out = open_memstream(formula, &size);
  if (to.out) {
    fputc('(', to.out);
    write_tokens(&to, function->tokens, function->tokens + function->token_count);
    fputc(')', to.out);
  }
  return musr_close_text(stage, to.out, formula);
}
