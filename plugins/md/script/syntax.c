#include "script/syntax.h"

#include "script/formulas.h"
#include "script/list.h"
#include "script/state.h"

static const char BLANKS[] = " \t\n\v\f";

// Of the quotation mark that starts the text: 3, 1, or 0 for none.
static size_t quote_length(const char *text) {
  if (!strncmp(text, "\"\"\"", 3)) return 3;
  return *text == '"' || *text == '\'';
}

// Of the quoted text that starts here, with its marks; 0 where none starts or it never ends.
static size_t quoted_length(const char *text) {
  const size_t mark = quote_length(text);
  if (mark == 0) return 0;
  const char *close = mark == 3 ? strstr(text + 3, "\"\"\"") : strchr(text + 1, *text);
  return close ? close + mark - text : 0;
}

// The first `wanted` outside quotes, or the end of the text.
static size_t find_unquoted(const char *text, char wanted) {
  size_t at = 0;
  while (text[at] && text[at] != wanted) {
    const size_t quoted = quoted_length(text + at);
    at += quoted ? quoted : 1;
  }
  return at;
}

void md_syntax_strip_comment(char *text) { text[find_unquoted(text, '#')] = '\0'; }

// Of the reference that starts at this $, or 0 where it never ends.
static size_t reference_length(const char *text) {
  if (text[1] == '{') return strchr(text, '}') ? strcspn(text, "}") + 1 : 0;
  if (text[1] != '(') return text[1] ? 2 : 0;
  int depth = 0;
  for (size_t at = 1; text[at]; at++) {
    depth += (text[at] == '(') - (text[at] == ')');
    if (depth == 0) return at + 1;
  }
  return 0;
}

yoke_status md_syntax_format(const md_words *words, const char *text, md_value_kind kind,
                             md_number_format *format) {
  const char *fault = md_number_format_parse(format, kind, text);
  return fault ? md_refuse(words, "the format '%s' %s", text, fault) : YOKE_OK;
}

static yoke_status evaluate_immediate(md_simulation *simulation, md_words *words, char *formula,
                                      char number[MD_FORMATTED_BYTES]) {
  md_number_format format;
  char *suffix = strstr(formula, ":%");
  if (suffix) *suffix = '\0';
  YOKE_TRY(md_syntax_format(words, suffix ? suffix + 1 : "%.20g", MD_REAL, &format));
  double value = 0;
  YOKE_TRY(md_formula_compute(simulation, words, formula, &value));
  md_number_format_real(&format, value, number);
  return YOKE_OK;
}

static yoke_status append(const md_words *words, char *result, size_t *used, const char *text,
                          size_t length) {
  if (*used + length >= MD_MAX_LINE_BYTES)
    return md_refuse(words, "with its variables substituted, the command is longer than %d bytes",
                     MD_MAX_LINE_BYTES - 1);
  memcpy(result + *used, text, length);
  result[ *used += length] = '\0';
  return YOKE_OK;
}

// Replaces the reference that ends `result` and starts at `*used`.
static yoke_status resolve(md_simulation *simulation, md_words *words, char *result, size_t *used) {
  char *name = result + *used + 1, number[MD_FORMATTED_BYTES];
  const char opening = *name, *value = number;
  if (opening == '{' || opening == '(') {
    name++;
    name[strlen(name) - 1] = '\0';
  }
  if (strchr(name, '$'))
    return md_refuse(words, "'%s' nests a $ in another; in a formula, write v_name", name);
  YOKE_TRY(opening == '(' ? evaluate_immediate(simulation, words, name, number)
                          : md_variable_text(simulation, words, name, number, &value));
  return append(words, result, used, value, strlen(value));
}

static yoke_status substitute(md_simulation *simulation, md_words *words, const char *text,
                              char *result) {
  for (size_t used = 0;;) {
    const size_t plain = find_unquoted(text, '$');
    YOKE_TRY(append(words, result, &used, text, plain));
    text += plain;
    if (!*text) return YOKE_OK;

    const size_t length = reference_length(text);
    if (length == 0) return md_refuse(words, "'%.40s' is never closed or names nothing", text);
    size_t end = used;
    YOKE_TRY(append(words, result, &end, text, length));
    YOKE_TRY(resolve(simulation, words, result, &used));
    text += length;
  }
}

yoke_status md_syntax_substitute(md_simulation *simulation, md_words *words, const char *text,
                                 char **result) {
  *result = NULL;
  char *room = malloc(MD_MAX_LINE_BYTES); // not zeroed, which would cost more than most commands
  if (!room) return yoke_stage_fail(words->stage, YOKE_FAILED, "out of host memory");
  const yoke_status status = substitute(simulation, words, text, room);
  if (status == YOKE_OK) *result = md_text_copy(words->stage, room);
  free(room);
  return status == YOKE_OK && !*result ? YOKE_FAILED : status;
}

yoke_status md_syntax_split(md_words *words, char *text) {
  for (text += strspn(text, BLANKS); *text; text += strspn(text, BLANKS)) {
    const size_t mark = quote_length(text);
    const size_t length = mark ? quoted_length(text) : strcspn(text, BLANKS);
    if (length == 0) return md_refuse(words, "the quote before %.40s is never closed", text + mark);
    if (text[length] && !strchr(BLANKS, text[length]))
      return md_refuse(words, "a blank must follow the closing quote of %.*s", (int)length, text);

    char **grown = md_list_grow(words->stage, words->words, words->count, sizeof *grown);
    if (!grown) return YOKE_FAILED;
    words->words = grown;
    grown[words->count++] = text + mark;
    char *end = text + length - mark;
    text += length + (text[length] != '\0');
    *end = '\0';
  }
  return YOKE_OK;
}

bool md_syntax_is_number(const char *word) {
  char *end = NULL;
  if (word) (void)strtod(word, &end);
  return word && end != word && !*end;
}

void md_syntax_drop_suffix(char *style) {
  static const char *const suffixes[] = {"/kk",  "/kk/device", "/kk/host", "/gpu",
                                         "/omp", "/opt",       "/intel"};
  for (int k = 0; k < YOKE_COUNT(suffixes); k++) {
    char *suffix = strstr(style, suffixes[k]);
    if (suffix && !strcmp(suffix, suffixes[k])) *suffix = '\0';
  }
}
