// The characters beyond ASCII that formulas meet, in UTF-8.
#include "formula/tree.h"

// What comes with a formula that was copied from a document.
static const struct {
  const char *character, *remedy;
} lookalikes[] = {
    {"\u2212", "-"},
    {"\u2010", "-"},
    {"\u2011", "-"},
    {"\u2013", "-"},
    {"\u2014", "-"},
    {"×", "*"},
    {"·", "*"},
    {"⋅", "*"},
    {"∗", "*"},
    {"÷", "/"},
    {"²", "^2"},
    {"³", "^3"},
    {"≤", "<="},
    {"≥", ">="},
    {"≠", "!="},
    {"√", "sqrt()"},
    {"\u00a0", "a plain blank"},
    {"\u2009", "a plain blank"},
    {"\u202f", "a plain blank"},
};

static bool starts_with_wide_letter(const char *text) {
  if ((text[0] & 0xe0) != 0xc0 || !yoke_continues_character(text[1])) return false;
  const int code = (text[0] & 0x1f) << 6 | (text[1] & 0x3f);
  const bool is_latin = code >= L'À' && code <= L'ÿ' && code != L'×' && code != L'÷';
  const bool is_greek = code >= 0x391 && code <= 0x3f5;
  return is_latin || is_greek || code == L'µ';
}

size_t yoke_formula_name_length(const char *text, yoke_grammar grammar) {
  const char *end = text;
  if (isdigit((unsigned char)*text)) return 0;
  for (;;) {
    if (isalnum((unsigned char)*end) || *end == '_')
      end++;
    else if (grammar == YOKE_GRAMMAR_USUAL && starts_with_wide_letter(end))
      end += 2;
    else
      return end - text;
  }
}

void yoke_formula_explain_character(const yoke_formula *formula, const char *at,
                                    const char *wanted) {
  for (int i = 0; i < YOKE_COUNT(lookalikes); i++) {
    const char *character = lookalikes[i].character;
    if (strncmp(at, character, strlen(character)) != 0) continue;
    yoke_formula_set_error(formula, at, "'%s' is not ASCII; type %s instead", character,
                           lookalikes[i].remedy);
    return;
  }
  if (yoke_formula_name_length(at, formula->grammar) > 0)
    yoke_formula_set_error(formula, at, "expected %s, found '%.2s'", wanted, at);
  else
    yoke_formula_set_error(formula, at, "expected %s, found a character that is not ASCII", wanted);
}
