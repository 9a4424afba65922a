// A buffer's life and length.
#include "base/spec.h"
#include "memory/coherence.h"
#include "memory/recording.h"

#include <inttypes.h>

// More than any machine has, and little enough that no sum of sizes overflows.
static const int64_t MOST_BYTES = INT64_C(1) << 56;

void yoke_buffer_set_error(const yoke_buffer *buffer, const char *format, ...) {
  yoke_error *error = &buffer->session->error;
  va_list values;
  va_start(values, format);
  yoke_error_vset(error, format, values);
  va_end(values);
  yoke_error_set(error, "the buffer '%s/%s' %s", buffer->owner->stage->name, buffer->spec.name,
                 error->message);
}

static yoke_status take_shape(yoke_buffer *buffer) {
  const yoke_buffer_spec *spec = &buffer->spec;
  if (!yoke_is_type(spec->type)) return yoke_buffer_fail(buffer, "needs a type from yoke_type");
  if ((unsigned)spec->storage > YOKE_MAPPED)
    return yoke_buffer_fail(buffer, "needs a storage from yoke_storage");
  int64_t bytes = (int64_t)yoke_type_size(spec->type);
  for (int axis = 0; axis < YOKE_COUNT(spec->row_shape); axis++) {
    const int64_t length = spec->row_shape[axis];
    if (length < 0 || length > MOST_BYTES / bytes || (length && !spec->row_shape[0]))
      return yoke_buffer_fail(buffer, "cannot have rows of shape {%" PRId64 ", %" PRId64 "}",
                              spec->row_shape[0], spec->row_shape[1]);
    if (length) bytes *= length;
  }
  buffer->row_bytes = (size_t)bytes;
  buffer->home_kind = spec->storage == YOKE_MAPPED ? YOKE_MEMORY_MAPPED : YOKE_MEMORY_DEVICE;
  return YOKE_OK;
}

// A buffer without storage, with its own copy of the spec.
static yoke_buffer *enlist(yoke_owner *owner, const yoke_buffer_spec *spec) {
  yoke_session *session = owner->memory->session;
  const size_t name_bytes = strlen(spec->name) + 1;
  const size_t unit_bytes = spec->unit ? strlen(spec->unit) + 1 : 0;
  yoke_buffer *buffer = yoke_allocate(&session->error, 1, sizeof *buffer + name_bytes + unit_bytes);
  if (!buffer) return NULL;
  *buffer = (yoke_buffer){.services = session->services,
                          .session = session,
                          .owner = owner,
                          .spec = *spec,
                          .next = owner->buffers};
  buffer->spec.name = memcpy(buffer->texts, spec->name, name_bytes);
  if (spec->unit) buffer->spec.unit = memcpy(buffer->texts + name_bytes, spec->unit, unit_bytes);
  owner->buffers = buffer;
  return buffer;
}

yoke_status yoke_buffer_create(yoke_stage *stage, const yoke_buffer_spec *spec,
                               yoke_buffer **buffer) {
  yoke_buffer_spec known;
  YOKE_SPEC_COPY(&known, spec);
  known.struct_size = sizeof known;
  if (!known.name || !*known.name)
    return yoke_fail(&stage->session->error, YOKE_FAILED, "a buffer of '%s' has no name",
                     stage->name);
  yoke_owner *owner = yoke_memory_owner(stage);
  yoke_buffer *made = owner ? enlist(owner, &known) : NULL;
  if (!made) return YOKE_FAILED;
  yoke_status status = take_shape(made);
  if (status == YOKE_OK) status = yoke_buffer_reset(made, known.rows);
  if (status == YOKE_OK)
    *buffer = made;
  else
    yoke_buffer_destroy(made);
  return status;
}

static void forget_as_counter(yoke_memory *memory, const yoke_buffer *counter) {
  for (yoke_owner *owner = memory->owners; owner; owner = owner->next)
    for (yoke_buffer *buffer = owner->buffers; buffer; buffer = buffer->next)
      if (buffer->contents.counter == counter) buffer->contents.counter = NULL;
}

void yoke_buffer_destroy(yoke_buffer *buffer) {
  if (!buffer) return;
  yoke_owner *owner = buffer->owner;
  yoke_buffer **link = &owner->buffers;
  while (*link != buffer) link = &(*link)->next;
  *link = buffer->next;
  forget_as_counter(owner->memory, buffer);
  yoke_recordings_forget(owner->memory, buffer);

  // A fault of the device lasts, so the next wait reports it; an earlier message must survive.
  const yoke_error kept = buffer->session->error;
  (void)yoke_block_give_back(&buffer->contents.home.block);
  (void)yoke_block_give_back(&buffer->contents.mirror.block);
  buffer->session->error = kept;
  free(buffer->contents.home.valid.items);
  free(buffer->contents.mirror.valid.items);
  free(buffer);
}

const yoke_buffer_spec *yoke_buffer_describe(const yoke_buffer *buffer) { return &buffer->spec; }
size_t yoke_buffer_row_bytes(const yoke_buffer *buffer) { return buffer->row_bytes; }
int64_t yoke_buffer_rows(const yoke_buffer *buffer) { return buffer->contents.rows; }
int64_t yoke_buffer_halo_rows(const yoke_buffer *buffer) { return buffer->contents.halo_rows; }
yoke_buffer *yoke_buffer_counter(const yoke_buffer *buffer) { return buffer->contents.counter; }

static yoke_status grow_home(yoke_buffer *buffer, size_t bytes) {
  yoke_contents *contents = &buffer->contents;
  const size_t size = yoke_block_size_for(bytes, contents->home.block != NULL);
  if (!contents->mirror.valid.count) YOKE_TRY(yoke_block_give_back(&contents->mirror.block));
  if (contents->home.valid.count || contents->mirror.valid.count)
    return yoke_buffer_move_home(buffer, size);
  // With nothing to keep, the old block goes first. If no new one comes, the buffer is empty.
  contents->rows = contents->halo_rows = 0;
  YOKE_TRY(yoke_block_give_back(&contents->home.block));
  return yoke_block_take(buffer->owner, buffer->home_kind, size, buffer->spec.name,
                         &contents->home.block);
}

// Gives up the contents from row `kept` on.
static yoke_status set_length(yoke_buffer *buffer, int64_t rows, int64_t halo_rows, int64_t kept) {
  YOKE_TRY(yoke_memory_forbid_recording(buffer->owner->memory, "create or resize a buffer"));
  const int64_t most = MOST_BYTES / (int64_t)buffer->row_bytes;
  if (rows < 0 || rows > most)
    return yoke_buffer_fail(buffer, "cannot have %" PRId64 " rows", rows);
  if (halo_rows < 0 || halo_rows > most)
    return yoke_buffer_fail(buffer, "cannot have %" PRId64 " halo rows", halo_rows);

  yoke_contents *contents = &buffer->contents;
  yoke_spans_truncate(&contents->home.valid, kept);
  yoke_spans_truncate(&contents->mirror.valid, kept);
  const size_t bytes = (size_t)(rows + halo_rows) * buffer->row_bytes;
  if (bytes > (contents->home.block ? contents->home.block->bytes : 0))
    YOKE_TRY(grow_home(buffer, bytes));
  contents->rows = rows;
  contents->halo_rows = halo_rows;
  return YOKE_OK;
}

yoke_status yoke_buffer_resize(yoke_buffer *buffer, int64_t rows) {
  return set_length(buffer, rows, 0, rows < buffer->contents.rows ? rows : buffer->contents.rows);
}

yoke_status yoke_buffer_reset(yoke_buffer *buffer, int64_t rows) {
  return set_length(buffer, rows, 0, 0);
}

yoke_status yoke_buffer_resize_halo(yoke_buffer *buffer, int64_t halo_rows) {
  const yoke_contents *contents = &buffer->contents;
  const int64_t kept_halo = halo_rows < contents->halo_rows ? halo_rows : contents->halo_rows;
  return set_length(buffer, contents->rows, halo_rows, contents->rows + kept_halo);
}

static void adopt(yoke_buffer *buffer, const yoke_contents *contents) {
  buffer->contents = *contents;
  yoke_block_hand_over(contents->home.block, buffer->owner);
  yoke_block_hand_over(contents->mirror.block, buffer->owner);
}

yoke_status yoke_buffer_swap(yoke_buffer *buffer, yoke_buffer *other) {
  YOKE_TRY(yoke_memory_forbid_recording(buffer->owner->memory, "swap buffers"));
  if (buffer->row_bytes != other->row_bytes || buffer->spec.storage != other->spec.storage)
    return yoke_buffer_fail(buffer, "cannot swap with '%s', whose size of row or storage differs",
                            other->spec.name);
  const yoke_contents own = buffer->contents;
  adopt(buffer, &other->contents);
  adopt(other, &own);
  return YOKE_OK;
}

yoke_status yoke_buffer_set_counter(yoke_buffer *buffer, yoke_buffer *counter) {
  if (counter && counter->spec.type != YOKE_INT64)
    return yoke_buffer_fail(counter, "cannot be a counter, since it is not of YOKE_INT64");
  buffer->contents.counter = counter;
  return YOKE_OK;
}

yoke_status yoke_buffer_settle(yoke_buffer *buffer, int64_t *rows) {
  const yoke_contents *contents = &buffer->contents;
  const int64_t *count = contents->counter
                             ? yoke_buffer_host_rows(contents->counter, YOKE_READ, 0, 1)
                             : &contents->rows;
  if (!count) return YOKE_FAILED;
  if (*count < 0 || *count > contents->rows)
    return yoke_buffer_fail(
        buffer, "has overflowed: it has %" PRId64 " rows, and its counter says %" PRId64,
        contents->rows, *count);
  *rows = *count;
  return YOKE_OK;
}
