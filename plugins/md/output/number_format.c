#include "output/number_format.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
  const char *flags, *letters, *length, *problem;
} conversions[] = {
    [MD_INTEGER] = {"-+ 0", "di", "ll", "needs one conversion for an integer, such as %d or %8d"},
    [MD_REAL] = {"-+ 0#", "eEfFgG", "", "needs one conversion for a real, such as %g or %12.6f"},
    [MD_TEXT] = {"-", "s", "", "needs one conversion for a text, such as %s or %-4s"},
};

const char *md_number_format_find(const char *text) {
  const char *percent = strchr(text, '%');
  while (percent && percent[1] == '%') percent = strchr(percent + 2, '%');
  return percent;
}

const char *md_number_format_parse(md_number_format *format, md_value_kind kind, const char *text) {
  if (strlen(text) > sizeof format->text - sizeof "ll") return "is longer than 61 characters";
  const char *at = md_number_format_find(text);
  if (!at) return conversions[kind].problem;
  at += 1 + strspn(at + 1, conversions[kind].flags);
  const size_t width_digits = strspn(at, "0123456789");
  at += width_digits;
  const size_t precision_digits = *at == '.' ? strspn(++at, "0123456789") : 0;
  at += precision_digits;
  if (width_digits > 2 || precision_digits > 2) return "has a width or a precision above 99";

  // The user's length modifier gives way to that of the type which is really passed.
  const char *letter = at + strspn(at, "l");
  if (!*letter || !strchr(conversions[kind].letters, *letter) || md_number_format_find(letter))
    return conversions[kind].problem;
  snprintf(format->text, sizeof format->text, "%.*s%s%s", (int)(at - text), text,
           conversions[kind].length, letter);
  return NULL;
}

static int kept_length(int wanted) {
  return wanted < MD_FORMATTED_BYTES ? wanted : MD_FORMATTED_BYTES - 1;
}

int md_number_format_integer(const md_number_format *format, int64_t value,
                             char result[MD_FORMATTED_BYTES]) {
  return kept_length(snprintf(result, MD_FORMATTED_BYTES, format->text, (long long)value));
}

int md_number_format_real(const md_number_format *format, double value,
                          char result[MD_FORMATTED_BYTES]) {
  return kept_length(snprintf(result, MD_FORMATTED_BYTES, format->text, value));
}

int md_number_format_text(const md_number_format *format, const char *value,
                          char result[MD_FORMATTED_BYTES]) {
  return kept_length(snprintf(result, MD_FORMATTED_BYTES, format->text, value));
}

md_digits md_exactly(double value) {
  md_digits result;
  for (int digits = DBL_DIG;; digits++) {
    snprintf(result.text, sizeof result.text, "%.*g", digits, value);
    if (digits == DBL_DECIMAL_DIG || strtod(result.text, NULL) == value) return result;
  }
}
