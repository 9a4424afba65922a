// Moves rows of any per-atom array, as 32-bit words. A record is several arrays' rows side by side.
#include <yoke/kernel.h>

#include "md/shared.h"

// `paired`: both rows start at even words, and have an even number.
YOKE_FUNCTION void copy_row(const uint32_t *from, uint32_t *to, int32_t words, bool paired) {
  if (paired)
    for (int w = 0; w < words / 2; w++) ((uint64_t *)to)[w] = ((const uint64_t *)from)[w];
  else
    for (int w = 0; w < words; w++) to[w] = from[w];
}

// to[k] = from[chosen[k]], at word `offset` of a record of `record_words`.
YOKE_FLAT(pack_rows, (int32_t, words), (int32_t, record_words), (int32_t, offset),
          (const int32_t *, chosen), (const uint32_t *, from), (uint32_t *, to)) {
  const int64_t k = yoke_item(0);
  copy_row(from + (int64_t)chosen[k] * words, to + k * record_words + offset, words,
           (words | record_words | offset) % 2 == 0);
}

YOKE_FUNCTION void gather_row(int32_t words, const uint32_t *from, int64_t source, uint32_t *to,
                              int64_t target) {
  if (words) copy_row(from + source * words, to + target * words, words, words % 2 == 0);
}

YOKE_FLAT(gather_rows, (md_row_words, words), (const int32_t *, chosen), (const uint32_t *, from0),
          (uint32_t *, to0), (const uint32_t *, from1), (uint32_t *, to1),
          (const uint32_t *, from2), (uint32_t *, to2), (const uint32_t *, from3),
          (uint32_t *, to3)) {
  const int64_t k = yoke_item(0), source = chosen[k];
  gather_row(words.of[0], from0, source, to0, k);
  gather_row(words.of[1], from1, source, to1, k);
  gather_row(words.of[2], from2, source, to2, k);
  gather_row(words.of[3], from3, source, to3, k);
}

YOKE_FLAT(unpack_rows, (int32_t, words), (int32_t, record_words), (int32_t, offset),
          (const uint32_t *, records), (uint32_t *, to)) {
  const int64_t k = yoke_item(0);
  for (int w = 0; w < words; w++) to[k * words + w] = records[k * record_words + offset + w];
}

// to[chosen[k]] += from[k], for rows of 64-bit integers.
YOKE_FLAT(add_rows, (int32_t, width), (const int32_t *, chosen), (const int64_t *, from),
          (int64_t *, to)) {
  const int64_t k = yoke_item(0);
  for (int c = 0; c < width; c++)
    yoke_atomic_add_int64(to + (int64_t)chosen[k] * width + c, from[k * width + c]);
}
