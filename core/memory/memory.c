#include "memory/buffer.h"
#include "memory/recording.h"

#include <string.h>

yoke_status yoke_memory_create(yoke_session *session) {
  yoke_memory *memory = yoke_allocate(&session->error, 1, sizeof *memory);
  if (!memory) return YOKE_FAILED;
  memory->session = session;
  yoke_stream *main_stream = NULL;
  const yoke_status status = yoke_stream_open(memory, NULL, &main_stream);
  if (status == YOKE_OK)
    session->memory = memory;
  else
    free(memory);
  return status;
}

// Clearing up after a failure must not replace that failure's message.
static void drain_quietly(yoke_memory *memory) {
  const yoke_error kept = memory->session->error;
  for (yoke_stream *stream = memory->streams; stream < memory->streams + YOKE_MAX_STREAMS; stream++)
    if (stream->queue && yoke_stream_drain(stream) != YOKE_OK) stream->done = stream->latest;
  memory->session->error = kept;
}

// Does not look into the stage, which may be gone already.
static void release_stage(yoke_memory *memory, const yoke_stage *stage) {
  drain_quietly(memory);
  yoke_recordings_release(memory, stage);
  for (int slot = 1; slot < memory->stream_slots; slot++)
    if (memory->streams[slot].stage == stage) yoke_stream_close(&memory->streams[slot]);

  yoke_owner **link = &memory->owners;
  while (*link && (*link)->stage != stage) link = &(*link)->next;
  yoke_owner *owner = *link;
  if (!owner) return;
  while (owner->ffts) yoke_fft_destroy(owner->ffts);
  while (owner->buffers) yoke_buffer_destroy(owner->buffers);
  *link = owner->next;
  free(owner);
}

void yoke_memory_release_stage(yoke_stage *stage) {
  if (stage->session->memory) release_stage(stage->session->memory, stage);
}

void yoke_memory_destroy(yoke_memory *memory) {
  if (!memory) return;
  while (memory->owners) release_stage(memory, memory->owners->stage);
  drain_quietly(memory);
  while (memory->recordings) yoke_recording_destroy(memory->recordings);
  (void)yoke_memory_trim(memory); // it has nothing to wait for, so it cannot fail
  while (memory->stream_slots) yoke_stream_close(&memory->streams[memory->stream_slots - 1]);
  yoke_sides_close(&memory->sides, memory->session);
  memory->session->memory = NULL;
  free(memory);
}

yoke_queue *yoke_memory_queue(const yoke_memory *memory) { return memory->streams[0].queue; }

static yoke_owner *find_owner(const yoke_memory *memory, const yoke_stage *stage) {
  yoke_owner *owner = memory->owners;
  while (owner && owner->stage != stage) owner = owner->next;
  return owner;
}

yoke_owner *yoke_memory_owner(yoke_stage *stage) {
  yoke_memory *memory = stage->session->memory;
  yoke_owner *owner = find_owner(memory, stage);
  if (owner) return owner;
  owner = yoke_allocate(&stage->session->error, 1, sizeof *owner);
  if (!owner) return NULL;
  *owner = (yoke_owner){.memory = memory, .stage = stage, .next = memory->owners};
  memory->owners = owner;
  return owner;
}

yoke_buffer *yoke_memory_find(const yoke_stage *stage, const char *name) {
  const yoke_owner *owner = find_owner(stage->session->memory, stage);
  yoke_buffer *buffer = owner ? owner->buffers : NULL;
  while (buffer && strcmp(buffer->spec.name, name) != 0) buffer = buffer->next;
  return buffer;
}

int yoke_memory_most_namesakes(const yoke_stage *stage, const char **name) {
  const yoke_owner *owner = find_owner(stage->session->memory, stage);
  int most = 0;
  for (const yoke_buffer *buffer = owner ? owner->buffers : NULL; buffer; buffer = buffer->next) {
    int count = 0;
    if (most && strcmp(buffer->spec.name, *name) == 0) continue;
    for (const yoke_buffer *other = buffer; other; other = other->next)
      count += strcmp(other->spec.name, buffer->spec.name) == 0;
    if (count > most) most = count, *name = buffer->spec.name;
  }
  return most;
}

yoke_stage *yoke_memory_stage_of(const yoke_buffer *buffer) { return buffer->owner->stage; }

yoke_usage yoke_memory_usage(const yoke_memory *memory, const yoke_stage *stage) {
  if (!stage) return memory->usage;
  const yoke_owner *owner = find_owner(memory, stage);
  return owner ? owner->usage : (yoke_usage){0};
}

const yoke_stage *yoke_memory_stage_at(const yoke_memory *memory, int index) {
  const yoke_owner *owner = memory->owners;
  for (; owner && index > 0; index--) owner = owner->next;
  return owner ? owner->stage : NULL;
}

const char *yoke_memory_kind_name(yoke_memory_kind kind) {
  static const char *const names[] = {[YOKE_MEMORY_DEVICE] = "device",
                                      [YOKE_MEMORY_PINNED] = "pinned",
                                      [YOKE_MEMORY_WRITE_COMBINED] = "write-combined",
                                      [YOKE_MEMORY_MAPPED] = "mapped"};
  return names[kind];
}
