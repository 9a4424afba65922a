// A recording is a list of work. Where the back end has graphs, a replay does each piece's
// bookkeeping and then launches one graph, captured for the addresses that the buffers have.
#include "memory/recording.h"

#include "timing/timers.h"

#include <string.h>

// Buffers that are swapped between replays come back to the same few addresses.
enum { KEPT_GRAPHS = 4, VALUE_ALIGNMENT = _Alignof(max_align_t) };

typedef struct place {
  const void *address;
  size_t bytes;
} place;

typedef struct step {
  yoke_work work;
  yoke_argument arguments[YOKE_MAX_ARGUMENTS];
  yoke_binding binding;
  place captured[KEPT_GRAPHS][YOKE_MAX_ARGUMENTS]; // the parameters that each graph has
  struct step *next;
  _Alignas(VALUE_ALIGNMENT) char data[]; // the values, then the name
} step;

struct yoke_recording {
  const yoke_services *services;
  yoke_memory *memory;
  const yoke_stage *stage;
  step *steps, **end_of_steps;
  bool lost_a_buffer;
  yoke_graph *graphs[KEPT_GRAPHS];
  int oldest_graph;
  yoke_recording *next;
};

yoke_status yoke_memory_forbid_recording(yoke_memory *memory, const char *action) {
  if (!memory->open_recording) return YOKE_OK;
  return yoke_fail(&memory->session->error, YOKE_FAILED,
                   "cannot %s between yoke_recording_begin and yoke_recording_end", action);
}

yoke_status yoke_recording_begin(yoke_stage *stage, yoke_recording **recording) {
  yoke_memory *memory = stage->session->memory;
  YOKE_TRY(yoke_memory_forbid_recording(memory, "begin another recording"));
  yoke_recording *made = yoke_allocate(&stage->session->error, 1, sizeof *made);
  if (!made) return YOKE_FAILED;
  *made = (yoke_recording){.services = stage->session->services,
                           .memory = memory,
                           .stage = stage,
                           .end_of_steps = &made->steps,
                           .next = memory->recordings};
  *recording = memory->recordings = memory->open_recording = made;
  return YOKE_OK;
}

yoke_status yoke_recording_end(yoke_recording *recording) {
  yoke_memory *memory = recording->memory;
  if (memory->open_recording != recording)
    return yoke_fail(&memory->session->error, YOKE_FAILED, "this recording has ended already");
  memory->open_recording = NULL;
  return YOKE_OK;
}

static size_t room_for_value(const yoke_argument *argument) {
  if (argument->buffer) return 0;
  return (argument->value_bytes + VALUE_ALIGNMENT - 1) / VALUE_ALIGNMENT * VALUE_ALIGNMENT;
}

yoke_status yoke_recording_add(yoke_recording *recording, const yoke_work *work) {
  const size_t name_bytes = strlen(work->name) + 1;
  size_t bytes = sizeof(step) + name_bytes;
  for (int k = 0; k < work->count; k++) bytes += room_for_value(&work->arguments[k]);
  step *made = yoke_allocate(&recording->memory->session->error, 1, bytes);
  if (!made) return YOKE_FAILED;

  char *data = made->data;
  for (int k = 0; k < work->count; k++) {
    yoke_argument *argument = &made->arguments[k];
    *argument = work->arguments[k];
    if (!argument->buffer) argument->value = memcpy(data, argument->value, argument->value_bytes);
    data += room_for_value(argument);
  }
  made->work = *work;
  made->work.arguments = made->arguments;
  made->work.name = memcpy(data, work->name, name_bytes);
  *recording->end_of_steps = made;
  recording->end_of_steps = &made->next;
  return YOKE_OK;
}

static place place_of(const step *at, int index) {
  return (place){at->binding.parameters[index].address, at->binding.parameters[index].bytes};
}

static bool graph_fits(const yoke_recording *recording, int slot) {
  if (!recording->graphs[slot]) return false;
  for (const step *at = recording->steps; at; at = at->next)
    for (int k = 0; k < at->work.count; k++) {
      const place now = place_of(at, k), then = at->captured[slot][k];
      if (now.address != then.address || now.bytes != then.bytes) return false;
    }
  return true;
}

// Waits first, since the graph may still be queued.
static yoke_status drop_graph(yoke_recording *recording, int slot) {
  if (!recording->graphs[slot]) return YOKE_OK;
  yoke_session *session = recording->memory->session;
  const yoke_status status = yoke_stream_drain(yoke_memory_stream(recording->memory, NULL));
  session->backend->graph_destroy(session->device, recording->graphs[slot]);
  recording->graphs[slot] = NULL;
  return status;
}

static yoke_status capture(yoke_recording *recording, int slot, yoke_stream *stream) {
  yoke_session *session = stream->session;
  YOKE_TRY(drop_graph(recording, slot));
  YOKE_TRY(session->backend->graph_begin(session->device, stream->queue));
  yoke_status status = YOKE_OK;
  for (step *at = recording->steps; at && status == YOKE_OK; at = at->next) {
    for (int k = 0; k < at->work.count; k++) at->captured[slot][k] = place_of(at, k);
    status = yoke_binding_enqueue(&at->binding, stream);
  }
  if (status == YOKE_OK)
    return session->backend->graph_end(session->device, stream->queue, &recording->graphs[slot]);

  // The capture has to end in any case.
  const yoke_error cause = session->error;
  yoke_graph *graph = NULL;
  if (session->backend->graph_end(session->device, stream->queue, &graph) == YOKE_OK)
    session->backend->graph_destroy(session->device, graph);
  session->error = cause;
  return status;
}

static yoke_status launch_graph(yoke_recording *recording, yoke_stream *stream) {
  int slot = 0;
  while (slot < KEPT_GRAPHS && !graph_fits(recording, slot)) slot++;
  if (slot == KEPT_GRAPHS) {
    slot = recording->oldest_graph;
    recording->oldest_graph = (slot + 1) % KEPT_GRAPHS;
    YOKE_TRY(capture(recording, slot, stream));
  }
  yoke_session *session = stream->session;
  yoke_timers_begin_work(session->timers, "replay", stream->queue);
  const yoke_status status =
      session->backend->graph_launch(session->device, stream->queue, recording->graphs[slot]);
  yoke_timers_end_work(session->timers);
  return status;
}

// All uploads can go ahead of the graph: they bring only rows that no earlier step has touched.
static yoke_status replay_as_graph(yoke_recording *recording, yoke_stream *stream) {
  for (step *at = recording->steps; at; at = at->next) {
    YOKE_TRY(yoke_work_bind(&at->work, stream->session, &at->binding));
    YOKE_TRY(yoke_binding_prepare(&at->binding, stream));
    YOKE_TRY(yoke_binding_fulfil(&at->binding));
  }
  YOKE_TRY(launch_graph(recording, stream));
  yoke_stream_draw_ticket(stream);
  for (const step *at = recording->steps; at; at = at->next)
    yoke_binding_note(&at->binding, stream);
  return recording->memory->stream_slots > 1 ? yoke_stream_mark(stream) : YOKE_OK;
}

yoke_status yoke_recording_replay(yoke_recording *recording) {
  yoke_memory *memory = recording->memory;
  YOKE_TRY(yoke_memory_forbid_recording(memory, "replay"));
  if (recording->lost_a_buffer)
    return yoke_fail(&memory->session->error, YOKE_FAILED,
                     "a recording of '%s' uses a buffer that has been destroyed",
                     recording->stage->name);
  yoke_stream *stream = yoke_memory_stream(memory, NULL);
  if (memory->session->backend->graph_begin && recording->steps)
    return replay_as_graph(recording, stream);
  for (const step *at = recording->steps; at; at = at->next)
    YOKE_TRY(yoke_work_submit(&at->work, stream));
  return YOKE_OK;
}

void yoke_recording_destroy(yoke_recording *recording) {
  if (!recording) return;
  yoke_memory *memory = recording->memory;
  if (memory->open_recording == recording) memory->open_recording = NULL;
  yoke_recording **link = &memory->recordings;
  while (*link != recording) link = &(*link)->next;
  *link = recording->next;

  const yoke_error kept = memory->session->error;
  for (int slot = 0; slot < KEPT_GRAPHS; slot++) (void)drop_graph(recording, slot);
  memory->session->error = kept;
  for (step *at = recording->steps, *next = NULL; at; at = next) {
    next = at->next;
    free(at);
  }
  free(recording);
}

void yoke_recordings_forget(yoke_memory *memory, const yoke_buffer *buffer) {
  for (yoke_recording *recording = memory->recordings; recording; recording = recording->next)
    for (const step *at = recording->steps; at; at = at->next)
      for (int k = 0; k < at->work.count; k++)
        recording->lost_a_buffer |= at->arguments[k].buffer == buffer;
}

void yoke_recordings_release(yoke_memory *memory, const yoke_stage *stage) {
  for (yoke_recording *recording = memory->recordings, *next = NULL; recording; recording = next) {
    next = recording->next;
    if (recording->stage == stage) yoke_recording_destroy(recording);
  }
}
