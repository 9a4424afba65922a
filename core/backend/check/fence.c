// Page protection does most of the work. On the edges, bytes outside all ranges are poisoned for
// the kernel, and those that it may not write are compared afterwards.
#include "backend/check/fence.h"

#include <errno.h>
#include <sys/mman.h>

// A fault further from every range than this is blamed on none of them.
enum { NEAR_BYTES = 1 << 16 };

static char *page_of(char *address) { return address - (uintptr_t)address % check_page_bytes(); }

static char *back_of(const check_fence *fence, const check_range *range) {
  return check_block_reach(fence->blocks, YOKE_DEVICE, range->begin, range->end - range->begin);
}

static yoke_status validate(const check_fence *fence) {
  for (const check_range *a = fence->ranges; a < fence->ranges + fence->range_count; a++) {
    if (!back_of(fence, a))
      return yoke_fail(fence->error, YOKE_FAILED, "%s is not within live device memory", a->label);
    for (const check_range *b = fence->ranges; b < a; b++)
      if (((a->access | b->access) & YOKE_WRITE) && a->begin < b->end && b->begin < a->end)
        return yoke_fail(fence->error, YOKE_FAILED, "%s overlaps %s, and one of them is written",
                         b->label, a->label);
  }
  return YOKE_OK;
}

// Copies between two images of an edge the bytes that ranges with `access` cover.
static void copy_declared(const check_fence *fence, const check_edge *edge, yoke_access access,
                          char *to, const char *from) {
  const ptrdiff_t page = (ptrdiff_t)check_page_bytes();
  for (int i = 0; i < fence->range_count; i++) {
    const check_range *range = &fence->ranges[i];
    ptrdiff_t begin = range->begin - edge->front, end = range->end - edge->front;
    if (begin < 0) begin = 0;
    if (end > page) end = page;
    if ((range->access & access) && begin < end) memcpy(to + begin, from + begin, end - begin);
  }
}

static void add_edge(check_fence *fence, const check_range *range, char *boundary) {
  char *front = page_of(boundary);
  if (front == boundary) return;
  for (int i = 0; i < fence->edge_count; i++)
    if (fence->edges[i].front == front) return;

  const size_t page = check_page_bytes();
  char *saved = fence->copies + 2 * page * fence->edge_count;
  const check_edge edge = {front, back_of(fence, range) + (front - range->begin), saved,
                           saved + page};
  fence->edges[fence->edge_count++] = edge;
  memcpy(edge.saved, edge.back, page);
  check_poison(edge.back, page);
  copy_declared(fence, &edge, YOKE_READ, edge.back, edge.saved);
  memcpy(edge.expected, edge.back, page);
}

static bool protect_range(const check_range *range, int protection) {
  char *first = page_of(range->begin);
  return mprotect(first, range->end - first, protection) == 0;
}

static bool protect_mapped_blocks(const check_fence *fence, int protection) {
  bool done = true;
  for (const check_block *block = fence->blocks; block; block = block->next)
    if (block->kind == YOKE_MEMORY_MAPPED)
      done &= mprotect(block->front, block->bytes, protection) == 0;
  return done;
}

// Written ranges come last, since they may share a page with one that is read.
static bool open_ranges(const check_fence *fence) {
  bool done = protect_mapped_blocks(fence, PROT_NONE);
  for (int i = 0; i < fence->range_count; i++)
    if (fence->ranges[i].access == YOKE_READ) done &= protect_range(&fence->ranges[i], PROT_READ);
  for (int i = 0; i < fence->range_count; i++)
    if (fence->ranges[i].access != YOKE_READ)
      done &= protect_range(&fence->ranges[i], PROT_READ | PROT_WRITE);
  return done;
}

yoke_status check_fence_raise(check_fence *fence) {
  YOKE_TRY(validate(fence));
  fence->copies = malloc(4 * check_page_bytes() * fence->range_count + 1);
  if (!fence->copies) return yoke_fail(fence->error, YOKE_FAILED, "out of host memory");
  for (int i = 0; i < fence->range_count; i++) {
    const check_range *range = &fence->ranges[i];
    if (range->access == YOKE_WRITE) check_poison(back_of(fence, range), range->end - range->begin);
    add_edge(fence, range, range->begin);
    add_edge(fence, range, range->end);
  }
  if (open_ranges(fence)) return YOKE_OK;
  return yoke_fail(fence->error, YOKE_FAILED, "cannot protect memory: %s", strerror(errno));
}

yoke_status check_fence_inspect(check_fence *fence) {
  for (const check_edge *edge = fence->edges; edge < fence->edges + fence->edge_count; edge++) {
    copy_declared(fence, edge, YOKE_WRITE, edge->expected, edge->back);
    if (memcmp(edge->expected, edge->back, check_page_bytes()) == 0) continue;
    size_t changed = 0;
    while (edge->expected[changed] == edge->back[changed]) changed++;
    check_fence_explain(fence, edge->front + changed);
    return YOKE_FAILED;
  }
  return YOKE_OK;
}

void check_fence_lower(check_fence *fence) {
  if (!fence->copies) return;
  for (const check_edge *edge = fence->edges; edge < fence->edges + fence->edge_count; edge++) {
    copy_declared(fence, edge, YOKE_WRITE, edge->saved, edge->back);
    memcpy(edge->back, edge->saved, check_page_bytes());
  }
  for (int i = 0; i < fence->range_count; i++) protect_range(&fence->ranges[i], PROT_NONE);
  protect_mapped_blocks(fence, PROT_READ | PROT_WRITE);
  free(fence->copies);
}

static size_t distance(const check_range *range, const char *address) {
  if (address < range->begin) return range->begin - address;
  return address < range->end ? 0 : address - range->end + 1;
}

// The range that a stray address most likely came from: none in another block can be.
static const check_range *nearest_range(const check_fence *fence, const char *address) {
  const bool in_block = check_block_reach(fence->blocks, YOKE_DEVICE, address, 1);
  const check_range *nearest = NULL;
  for (const check_range *range = fence->ranges; range < fence->ranges + fence->range_count;
       range++) {
    const size_t gap = distance(range, address);
    const char *lower = address < range->begin ? address : range->end - 1;
    if (in_block ? !check_block_reach(fence->blocks, YOKE_DEVICE, lower, gap + 1)
                 : gap > NEAR_BYTES)
      continue;
    if (!nearest || gap < distance(nearest, address)) nearest = range;
  }
  return nearest;
}

void check_fence_explain(const check_fence *fence, const void *address) {
  const check_range *range = nearest_range(fence, address);
  if (!range)
    yoke_error_set(fence->error,
                   "it reaches for %p, in no buffer that it declares; is an index wrong or unset?",
                   address);
  else if (distance(range, address) == 0)
    yoke_error_set(fence->error, "it writes byte %td of %s, which is declared for reading",
                   (const char *)address - range->begin, range->label);
  else
    yoke_error_set(fence->error, "it reaches for byte %td of %s, outside the %td bytes declared",
                   (const char *)address - range->begin, range->label, range->end - range->begin);
}
