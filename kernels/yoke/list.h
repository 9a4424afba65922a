// A list of int32_t for each item of a flat kernel, in the layout that suits the back end.
//
// The host gives every list the same `depth`, a multiple of YOKE_LIST_DEPTH_UNIT, and allocates
// `depth` entries for each item, with the items rounded up to a multiple of YOKE_LIST_ITEM_UNIT.
// A list holds fewer than `depth` entries. It is read in batches; the last one may be padded with
// the item's own index.
//
//   yoke_list_reader list = yoke_list_open(lists, depth, item, count);
//   while (yoke_list_next(&list))
//     for (int k = 0; k < yoke_list_size(&list); k++) use(list.entries[k]);
//
//   yoke_list_writer list = yoke_list_begin(lists, depth, item);
//   yoke_list_add(&list, entry);
//   count = yoke_list_end(&list);     // unless that is below the depth, the list is void
#ifndef YOKE_LIST_H
#define YOKE_LIST_H

#include <yoke/kernel.h>
#include <yoke/list_units.h>

#if YOKE_ON_GPU

// Lanes read neighbouring packs of four entries, so that a wave loads whole cache lines.
enum { YOKE_LIST_BATCH = 4, YOKE_LIST_PADDING = YOKE_LIST_BATCH };

typedef struct YOKE_ALIGNED(16) yoke_list_pack {
  int32_t entries[YOKE_LIST_BATCH];
} yoke_list_pack;

typedef struct yoke_list_writer {
  yoke_list_pack *packs, latest;
  int32_t item;
  int depth, count;
} yoke_list_writer;

typedef struct yoke_list_reader {
  const yoke_list_pack *packs;
  yoke_list_pack ahead;
  int32_t entries[YOKE_LIST_BATCH];
  int left;
} yoke_list_reader;

YOKE_FUNCTION int64_t yoke_list_first_pack(int depth, int32_t item) {
  const int64_t place = item & (YOKE_LIST_ITEM_UNIT - 1);
  return (item - place) * (depth / YOKE_LIST_BATCH) + place;
}

// A list passes once through a kernel, so it should not push the data that it indexes out of the
// cache.
YOKE_FUNCTION yoke_list_pack yoke_list_load(const yoke_list_pack *pack) {
#ifdef __CUDA_ARCH__
  const int4 words = __ldcs((const int4 *)pack);
  return {{words.x, words.y, words.z, words.w}};
#else
  return *pack;
#endif
}

YOKE_FUNCTION void yoke_list_store(yoke_list_pack *to, yoke_list_pack pack) {
#ifdef __CUDA_ARCH__
  __stcs((int4 *)to, {pack.entries[0], pack.entries[1], pack.entries[2], pack.entries[3]});
#else
  *to = pack;
#endif
}

YOKE_FUNCTION yoke_list_writer yoke_list_begin(int32_t *lists, int depth, int32_t item) {
  const yoke_list_writer list = {
      (yoke_list_pack *)lists + yoke_list_first_pack(depth, item), {{0, 0, 0, 0}}, item, depth, 0};
  return list;
}

// Fastest where the lanes of a wave add together.
YOKE_FUNCTION void yoke_list_add(yoke_list_writer *list, int32_t entry) {
  const int32_t *older = list->latest.entries;
  const yoke_list_pack shifted = {{older[1], older[2], older[3], entry}};
  list->latest = shifted;
  if (++list->count & (YOKE_LIST_BATCH - 1) || list->count > list->depth) return;
  yoke_list_store(list->packs, shifted);
  list->packs += YOKE_LIST_ITEM_UNIT;
}

// One pack under way for each lane does not cover the latency of memory.
YOKE_FUNCTION void yoke_list_prefetch(const yoke_list_reader *list) {
#ifdef __CUDA_ARCH__
  const int packs_ahead = 4;
  const yoke_list_pack *later = list->packs + packs_ahead * YOKE_LIST_ITEM_UNIT;
  if (list->left > packs_ahead * YOKE_LIST_BATCH)
    asm volatile("prefetch.global.L2 [%0];" ::"l"(later));
#else
  (void)list;
#endif
}

YOKE_FUNCTION yoke_list_reader yoke_list_open(const int32_t *lists, int depth, int32_t item,
                                              int count) {
  const yoke_list_pack *packs = (const yoke_list_pack *)lists + yoke_list_first_pack(depth, item);
  // The load does not wait for `count`: an empty list has room for a pack too.
  const yoke_list_reader list = {packs, yoke_list_load(packs), {0, 0, 0, 0}, count};
  return list;
}

YOKE_FUNCTION bool yoke_list_next(yoke_list_reader *list) {
  if (list->left <= 0) return false;
  YOKE_UNROLL
  for (int k = 0; k < YOKE_LIST_BATCH; k++) list->entries[k] = list->ahead.entries[k];
  list->left -= YOKE_LIST_BATCH;
  list->packs += YOKE_LIST_ITEM_UNIT;
  if (list->left > 0) list->ahead = yoke_list_load(list->packs);
  yoke_list_prefetch(list);
  return true;
}

// A constant, so that loops over a batch unroll and it stays in registers.
#define yoke_list_size(list) ((int)YOKE_LIST_BATCH)

#else

// A list is contiguous, and padded to whole vectors.
enum { YOKE_LIST_BATCH = 128, YOKE_LIST_PADDING = YOKE_LIST_DEPTH_UNIT };

typedef struct yoke_list_writer {
  int32_t *entries;
  int32_t item;
  int depth, count;
} yoke_list_writer;

typedef struct yoke_list_reader {
  const int32_t *entries;
  int size, left;
} yoke_list_reader;

YOKE_FUNCTION yoke_list_writer yoke_list_begin(int32_t *lists, int depth, int32_t item) {
  const yoke_list_writer list = {lists + (int64_t)item * depth, item, depth, 0};
  return list;
}

YOKE_FUNCTION void yoke_list_add(yoke_list_writer *list, int32_t entry) {
  if (list->count < list->depth) list->entries[list->count] = entry;
  list->count++;
}

YOKE_FUNCTION yoke_list_reader yoke_list_open(const int32_t *lists, int depth, int32_t item,
                                              int count) {
  const yoke_list_reader list = {lists + (int64_t)item * depth, 0,
                                 (count + YOKE_LIST_PADDING - 1) & -YOKE_LIST_PADDING};
  return list;
}

YOKE_FUNCTION bool yoke_list_next(yoke_list_reader *list) {
  list->entries += list->size;
  list->size = list->left < YOKE_LIST_BATCH ? list->left : YOKE_LIST_BATCH;
  list->left -= list->size;
  return list->size > 0;
}

#define yoke_list_size(list) ((list)->size)

#endif

// Returns the count without the padding. Unless that is below the depth, the list is void.
YOKE_FUNCTION int yoke_list_end(yoke_list_writer *list) {
  const int count = list->count;
  do yoke_list_add(list, list->item);
  while (list->count % YOKE_LIST_PADDING);
  return count;
}

#endif
