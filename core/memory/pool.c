#include "memory/buffer.h"

enum {
  KIB = 1024,
  MIB = 1024 * KIB,
  SMALLEST_BLOCK = 256,
  LARGEST_POOLED_BLOCK = 256 * KIB,
  MOST_IDLE_BYTES = 4 * MIB // in each pool
};

size_t yoke_block_size_for(size_t bytes, bool grown) {
  if (bytes <= LARGEST_POOLED_BLOCK) {
    size_t size = SMALLEST_BLOCK;
    while (size < bytes) size *= 2;
    return size;
  }
  // An eighth while that is cheap, and then 3%, or 1% for a need that may never change.
  const size_t cheap = bytes / 8 < MIB ? bytes / 8 : MIB;
  const size_t share = bytes / (grown ? 32 : 100);
  const size_t size = bytes + (share > cheap ? share : cheap);
  return size - size % SMALLEST_BLOCK;
}

static void add_bytes(yoke_usage *usage, yoke_memory_kind kind, int64_t bytes) {
  const uint64_t current = usage->current[kind] += (uint64_t)bytes;
  if (current > usage->peak[kind]) usage->peak[kind] = current;
}

static void charge(yoke_usage *usage, const yoke_block *block) {
  add_bytes(usage, block->kind, (int64_t)block->bytes);
}

void yoke_memory_account(yoke_memory *memory, yoke_memory_kind kind, int64_t bytes) {
  add_bytes(&memory->usage, kind, bytes);
}

void yoke_block_hand_over(yoke_block *block, yoke_owner *owner) {
  if (!block || block->owner == owner) return;
  if (block->owner) block->owner->usage.current[block->kind] -= block->bytes;
  if (owner) charge(&owner->usage, block);
  block->owner = owner;
}

static yoke_status release(yoke_memory *memory, yoke_block *block) {
  const yoke_status status = yoke_history_wait(&block->history, YOKE_WRITE, memory);
  memory->session->backend->release(memory->session->device, block->kind, block->address);
  memory->usage.current[block->kind] -= block->bytes;
  free(block);
  return status;
}

static yoke_block *unlink_idle(yoke_pool *pool, yoke_block **link) {
  yoke_block *block = *link;
  *link = block->next_idle;
  pool->idle_bytes -= block->bytes;
  return block;
}

yoke_status yoke_memory_trim(yoke_memory *memory) {
  yoke_status status = YOKE_OK;
  for (yoke_pool *pool = memory->pools; pool < memory->pools + YOKE_MEMORY_KINDS; pool++)
    while (pool->idle)
      if (release(memory, unlink_idle(pool, &pool->idle)) != YOKE_OK) status = YOKE_FAILED;
  return status;
}

static double mebibytes(uint64_t bytes) { return (double)bytes / MIB; }

static void describe_holder(const yoke_owner *owner, yoke_memory_kind kind, yoke_error *error) {
  const char *name = NULL;
  size_t largest = 0;
  for (const yoke_buffer *buffer = owner->buffers; buffer; buffer = buffer->next) {
    const yoke_contents *contents = &buffer->contents;
    const yoke_block *block =
        kind == buffer->home_kind ? contents->home.block : contents->mirror.block;
    if (!block || block->kind != kind || block->bytes <= largest) continue;
    name = buffer->spec.name;
    largest = block->bytes;
  }
  if (name)
    yoke_error_set(error, "%s\n  %s holds %.1f MiB, of which %.1f MiB in '%s'", error->message,
                   owner->stage->name, mebibytes(owner->usage.current[kind]), mebibytes(largest),
                   name);
}

static yoke_status fail_for_lack(const yoke_owner *asker, yoke_memory_kind kind, size_t bytes,
                                 const char *name) {
  const yoke_memory *memory = asker->memory;
  yoke_error *error = &memory->session->error;
  yoke_error_set(error,
                 "no %.1f MiB of %s memory for the buffer '%s/%s', beside the %.1f MiB that this "
                 "rank holds (%s); use more ranks or a smaller problem",
                 mebibytes(bytes), yoke_memory_kind_name(kind), asker->stage->name, name,
                 mebibytes(memory->usage.current[kind]), error->message);
  for (const yoke_owner *owner = memory->owners; owner; owner = owner->next)
    describe_holder(owner, kind, error);
  return YOKE_FAILED;
}

static yoke_status allocate(const yoke_owner *asker, yoke_memory_kind kind, size_t bytes,
                            const char *name, yoke_block **block) {
  yoke_memory *memory = asker->memory;
  yoke_session *session = memory->session;
  void *address = NULL;
  if (session->backend->allocate(session->device, kind, bytes, &address) != YOKE_OK) {
    YOKE_TRY(yoke_memory_trim(memory));
    if (session->backend->allocate(session->device, kind, bytes, &address) != YOKE_OK)
      return fail_for_lack(asker, kind, bytes, name);
  }
  *block = yoke_allocate(&session->error, 1, sizeof **block);
  if (!*block) {
    session->backend->release(session->device, kind, address);
    return YOKE_FAILED;
  }
  **block = (yoke_block){.address = address, .bytes = bytes, .kind = kind};
  charge(&memory->usage, *block);
  return YOKE_OK;
}

yoke_status yoke_block_take(yoke_owner *owner, yoke_memory_kind kind, size_t bytes,
                            const char *name, yoke_block **block) {
  yoke_pool *pool = &owner->memory->pools[kind];
  yoke_block **link = &pool->idle;
  while (*link && (*link)->bytes != bytes) link = &(*link)->next_idle;
  if (*link)
    *block = unlink_idle(pool, link);
  else
    YOKE_TRY(allocate(owner, kind, bytes, name, block));
  yoke_block_hand_over(*block, owner);
  return YOKE_OK;
}

yoke_status yoke_block_give_back(yoke_block **block) {
  yoke_block *spare = *block;
  if (!spare) return YOKE_OK;
  *block = NULL;
  yoke_memory *memory = spare->owner->memory;
  yoke_pool *pool = &memory->pools[spare->kind];
  yoke_block_hand_over(spare, NULL);
  if (spare->bytes > LARGEST_POOLED_BLOCK || pool->idle_bytes + spare->bytes > MOST_IDLE_BYTES)
    return release(memory, spare);
  spare->next_idle = pool->idle;
  pool->idle = spare;
  pool->idle_bytes += spare->bytes;
  return YOKE_OK;
}
