// The if command, and the grammar of its conditions, which is not that of formulas.
#include "script/state.h"
#include "script/syntax.h"

enum { MAX_NESTING = 256 };

typedef struct parser {
  const md_words *words;
  const char *condition, *at;
  int depth;
} parser;

// A number, or else a word, which can only be compared with another.
typedef struct operand {
  double number;
  const char *word;
  int length;
} operand;

typedef enum operation { OR, XOR, AND, EQUAL, UNEQUAL, AT_MOST, AT_LEAST, LESS, MORE } operation;

static const struct {
  const char *symbol;
  int rank;
} OPERATORS[] = {{"||", 1}, {"|^", 1}, {"&&", 2}, {"==", 3}, {"!=", 3},
                 {"<=", 4}, {">=", 4}, {"<", 4},  {">", 4}};

static yoke_status refuse(const parser *p, const char *reason) {
  return md_refuse(p->words, "the condition '%.200s' %s", p->condition, reason);
}

static bool accept(parser *p, const char *symbol) {
  while (isspace((unsigned char)*p->at)) p->at++;
  if (strncmp(p->at, symbol, strlen(symbol)) != 0) return false;
  p->at += strlen(symbol);
  return true;
}

static yoke_status require_number(const parser *p, const operand *value) {
  if (!value->word) return YOKE_OK;
  return md_refuse(p->words,
                   "in the condition '%.200s', '%.*s' is a word, and can only be compared with "
                   "another by == or !=; for a value write $(formula) or ${name}",
                   p->condition, value->length, value->word);
}

static yoke_status take_token(parser *p, operand *value) {
  const int length = (int)strcspn(p->at, " \t\n()<>=!&|");
  if (length == 0) return refuse(p, "lacks a number or a word");
  *value = (operand){.word = p->at, .length = length};
  if (strchr("+-.0123456789", *p->at)) {
    char *end = NULL;
    *value = (operand){.number = strtod(p->at, &end)};
    if (end != p->at + length)
      return refuse(p, "has a malformed number; arithmetic belongs in $(...)");
  }
  p->at += length;
  return YOKE_OK;
}

static yoke_status take_expression(parser *p, int least_rank, operand *value);

static yoke_status take_operand(parser *p, operand *value) {
  if (++p->depth > MAX_NESTING) return refuse(p, "is nested too deeply");
  if (accept(p, "!")) {
    YOKE_TRY(take_operand(p, value));
    YOKE_TRY(require_number(p, value));
    value->number = value->number == 0;
  } else if (accept(p, "(")) {
    YOKE_TRY(take_expression(p, 1, value));
    if (!accept(p, ")")) return refuse(p, "lacks an operator or a )");
  } else {
    YOKE_TRY(take_token(p, value));
  }
  p->depth--;
  return YOKE_OK;
}

static bool holds(operation kind, double a, double b) {
  switch (kind) {
  case OR: return a != 0 || b != 0;
  case XOR: return (a != 0) != (b != 0);
  case AND: return a != 0 && b != 0;
  case EQUAL: return a == b;
  case UNEQUAL: return a != b;
  case AT_MOST: return a <= b;
  case AT_LEAST: return a >= b;
  case LESS: return a < b;
  default: return a > b;
  }
}

static yoke_status apply(const parser *p, operation kind, operand *a, const operand *b) {
  if (a->word && b->word && (kind == EQUAL || kind == UNEQUAL)) {
    const bool same = a->length == b->length && !strncmp(a->word, b->word, a->length);
    *a = (operand){.number = same == (kind == EQUAL)};
    return YOKE_OK;
  }
  YOKE_TRY(require_number(p, a));
  YOKE_TRY(require_number(p, b));
  a->number = holds(kind, a->number, b->number);
  return YOKE_OK;
}

static yoke_status take_expression(parser *p, int least_rank, operand *value) {
  YOKE_TRY(take_operand(p, value));
  for (;;) {
    int kind = 0;
    while (kind < YOKE_COUNT(OPERATORS) &&
           (OPERATORS[kind].rank < least_rank || !accept(p, OPERATORS[kind].symbol)))
      kind++;
    if (kind == YOKE_COUNT(OPERATORS)) return YOKE_OK;
    operand other = {0};
    YOKE_TRY(take_expression(p, OPERATORS[kind].rank + 1, &other));
    YOKE_TRY(apply(p, kind, value, &other));
  }
}

static yoke_status evaluate(const md_words *words, const char *condition, bool *result) {
  parser p = {words, condition, condition, 0};
  operand value = {0};
  YOKE_TRY(take_expression(&p, 1, &value));
  if (*p.at) return refuse(&p, "lacks an operator such as == or &&; arithmetic belongs in $(...)");
  *result = value.number != 0;
  return require_number(&p, &value);
}

static yoke_status test(md_simulation *simulation, md_words *words, const char *typed,
                        bool *result) {
  char *condition = NULL;
  yoke_status status = md_syntax_substitute(simulation, words, typed, &condition);
  if (status == YOKE_OK) status = evaluate(words, condition, result);
  free(condition);
  return status;
}

typedef struct branch {
  const char *condition; // NULL for else
  int first, end;        // the words that are its commands
} branch;

static yoke_status take_branch(md_words *words, branch *taken) {
  *taken = (branch){0};
  const bool opening = words->next == 1;
  if (opening || md_words_accept(words, "elif"))
    YOKE_TRY(md_words_text(words, "the condition", &taken->condition));
  else
    words->next++;
  if (opening && !md_words_accept(words, "then"))
    return md_refuse(words, "'then' must follow the condition; quote one that has blanks");
  taken->first = words->next;
  while (md_words_left(words) && strcmp(md_words_peek(words), "elif") != 0 &&
         strcmp(md_words_peek(words), "else") != 0)
    words->next++;
  taken->end = words->next;
  return taken->end > taken->first ? YOKE_OK : md_refuse(words, "a branch has no command");
}

static yoke_status execute(md_simulation *simulation, const md_words *words, const branch *taken,
                           bool guessed) {
  md_flow *flow = &simulation->script->flow;
  int64_t *place = &flow->level->place;
  if (!simulation->resuming) *place = taken->first;
  yoke_status status = YOKE_OK;
  flow->guesses += guessed;
  for (; *place < taken->end && status == YOKE_OK; ++*place)
    status = simulation->resuming
                 ? md_flow_resume_command(simulation)
                 : md_script_execute(simulation, words->file, words->line, words->words[*place]);
  flow->guesses -= guessed;
  return status;
}

// Where a rehearsal cannot know a condition, it tries that branch and those after it.
yoke_status md_command_if(md_simulation *simulation, md_words *words) {
  md_script *script = simulation->script;
  bool done = false, guessed = false;
  do {
    branch next;
    bool applies = true;
    YOKE_TRY(take_branch(words, &next));
    if (done) continue;
    if (simulation->resuming)
      applies = script->flow.level->place < next.end;
    else if (next.condition)
      YOKE_TRY(test(simulation, words, next.condition, &applies));
    const bool unknown = script->used_stand_in;
    guessed |= unknown;
    if (applies || unknown) YOKE_TRY(execute(simulation, words, &next, guessed));
    script->used_stand_in = false;
    done = applies && !unknown;
  } while (md_words_left(words));
  return YOKE_OK;
}
