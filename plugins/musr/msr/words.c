// Words, numbers and references, and messages about them.
#include "msr/parser.h"

#include <limits.h>
#include <math.h>
#include <string.h>

void musr_explain(const musr_parser *parser, const char *format, ...) {
  va_list values;
  va_start(values, format);
  yoke_stage_vfail(parser->stage, format, values);
  va_end(values);
  yoke_stage_set_error(parser->stage, "%s:%d: %s", parser->input->path, parser->line,
                       yoke_stage_error(parser->stage));
}

void musr_split(musr_parser *parser, const musr_line *line, const char *stops) {
  parser->line = line->number;
  parser->count = 0;
  line->text[strcspn(line->text, stops)] = '\0';
  char *rest;
  for (const char *word = strtok_r(line->text, MUSR_BLANKS, &rest); word && *word != '#';
       word = strtok_r(NULL, MUSR_BLANKS, &rest))
    parser->words[parser->count++] = word;
  parser->words[parser->count] = "";
}

yoke_status musr_expect_values(const musr_parser *parser, int fewest, int most, const char *form) {
  const int values = parser->count - 1;
  if (values >= fewest && values <= most) return YOKE_OK;
  return musr_refuse(parser, "too %s values; write '%s %s'", values < fewest ? "few" : "many",
                     parser->words[0], form);
}

int musr_number_after(const char *prefix, const char *word) {
  if (strncasecmp(word, prefix, strlen(prefix)) != 0) return -1;
  const char *digits = word + strlen(prefix);
  if (!*digits || digits[strspn(digits, "0123456789")]) return -1;
  const long long number = strtoll(digits, NULL, 10);
  return number < INT_MAX ? (int)number : -1;
}

static const char *hint_about(const char *word) {
  for (const char *at = word; *at; at++)
    if ((unsigned char)*at > '~') return "; retype it, as it has a character that is not ASCII";
  return strchr(word, ',') ? "; write decimals with a point, and separate values by blanks" : "";
}

yoke_status musr_parse_real(const musr_parser *parser, const char *word, double *value) {
  char *end;
  *value = strtod(word, &end);
  if (end != word && !*end && isfinite(*value) && !strpbrk(word, "xX")) return YOKE_OK;
  return musr_refuse(parser, "expected a number, found '%.40s'%s", word, hint_about(word));
}

yoke_status musr_parse_integer(const musr_parser *parser, const char *word, int least, int *value) {
  *value = musr_number_after("", word);
  if (*value >= least) return YOKE_OK;
  return musr_refuse(parser, "expected a whole number from %d to %d, found '%.40s'%s", least,
                     INT_MAX - 1, word, hint_about(word));
}

// `shifted` is "fgb+" or "lgb-".
static yoke_status parse_limit(const musr_parser *parser, const char *word, const char *shifted,
                               musr_limit *limit) {
  *limit = (musr_limit){.from_good_bin = strcasestr(word, "gb") != NULL};
  if (!limit->from_good_bin) return musr_parse_real(parser, word, &limit->value);
  if (strlen(word) == 3 && strncasecmp(word, shifted, 3) == 0) return YOKE_OK;
  limit->bins = musr_number_after(shifted, word);
  if (limit->bins >= 0) return YOKE_OK;
  return musr_refuse(parser, "expected %.3s or %sN with a whole number N, found '%.40s'", shifted,
                     shifted, word);
}

yoke_status musr_parse_range(const musr_parser *parser, const char *const *words,
                             musr_range *range) {
  range->line = parser->line;
  YOKE_TRY(parse_limit(parser, words[0], "fgb+", &range->start));
  YOKE_TRY(parse_limit(parser, words[1], "lgb-", &range->end));
  if (range->start.from_good_bin || range->end.from_good_bin ||
      range->start.value <= range->end.value)
    return YOKE_OK;
  return musr_refuse(parser, "the fit range ends before it starts; swap %s and %s", words[0],
                     words[1]);
}

yoke_status musr_check_parameter(const musr_parser *parser, int number) {
  if (number >= 1 && number <= parser->input->parameter_count) return YOKE_OK;
  return musr_refuse(parser, "there is no parameter %d; FITPARAMETER has 1 to %d", number,
                     parser->input->parameter_count);
}

static yoke_status find_function(const musr_parser *parser, int number, int *index) {
  for (*index = 0; *index < parser->input->function_count; ++*index)
    if (parser->input->functions[*index].number == number) return YOKE_OK;
  return musr_refuse(parser, "there is no fun%d; define it under FUNCTIONS", number);
}

yoke_status musr_parse_reference(const musr_parser *parser, const char *word, unsigned kinds,
                                 musr_reference *reference) {
  const bool maps = kinds & 1U << MUSR_MAP, functions = kinds & 1U << MUSR_FUNCTION;
  const int parameter = musr_number_after("", word), map = musr_number_after("map", word),
            function = musr_number_after("fun", word);
  if (parameter >= 0) {
    *reference = (musr_reference){MUSR_PARAMETER, parameter - 1, parser->line};
    return musr_check_parameter(parser, parameter);
  }
  if (maps && map >= 1) {
    *reference = (musr_reference){MUSR_MAP, map - 1, parser->line};
    return YOKE_OK;
  }
  if (functions && function >= 0) {
    *reference = (musr_reference){MUSR_FUNCTION, 0, parser->line};
    return find_function(parser, function, &reference->index);
  }
  return musr_refuse(parser,
                     "expected the number of a parameter%s%s, found '%.40s'; a constant needs a "
                     "parameter with step 0",
                     maps ? ", mapK" : "", functions ? " or funK" : "", word);
}
