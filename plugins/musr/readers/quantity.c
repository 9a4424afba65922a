#include "readers/quantity.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct unit {
  const char *start; // of its name; NULL ends a list
  double factor;
} unit;

static double convert(const char *text, const unit *units, double if_absent, double if_unknown) {
  char *rest;
  const double value = strtod(text, &rest);
  if (rest == text || !isfinite(value)) return NAN;
  rest += strspn(rest, " \t+-().0123456789"); // the uncertainty...
  if ((*rest == 'e' || *rest == 'E') && (rest[1] == '-' || rest[1] == '+'))
    rest += 1 + strspn(rest + 1, " \t+-)0123456789"); // ...and its exponent
  if (!*rest) return value * if_absent;
  for (; units->start; units++)
    if (strncasecmp(rest, units->start, strlen(units->start)) == 0) return value * units->factor;
  return value * if_unknown;
}

double musr_gauss(const char *text) {
  static const unit units[] = {{"T", 1e4}, {"mT", 10}, {"kG", 1e3}, {"mG", 1e-3}, {0}};
  return convert(text, units, 1, 1);
}

double musr_kelvin(const char *text) {
  static const unit units[] = {{"mK", 1e-3}, {0}};
  return convert(text, units, 1, 1);
}

double musr_kev(const char *text) {
  static const unit units[] = {{"eV", 1e-3}, {"MeV", 1e3}, {0}};
  return convert(text, units, 1, 1);
}

double musr_nanoseconds(const char *text, double usual) {
  static const unit units[] = {
      {"fs", 1e-6}, {"femto", 1e-6}, {"ps", 1e-3},   {"pico", 1e-3}, {"ns", 1},
      {"nano", 1},  {"us", 1e3},     {"micro", 1e3}, {"µs", 1e3},    {0}};
  return convert(text, units, usual, NAN);
}

int musr_run_number(const char *text) {
  const long number = strtol(text, NULL, 10);
  return number > 0 && number <= INT_MAX ? (int)number : 0;
}
