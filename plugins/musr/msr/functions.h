// The lines of FUNCTIONS, as tokens and as formulas in yoke's usual grammar.
#ifndef MUSR_MSR_FUNCTIONS_H
#define MUSR_MSR_FUNCTIONS_H

#include "msr/input.h"

typedef enum musr_token_kind {
  MUSR_TOKEN_NUMBER,
  MUSR_TOKEN_SIGN, // one of + - * / ( ) and the comma
  MUSR_TOKEN_CALL,
  MUSR_TOKEN_PARAMETER,
  MUSR_TOKEN_MAP,
  MUSR_TOKEN_FIELD,
  MUSR_TOKEN_ENERGY,
  MUSR_TOKEN_TEMPERATURE
} musr_token_kind;

typedef struct musr_token {
  musr_token_kind kind;
  int index; // from 0, of a parameter, map entry, temperature or call; the character of a sign
  double number;
} musr_token;

static inline bool musr_is_sign(const musr_token *token, char sign) {
  return token->kind == MUSR_TOKEN_SIGN && token->index == sign;
}

// The function as it reads for this run, for the caller to free(). Parameter i is called
// `names[i]`, whether reached by parK or mapK; B, EN and T0, T1... become the numbers in `data`.
yoke_status musr_function_formula(yoke_stage *stage, const musr_input *input,
                                  const musr_function *function, const musr_run *run,
                                  const musr_data *data, const char *const *names, char **formula);

#endif
