// Moves rows of any per-atom array, as 32-bit words. A record is several arrays' rows side by side.
#include <yoke/kernel.h>

// to[k] = from[chosen[k]], at word `offset` of a record of `record_words`.
YOKE_FLAT(gather_rows, (int32_t, words), (int32_t, record_words), (int32_t, offset),
          (const int32_t *, chosen), (const uint32_t *, from), (uint32_t *, to)) {
  const int64_t k = yoke_item(0);
  const uint32_t *source = from + (int64_t)chosen[k] * words;
  uint32_t *target = to + k * record_words + offset;
  if ((words | record_words | offset) % 2 == 0)
    for (int w = 0; w < words / 2; w++) ((uint64_t *)target)[w] = ((const uint64_t *)source)[w];
  else
    for (int w = 0; w < words; w++) target[w] = source[w];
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
