// Text that should be UTF-8, but may be in another encoding or cut within a character.
#ifndef YOKE_BASE_UTF8_H
#define YOKE_BASE_UTF8_H

#include <stdbool.h>
#include <string.h>

// The bytes of the character at `text`, or 0 if there is no valid one.
static inline int yoke_utf8_bytes(const char *text) {
  static const unsigned least[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
  const unsigned char lead = (unsigned char)*text;
  if (lead < 0x80) return 1;
  if (lead < 0xc0 || lead > 0xf4) return 0;
  const int bytes = lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  unsigned code = lead & (0x7fU >> bytes);
  for (int k = 1; k < bytes; k++) {
    if ((text[k] & 0xc0) != 0x80) return 0;
    code = code << 6 | (text[k] & 0x3f);
  }
  const bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
  return code >= least[bytes] && code <= 0x10ffff && !is_surrogate ? bytes : 0;
}

static inline bool yoke_is_utf8(const char *text) {
  while (*text && yoke_utf8_bytes(text)) text += yoke_utf8_bytes(text);
  return !*text;
}

// Enough bytes for yoke_utf8_copy.
static inline size_t yoke_utf8_room(const char *text) {
  return strlen(text) * (yoke_is_utf8(text) ? 1 : strlen("\ufffd")) + 1;
}

// As stpcpy, with U+FFFD for each byte that belongs to no character.
static inline char *yoke_utf8_copy(char *end, const char *text) {
  while (*text) {
    const int bytes = yoke_utf8_bytes(text);
    end = bytes ? stpncpy(end, text, bytes) : stpcpy(end, "\ufffd");
    text += bytes ? bytes : 1;
  }
  *end = '\0';
  return end;
}

#endif
