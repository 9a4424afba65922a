// A rank's buffers, streams and pools, as the rest of the core uses them.
#ifndef YOKE_MEMORY_MEMORY_H
#define YOKE_MEMORY_MEMORY_H

#include "backend/backend.h"

// Sets session->memory and makes the main stream. Needs the timers and an open device.
yoke_status yoke_memory_create(yoke_session *session);
// Releases the stages that are left, then the pools. Takes NULL. Detach the timers first.
void yoke_memory_destroy(yoke_memory *memory);

// The main stream.
yoke_queue *yoke_memory_queue(const yoke_memory *memory);

// For calls that a replay could not repeat: fails with "cannot `action`" while a recording is open.
yoke_status yoke_memory_forbid_recording(yoke_memory *memory, const char *action);

// Waits for all queued work and frees the stage's buffers, plans, streams and recordings.
// Call it before yoke_jit_release_stage, since that work may use the stage's kernels.
void yoke_memory_release_stage(yoke_stage *stage);

// The stage's latest buffer of this name, or NULL.
yoke_buffer *yoke_memory_find(const yoke_stage *stage, const char *name);
// The most buffers of the stage that have one name, and that name.
int yoke_memory_most_namesakes(const yoke_stage *stage, const char **name);
yoke_stage *yoke_memory_stage_of(const yoke_buffer *buffer);

// Bytes held from the back end, spare room included.
typedef struct yoke_usage {
  uint64_t current[YOKE_MEMORY_KINDS], peak[YOKE_MEMORY_KINDS];
} yoke_usage;

// Of a stage until it is released, or, for NULL, of the rank, with the pools' idle blocks.
yoke_usage yoke_memory_usage(const yoke_memory *memory, const yoke_stage *stage);
// Counts to the rank memory that the core takes from the back end itself, or gives back (negative).
void yoke_memory_account(yoke_memory *memory, yoke_memory_kind kind, int64_t bytes);
// The stages that own buffers, the latest first; NULL past the last.
const yoke_stage *yoke_memory_stage_at(const yoke_memory *memory, int index);
// "device", "pinned", "write-combined" or "mapped".
const char *yoke_memory_kind_name(yoke_memory_kind kind);

#endif
