// The blocks of memory that `check` hands out.
#ifndef YOKE_BACKEND_CHECK_MEMORY_H
#define YOKE_BACKEND_CHECK_MEMORY_H

#include "backend/backend.h"

// The same pages are mapped twice, so that the back end can reach what it bars to everyone else.
typedef struct check_block {
  struct check_block *next;
  yoke_memory_kind kind;
  size_t bytes;
  char *front; // the address handed out, between two guard pages
  char *back;  // always readable and writable
  int file;    // behind memory that processes share, or -1
} check_block;

size_t check_page_bytes(void);
size_t check_whole_pages(size_t bytes);

// Fills with a pattern that is NaN as a float or a double, and huge as an integer.
void check_poison(void *memory, size_t bytes);

// Whole pages between two guard pages, or NULL with the message set.
char *check_map_guarded(yoke_error *error, size_t bytes);
void check_unmap_guarded(char *memory, size_t bytes);

yoke_status check_block_create(yoke_error *error, check_block **blocks, yoke_memory_kind kind,
                               size_t bytes, void **memory);
// Device memory with the contents of `file`, which it takes over also if it fails.
yoke_status check_block_map(yoke_error *error, check_block **blocks, int file, size_t bytes,
                            void **memory);
void check_block_destroy(check_block **blocks, const void *memory);

// The back address of a range that lies within one block that `side` may use, or else NULL.
char *check_block_reach(const check_block *blocks, yoke_side side, const void *address,
                        size_t bytes);

#endif
