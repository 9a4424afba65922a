// Text to tree, by precedence climbing.
#include "formula/tree.h"

#include <math.h>

// How tightly an operator binds; ABSENT where a grammar lacks it.
typedef enum level { ABSENT, CHOICE, OR, AND, EQUALITY, ORDER, SUM, PRODUCT, POWER, OPERAND } level;

typedef struct infix {
  const char *text;
  yoke_node_kind kind;
  level usual, lammps;
} infix;

// An operator comes before any that is a beginning of it.
static const infix infixes[] = {
    {"||", NODE_OR, OR, OR},
    {"|^", NODE_EXCLUSIVE_OR, ABSENT, OR},
    {"&&", NODE_AND, AND, AND},
    {"==", NODE_EQUAL, EQUALITY, EQUALITY},
    {"!=", NODE_UNEQUAL, EQUALITY, EQUALITY},
    {"<=", NODE_LESS_OR_EQUAL, ORDER, ORDER},
    {">=", NODE_GREATER_OR_EQUAL, ORDER, ORDER},
    {"<", NODE_LESS, ORDER, ORDER},
    {">", NODE_GREATER, ORDER, ORDER},
    {"+", NODE_ADD, SUM, SUM},
    {"-", NODE_SUBTRACT, SUM, SUM},
    {"**", NODE_POWER, POWER, ABSENT},
    {"*", NODE_MULTIPLY, PRODUCT, PRODUCT},
    {"/", NODE_DIVIDE, PRODUCT, PRODUCT},
    {"%", NODE_REMAINDER, ABSENT, PRODUCT},
    {"^", NODE_POWER, POWER, POWER},
};

typedef struct parser {
  yoke_formula *formula;
  const yoke_name *names;
  bool lammps;
  const char *at;
  int depth;
} parser;

static yoke_status parse_expression(parser *p, level loosest, yoke_node **node);

// The next character that is no blank.
static char peek(parser *p) {
  while (isspace((unsigned char)*p->at)) p->at++;
  return *p->at;
}

static bool take(parser *p, char wanted) {
  if (peek(p) != wanted) return false;
  p->at++;
  return true;
}

// For what is found in place of an operator.
static const char *remedy(const parser *p, const char *wanted) {
  if (p->lammps || !strstr(wanted, "operator")) return "";
  if (*p->at == '=') return "; write only the right-hand side, or == to compare";
  return isalpha((unsigned char)*p->at) || *p->at == '(' ? "; a product needs its *" : "";
}

static void explain_expecting(const parser *p, const char *wanted) {
  if (!*p->at)
    yoke_formula_set_error(p->formula, p->at, "expected %s, but it ends", wanted);
  else if (!isascii(*p->at))
    yoke_formula_explain_character(p->formula, p->at, wanted);
  else
    yoke_formula_set_error(p->formula, p->at, "expected %s, found '%c'%s", wanted, *p->at,
                           remedy(p, wanted));
}

#define fail_expecting(p, wanted) (explain_expecting(p, wanted), YOKE_BAD_INPUT)

static yoke_node *add_node(parser *p, yoke_node_kind kind, const char *at) {
  yoke_node *node = &p->formula->nodes[p->formula->node_count++];
  *node = (yoke_node){.kind = kind, .at = at};
  return node;
}

static void add_operand(yoke_node *node, yoke_node *operand) {
  yoke_node **link = &node->first;
  while (*link) link = &(*link)->next;
  *link = operand;
  operand->parent = node;
}

// A copy of the text from `begin` up to the parser's place.
static const char *add_string(parser *p, const char *begin) {
  int length = (int)(p->at - begin);
  while (isspace((unsigned char)begin[length - 1])) length--;
  char *string = memcpy(p->formula->strings + p->formula->string_bytes, begin, length);
  p->formula->string_bytes += length + 1;
  return string;
}

// Every recursion that the text can prolong passes through here.
static yoke_status parse_nested(parser *p, level loosest, yoke_node **node) {
  if (++p->depth > YOKE_FORMULA_MAX_DEPTH)
    return yoke_formula_fail(p->formula, p->at, "it nests more than %d deep; split it up",
                             YOKE_FORMULA_MAX_DEPTH);
  YOKE_TRY(parse_expression(p, loosest, node));
  p->depth--;
  return YOKE_OK;
}

static yoke_status parse_inner_operand(parser *p, level loosest, yoke_node *node) {
  yoke_node *operand;
  YOKE_TRY(parse_nested(p, loosest, &operand));
  add_operand(node, operand);
  return YOKE_OK;
}

static yoke_status parse_number(parser *p, yoke_node **node) {
  char *end;
  const double number = strtod(p->at, &end);
  if (end == p->at || end > p->at + strspn(p->at, "0123456789.eE+-"))
    return yoke_formula_fail(p->formula, p->at, "this is no decimal number");
  if (isinf(number)) return yoke_formula_fail(p->formula, p->at, "the number is too large");
  *node = add_node(p, NODE_NUMBER, p->at);
  (*node)->number = number;
  p->at = end;
  return YOKE_OK;
}

// A word ends at a comma or closing bracket outside any brackets of its own.
static yoke_status parse_word(parser *p) {
  peek(p);
  const char *begin = p->at;
  for (int open = 0; *p->at && (open || !strchr(",)]", *p->at)); p->at++)
    open += (*p->at == '(' || *p->at == '[') - (*p->at == ')' || *p->at == ']');
  if (p->at == begin) return fail_expecting(p, "an argument");
  p->formula->words[p->formula->word_count++] = add_string(p, begin);
  return YOKE_OK;
}

static yoke_status parse_arguments(parser *p, bool as_words, yoke_node *node, int *count) {
  if (take(p, ')')) return YOKE_OK;
  do {
    YOKE_TRY(as_words ? parse_word(p) : parse_inner_operand(p, CHOICE, node));
    ++*count;
  } while (take(p, ','));
  return take(p, ')') ? YOKE_OK : fail_expecting(p, "',' or ')'");
}

static yoke_status parse_indices(parser *p, yoke_node *node, int *count) {
  for (; take(p, '['); ++*count) {
    YOKE_TRY(parse_inner_operand(p, CHOICE, node));
    if (!take(p, ']')) return fail_expecting(p, "']'");
  }
  return YOKE_OK;
}

static yoke_status check_count(const parser *p, const char *at, const char *word, yoke_name name,
                               int count) {
  const int most = name.most < YOKE_FORMULA_MAX_ARGUMENTS ? name.most : YOKE_FORMULA_MAX_ARGUMENTS;
  if (count >= name.fewest && count <= most) return YOKE_OK;
  const char *noun = name.kind == YOKE_NAME_VALUE ? "indices" : "arguments";
  if (name.fewest == most)
    return yoke_formula_fail(p->formula, at, "the number of %s of '%s' must be %d, not %d", noun,
                             word, most, count);
  return yoke_formula_fail(p->formula, at, "the number of %s of '%s' must be %d to %d, not %d",
                           noun, word, name.fewest, most, count);
}

static yoke_status parse_name(parser *p, yoke_node **node) {
  yoke_formula *formula = p->formula;
  const char *at = p->at;
  p->at += yoke_formula_name_length(at, formula->grammar);
  const char *word = add_string(p, at);
  const bool called = take(p, '(');
  yoke_meaning meaning;
  YOKE_TRY(yoke_formula_look_up(formula, p->names, at, word, called, &meaning));

  const bool as_words = meaning.name.kind == YOKE_NAME_WORD_CALL;
  yoke_symbol symbol = {word, meaning.entry, 0,
                        as_words ? formula->words + formula->word_count : NULL, 0};
  *node = add_node(p, meaning.kind, at);
  if (meaning.kind == NODE_NUMBER) (*node)->number = M_PI;
  YOKE_TRY(called ? parse_arguments(p, as_words, *node, &symbol.count)
                  : parse_indices(p, *node, &symbol.count));
  if (meaning.kind == NODE_SYMBOL) {
    symbol.index = formula->symbol_count;
    formula->symbols[symbol.index] = symbol;
    (*node)->symbol = &formula->symbols[formula->symbol_count++];
  }
  return check_count(p, at, word, meaning.name, symbol.count);
}

static yoke_status parse_operand(parser *p, yoke_node **node) {
  const unsigned char first = peek(p);
  if (isdigit(first) || first == '.') return parse_number(p, node);
  if (yoke_formula_name_length(p->at, p->formula->grammar) > 0) return parse_name(p, node);
  if (first == '-' || first == '!') {
    *node = add_node(p, first == '-' ? NODE_NEGATE : NODE_NOT, p->at++);
    return parse_inner_operand(p, p->lammps ? OPERAND : POWER, *node);
  }
  if (!p->lammps && take(p, '+')) return parse_nested(p, POWER, node);
  if (!take(p, '(')) return fail_expecting(p, "a number, a name or '('");
  YOKE_TRY(parse_nested(p, CHOICE, node));
  return take(p, ')') ? YOKE_OK : fail_expecting(p, "an operator or ')'");
}

static const infix *peek_infix(parser *p) {
  peek(p);
  for (int i = 0; i < YOKE_COUNT(infixes); i++)
    if (strncmp(p->at, infixes[i].text, strlen(infixes[i].text)) == 0) return &infixes[i];
  return NULL;
}

// Makes `node` the condition of the "? a : b" that follows.
static yoke_status parse_choice(parser *p, yoke_node **node) {
  yoke_node *condition = *node;
  *node = add_node(p, NODE_TERNARY, p->at++);
  add_operand(*node, condition);
  YOKE_TRY(parse_inner_operand(p, CHOICE, *node));
  if (!take(p, ':')) return fail_expecting(p, "an operator or ':'");
  return parse_inner_operand(p, CHOICE, *node);
}

// An operand, and all operators after it that bind at least as tightly as `loosest`.
static yoke_status parse_expression(parser *p, level loosest, yoke_node **node) {
  YOKE_TRY(parse_operand(p, node));
  for (const infix *found = peek_infix(p); found; found = peek_infix(p)) {
    const level binding = p->lammps ? found->lammps : found->usual;
    if (binding == ABSENT)
      return yoke_formula_fail(p->formula, p->at, "there is no operator '%s' here", found->text);
    if (binding < loosest) break;
    yoke_node *left = *node, *right;
    *node = add_node(p, found->kind, p->at);
    p->at += strlen(found->text);
    const bool groups_right = binding == POWER && !p->lammps;
    YOKE_TRY(groups_right ? parse_nested(p, POWER, &right)
                          : parse_expression(p, binding + 1, &right));
    add_operand(*node, left);
    add_operand(*node, right);
  }
  return loosest == CHOICE && !p->lammps && peek(p) == '?' ? parse_choice(p, node) : YOKE_OK;
}

yoke_status yoke_formula_grow_tree(yoke_formula *formula, const yoke_name *names) {
  parser p = {formula, names, formula->grammar == YOKE_GRAMMAR_LAMMPS, formula->text, 0};
  YOKE_TRY(parse_expression(&p, CHOICE, &formula->root));
  return peek(&p) ? fail_expecting(&p, "an operator") : YOKE_OK;
}
