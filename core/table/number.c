#include "table/number.h"

#include <math.h>
#include <string.h>
#include <yoke/base.h>

enum { LONGEST_NUMBER = 400 }; // the largest double, printed with %f, fits

#define MINUS_SIGN "\xe2\x88\x92"

// [digits][mark digits][exponent], with the digits as one integer that is exact up to 19 of them.
typedef struct decimal {
  uint64_t digits;
  int whole_count, fraction_count, exponent;
  char mark;
  bool has_exponent;
} decimal;

static bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

static const char *skip_sign(const char *at, bool *is_negative) {
  const bool is_typeset = *at == MINUS_SIGN[0] && strncmp(at, MINUS_SIGN, 3) == 0;
  *is_negative = is_typeset || *at == '-';
  return at + (is_typeset ? 3 : *at == '-' || *at == '+');
}

static int scan_digits(const char **at, uint64_t *digits) {
  const char *start = *at;
  for (; is_digit(**at); ++*at) *digits = 10 * *digits + (uint64_t)(**at - '0');
  return (int)(*at - start);
}

static bool scan(const char *text, decimal *number) {
  const char *at = text;
  number->whole_count = scan_digits(&at, &number->digits);
  if (*at == '.' || (*at == ',' && is_digit(at[1]))) {
    number->mark = *at++;
    number->fraction_count = scan_digits(&at, &number->digits);
  }
  if (number->whole_count + number->fraction_count == 0) return false;
  number->has_exponent = *at == 'e' || *at == 'E' || *at == 'd' || *at == 'D';
  if (number->has_exponent) {
    at++;
    const int sign = *at == '-' ? -1 : 1;
    at += *at == '-' || *at == '+';
    uint64_t size = 0;
    const int count = scan_digits(&at, &size);
    if (count < 1 || count > 6) return false;
    number->exponent = sign * (int)size;
  }
  return !*at && at - text <= LONGEST_NUMBER;
}

static double convert(const char *text, const decimal *number) {
  static const double tens[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
  // Where both operands are exact, one operation rounds as strtod does, in a tenth of its time.
  const int power = number->exponent - number->fraction_count;
  if (number->whole_count + number->fraction_count <= 19 && number->digits <= UINT64_C(1) << 53 &&
      abs(power) < YOKE_COUNT(tens))
    return power < 0 ? (double)number->digits / tens[-power] : (double)number->digits * tens[power];

  char plain[LONGEST_NUMBER + 1];
  memcpy(plain, text, strlen(text) + 1);
  if (number->mark) plain[number->whole_count] = '.';
  if (number->has_exponent)
    plain[number->whole_count + (number->mark != 0) + number->fraction_count] = 'e';
  return strtod(plain, NULL);
}

static yoke_cell_form form_of(const char *text, const decimal *number) {
  if (!number->mark) return YOKE_CELL_WHOLE;
  const bool is_unsure = number->whole_count >= 1 && number->whole_count <= 3 && *text != '0' &&
                         number->fraction_count == 3 && !number->has_exponent;
  if (number->mark == '.') return is_unsure ? YOKE_CELL_UNSURE_POINT : YOKE_CELL_POINT;
  return is_unsure ? YOKE_CELL_UNSURE_COMMA : YOKE_CELL_COMMA;
}

// Up to three digits, then threes that one mark sets off, and perhaps a fraction.
static bool is_grouped(const char *at) {
  static const char digits[] = "0123456789";
  const size_t lead = strspn(at, digits);
  const char mark = at[lead];
  if (lead < 1 || lead > 3 || !mark || !strchr(".,' ", mark)) return false;
  at += lead;
  if (strspn(at + 1, digits) != 3) return false;
  while (*at == mark && strspn(at + 1, digits) == 3) at += 4;
  if (*at != mark && (*at == '.' || *at == ',')) at += 1 + strspn(at + 1, digits);
  return !*at;
}

static bool is_placeholder(const char *text) {
  static const char *const words[] = {"nan", "inf", "infinity", "n/a", "#n/a", "null"};
  for (int k = 0; k < YOKE_COUNT(words); k++)
    if (strcasecmp(text, words[k]) == 0) return true;
  return strcmp(text, "NA") == 0; // Na heads a column of sodium
}

yoke_cell_form yoke_cell_parse(const char *text, double *value) {
  *value = NAN;
  if (!*text) return YOKE_CELL_EMPTY;
  bool is_negative;
  text = skip_sign(text, &is_negative);
  decimal number = {0};
  if (!scan(text, &number)) {
    if (is_placeholder(text)) return YOKE_CELL_NOT_FINITE;
    return is_grouped(text) ? YOKE_CELL_GROUPED : YOKE_CELL_TEXT;
  }
  const double size = convert(text, &number);
  if (isinf(size)) return YOKE_CELL_NOT_FINITE;
  *value = is_negative ? -size : size;
  return form_of(text, &number);
}
