// Finds the name that a user probably meant, for "did you mean" in messages.
#ifndef YOKE_SPELLING_H
#define YOKE_SPELLING_H

#include <ctype.h>
#include <string.h>

enum { YOKE_SPELLING_LIMIT = 64 }; // longer names are compared by their beginnings

// The edit distance, blind to letter case.
static inline int yoke_spelling_distance(const char *a, const char *b) {
  int row[YOKE_SPELLING_LIMIT + 1], width = 0;
  while (width < YOKE_SPELLING_LIMIT && b[width]) width++;
  for (int j = 0; j <= width; j++) row[j] = j;
  for (int i = 0; i < YOKE_SPELLING_LIMIT && a[i]; i++) {
    int diagonal = row[0]++;
    for (int j = 1; j <= width; j++) {
      int best = diagonal + (tolower((unsigned char)a[i]) != tolower((unsigned char)b[j - 1]));
      if (row[j] + 1 < best) best = row[j] + 1;
      if (row[j - 1] + 1 < best) best = row[j - 1] + 1;
      diagonal = row[j];
      row[j] = best;
    }
  }
  return row[width];
}

// Whichever of `best` (NULL at first) and `candidate` is nearer to `word`. Call it in a loop.
static inline const char *yoke_spelling_nearer(const char *word, const char *best,
                                               const char *candidate) {
  if (!best) return candidate;
  return yoke_spelling_distance(word, candidate) < yoke_spelling_distance(word, best) ? candidate
                                                                                      : best;
}

#endif
