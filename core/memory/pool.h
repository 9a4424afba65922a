// Blocks of the back end's memory, and the accounts of who holds them.
//
// A block is one allocation, so that `check` can guard each buffer by itself. Small blocks come in
// powers of two and wait in a pool for their next user; large ones go straight back.
#ifndef YOKE_MEMORY_POOL_H
#define YOKE_MEMORY_POOL_H

#include "memory/stream.h"

typedef struct yoke_owner yoke_owner;

typedef struct yoke_block {
  char *address;
  size_t bytes;
  yoke_history history; // outlives a user, so the next one is ordered behind work still queued
  yoke_memory_kind kind;
  yoke_owner *owner;
  struct yoke_block *next_idle;
} yoke_block;

typedef struct yoke_pool {
  yoke_block *idle;
  size_t idle_bytes;
} yoke_pool;

// The size of block for `bytes`, with room to spare: more where the need has `grown` before.
size_t yoke_block_size_for(size_t bytes, bool grown);

// `name` is the buffer's, for the message.
yoke_status yoke_block_take(yoke_owner *owner, yoke_memory_kind kind, size_t bytes,
                            const char *name, yoke_block **block);
// Sets *block to NULL, which it also takes. The block is gone even if waiting for its work fails.
yoke_status yoke_block_give_back(yoke_block **block);
// Takes NULL.
void yoke_block_hand_over(yoke_block *block, yoke_owner *owner);

// Returns all idle blocks to the back end.
yoke_status yoke_memory_trim(yoke_memory *memory);

#endif
