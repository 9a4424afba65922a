// The one way in which binary readers touch a file's bytes. A read past the end gives zeros and
// sets `overrun`, which stays set, so a reader takes a whole header and checks once.
#ifndef MUSR_READERS_CURSOR_H
#define MUSR_READERS_CURSOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct musr_cursor {
  const uint8_t *bytes;
  int64_t size, at;
  bool big_endian, overrun;
} musr_cursor;

static inline int64_t musr_cursor_left(const musr_cursor *cursor) {
  return cursor->size - cursor->at;
}

// Steps over `count` bytes and returns them, or NULL. Any count may be asked for.
static inline const uint8_t *musr_cursor_take(musr_cursor *cursor, int64_t count) {
  cursor->overrun |= count < 0 || count > musr_cursor_left(cursor);
  if (cursor->overrun) return NULL;
  cursor->at += count;
  return cursor->bytes + cursor->at - count;
}

// An integer of 0 to 4 bytes.
static inline uint32_t musr_cursor_unsigned(musr_cursor *cursor, int width) {
  const uint8_t *bytes = musr_cursor_take(cursor, width);
  uint32_t value = 0;
  for (int k = 0; bytes && k < width; k++)
    value = value << 8 | bytes[cursor->big_endian ? k : width - 1 - k];
  return value;
}

static inline uint8_t musr_cursor_u8(musr_cursor *in) { return musr_cursor_unsigned(in, 1); }
static inline uint16_t musr_cursor_u16(musr_cursor *in) { return musr_cursor_unsigned(in, 2); }
static inline uint32_t musr_cursor_u32(musr_cursor *in) { return musr_cursor_unsigned(in, 4); }
static inline int16_t musr_cursor_i16(musr_cursor *in) { return (int16_t)musr_cursor_u16(in); }
static inline int32_t musr_cursor_i32(musr_cursor *in) { return (int32_t)musr_cursor_u32(in); }

static inline float musr_cursor_f32(musr_cursor *cursor) {
  const union {
    uint32_t bits;
    float real;
  } value = {musr_cursor_u32(cursor)};
  return value.real;
}

// Moves to an offset from the start, and returns the cursor for the read that follows.
musr_cursor *musr_cursor_seek(musr_cursor *cursor, int64_t offset);
// Steps over `count` bytes and returns a cursor confined to them. If they lack, both are overrun.
musr_cursor musr_cursor_slice(musr_cursor *cursor, int64_t count);
// Whether `text` comes next. The cursor stays as it is.
bool musr_cursor_sees(const musr_cursor *cursor, const char *text);

// Files state no encoding, so all but printable ASCII becomes '?'. Longer text is cut short.
typedef struct musr_string {
  char text[256];
} musr_string;

// A field of `count` bytes, up to a zero byte and without trailing blanks.
musr_string musr_cursor_string(musr_cursor *cursor, int64_t count);

#endif
