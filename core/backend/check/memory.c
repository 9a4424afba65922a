#include "backend/check/memory.h"

#include <errno.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

size_t check_page_bytes(void) { return (size_t)sysconf(_SC_PAGESIZE); }

size_t check_whole_pages(size_t bytes) {
  const size_t page = check_page_bytes();
  return bytes ? (bytes + page - 1) / page * page : page;
}

void check_poison(void *memory, size_t bytes) {
  static const uint32_t pattern[2] = {0x7ffdead1, 0x7ffdead1};
  // The phase goes by the address, so a range may start anywhere.
  size_t done = bytes < sizeof *pattern ? bytes : sizeof *pattern;
  if (done) memcpy(memory, (const char *)pattern + (uintptr_t)memory % sizeof *pattern, done);
  for (; done < bytes; done *= 2)
    memcpy((char *)memory + done, memory, done < bytes - done ? done : bytes - done);
}

static void set_mapping_error(yoke_error *error, size_t bytes) {
  yoke_error_set(error, "out of memory: check cannot map %zu bytes: %s", bytes, strerror(errno));
}

char *check_map_guarded(yoke_error *error, size_t bytes) {
  const size_t page = check_page_bytes(), inner = check_whole_pages(bytes);
  char *outer = mmap(NULL, inner + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (outer != MAP_FAILED && mprotect(outer + page, inner, PROT_READ | PROT_WRITE) == 0)
    return outer + page;
  set_mapping_error(error, bytes);
  if (outer != MAP_FAILED) munmap(outer, inner + 2 * page);
  return NULL;
}

void check_unmap_guarded(char *memory, size_t bytes) {
  const size_t page = check_page_bytes();
  if (memory) munmap(memory - page, check_whole_pages(bytes) + 2 * page);
}

static bool map_twice(check_block *block) {
  const size_t bytes = check_whole_pages(block->bytes);
  const int flags = MAP_SHARED | (block->file < 0 ? MAP_ANONYMOUS : 0);
  char *back = mmap(NULL, bytes, PROT_READ | PROT_WRITE, flags, block->file, 0);
  if (back == MAP_FAILED) return false;
  block->back = back;
  // With an old size of zero, mremap makes a second mapping of shared pages. UCX, which many MPI
  // libraries load, replaces the C library's function with one that drops the last argument.
  if (syscall(SYS_mremap, back, 0L, bytes, (long)(MREMAP_MAYMOVE | MREMAP_FIXED), block->front) < 0)
    return false;
  return block->kind != YOKE_MEMORY_DEVICE || mprotect(block->front, bytes, PROT_NONE) == 0;
}

static void free_block(check_block *block) {
  check_unmap_guarded(block->front, block->bytes);
  if (block->back) munmap(block->back, check_whole_pages(block->bytes));
  if (block->file >= 0) close(block->file);
  free(block);
}

static yoke_status add_block(yoke_error *error, check_block **blocks, yoke_memory_kind kind,
                             int file, size_t bytes, void **memory) {
  check_block *block = yoke_allocate(error, 1, sizeof *block);
  if (!block) {
    if (file >= 0) close(file);
    return YOKE_FAILED;
  }
  *block = (check_block){*blocks, kind, bytes, check_map_guarded(error, bytes), NULL, file};
  if (!block->front || !map_twice(block)) {
    if (block->front) set_mapping_error(error, bytes);
    free_block(block);
    return YOKE_FAILED;
  }
  *blocks = block;
  *memory = block->front;
  return YOKE_OK;
}

yoke_status check_block_create(yoke_error *error, check_block **blocks, yoke_memory_kind kind,
                               size_t bytes, void **memory) {
  YOKE_TRY(add_block(error, blocks, kind, -1, bytes, memory));
  check_poison((*blocks)->back, bytes);
  return YOKE_OK;
}

yoke_status check_block_map(yoke_error *error, check_block **blocks, int file, size_t bytes,
                            void **memory) {
  return add_block(error, blocks, YOKE_MEMORY_DEVICE, file, bytes, memory);
}

void check_block_destroy(check_block **blocks, const void *memory) {
  while (*blocks && (*blocks)->front != memory) blocks = &(*blocks)->next;
  check_block *block = *blocks;
  if (!block) return;
  *blocks = block->next;
  free_block(block);
}

char *check_block_reach(const check_block *blocks, yoke_side side, const void *address,
                        size_t bytes) {
  for (const check_block *block = blocks; block; block = block->next) {
    const size_t offset = (uintptr_t)address - (uintptr_t)block->front;
    if (offset > block->bytes || bytes > block->bytes - offset) continue;
    const bool usable = block->kind == YOKE_MEMORY_MAPPED ||
                        (block->kind == YOKE_MEMORY_DEVICE) == (side == YOKE_DEVICE);
    return usable ? block->back + offset : NULL;
  }
  return NULL;
}
