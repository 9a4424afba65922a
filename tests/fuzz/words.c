// libFuzzer's mutations, and beside them some of whole words and lines. In a language of commands,
// few changes of single bytes get past the first check.
#include "fuzz/fuzz.h"

#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);

static const char *const EXTREMES[] = {"0",
                                       "-1",
                                       "1",
                                       "2",
                                       "3",
                                       "0.5",
                                       "1e-9",
                                       "1e-300",
                                       "1e9",
                                       "1e19",
                                       "1e308",
                                       "-1e308",
                                       "1e-320",
                                       "1000",
                                       "65536",
                                       "16777216",
                                       "2147483647",
                                       "2147483648",
                                       "-2147483648",
                                       "4294967296",
                                       "9007199254740992",
                                       "9223372036854775807",
                                       "-9223372036854775808",
                                       "nan",
                                       "inf",
                                       "NULL",
                                       "INF",
                                       "*",
                                       "\"\"",
                                       "[]",
                                       "{}"};

typedef struct span {
  size_t first, length;
} span;

static size_t draw(unsigned *seed, size_t below) { return (size_t)rand_r(seed) % below; }

// What lies between two of `borders`, around a random place.
static span pick(const uint8_t *bytes, size_t size, const char *borders, unsigned *seed) {
  size_t first = draw(seed, size), end = first;
  while (first > 0 && !strchr(borders, bytes[first - 1])) first--;
  while (end < size && !strchr(borders, bytes[end])) end++;
  return (span){first, end - first};
}

static const char WORD_BORDERS[] = " \t\n,:()[]{}";

static span pick_number(const uint8_t *bytes, size_t size, unsigned *seed) {
  span word = {0};
  for (int attempt = 0; attempt < 20; attempt++) {
    word = pick(bytes, size, WORD_BORDERS, seed);
    if (word.length && strchr("-0123456789", bytes[word.first])) break;
  }
  return word;
}

static size_t replace(uint8_t *bytes, size_t size, size_t room, span old, const void *text,
                      size_t length) {
  uint8_t copy[512];
  if (length > sizeof copy || size - old.length + length > room) return size;
  memcpy(copy, text, length);
  memmove(bytes + old.first + length, bytes + old.first + old.length,
          size - old.first - old.length);
  memcpy(bytes + old.first, copy, length);
  return size - old.length + length;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed) {
  const size_t choice = draw(&seed, 8);
  if (size == 0 || choice < 2) return LLVMFuzzerMutate(bytes, size, room);
  if (choice < 5) {
    const char *extreme = EXTREMES[draw(&seed, YOKE_COUNT(EXTREMES))];
    return replace(bytes, size, room, pick_number(bytes, size, &seed), extreme, strlen(extreme));
  }
  const char *borders = choice == 5 ? "\n" : WORD_BORDERS;
  span to = pick(bytes, size, borders, &seed), from = pick(bytes, size, borders, &seed);
  switch (draw(&seed, 3)) {
  case 0: from.length = 0; break;
  case 1: // with its border, ahead of the other
    from.length += from.first + from.length < size;
    to.length = 0;
    break;
  default: break;
  }
  return replace(bytes, size, room, to, bytes + from.first, from.length);
}
