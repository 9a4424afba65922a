#include "table/names.h"

#include <stddef.h>
#include <yoke/spelling.h>

static int folded(char letter) {
  return letter == ' ' || letter == '-' || letter == '[' ? '_' : tolower((unsigned char)letter);
}

static bool is_alike(const char *a, const char *b) {
  for (;; a++, b++) {
    a += *a == ']';
    b += *b == ']';
    if (!*a || folded(*a) != folded(*b)) return !*a && !*b;
  }
}

int yoke_names_match(const char *const *names, int count, const char *name, bool loosely,
                     int found[2]) {
  int matches = 0;
  for (int k = 0; k < count; k++) {
    if (loosely ? !is_alike(names[k], name) : strcmp(names[k], name) != 0) continue;
    if (matches < 2) found[matches] = k;
    matches++;
  }
  return matches;
}

const char *yoke_names_nearest(const char *const *names, int count, const char *name) {
  const char *nearest = NULL;
  for (int k = 0; k < count; k++) nearest = yoke_spelling_nearer(name, nearest, names[k]);
  return nearest;
}
