#include "driver/duration.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// The signs between and after the numbers, and the seconds that each number counts.
static const struct form {
  const char *signs;
  double units[4];
} forms[] = {{"", {60}},
             {":", {60, 1}},
             {"::", {3600, 60, 1}},
             {"-", {86400, 3600}},
             {"-:", {86400, 3600, 60}},
             {"-::", {86400, 3600, 60, 1}},
             {"s", {1}},
             {"m", {60}},
             {"h", {3600}},
             {"d", {86400}}};

static bool read_form(const char *text, const struct form *form, double *seconds) {
  *seconds = 0;
  for (int i = 0; i < 4 && form->units[i]; i++) {
    const size_t length = strspn(text, "0123456789.");
    char *end;
    *seconds += strtod(text, &end) * form->units[i];
    if (length == 0 || end != text + length || *end != form->signs[i]) return false;
    text = end + (*end != '\0');
  }
  return !*text && isfinite(*seconds);
}

bool yoke_duration_read(const char *text, double *seconds) {
  for (size_t i = 0; i < sizeof forms / sizeof *forms; i++)
    if (read_form(text, &forms[i], seconds)) return true;
  return false;
}
