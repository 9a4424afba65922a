// Text that should be UTF-8, but may be in another encoding or cut within a character.
#ifndef YOKE_BASE_UTF8_H
#define YOKE_BASE_UTF8_H

#include <errno.h>
#include <iconv.h>
#include <stdbool.h>
#include <string.h>

// How many of the first `bytes` are whole, valid characters.
static inline size_t yoke_utf8_prefix(const char *text, size_t bytes) {
  iconv_t check = iconv_open("UTF-16LE", "UTF-8"); // into UTF-8, codes beyond Unicode would pass
  char *next = (char *)text, scratch[256];
  for (bool goes_on = true; goes_on;) {
    char *end = scratch;
    size_t room = sizeof scratch;
    goes_on = iconv(check, &next, &bytes, &end, &room) == (size_t)-1 && errno == E2BIG;
  }
  iconv_close(check);
  return next - text;
}

static inline bool yoke_is_utf8(const char *text) {
  return !text[yoke_utf8_prefix(text, strlen(text))];
}

// Enough bytes for yoke_utf8_copy.
static inline size_t yoke_utf8_room(const char *text) {
  return strlen(text) * (yoke_is_utf8(text) ? 1 : strlen("\ufffd")) + 1;
}

// As stpcpy, with U+FFFD for each byte that belongs to no character.
static inline char *yoke_utf8_copy(char *end, const char *text) {
  for (const char *last = text + strlen(text);; text++) {
    const size_t valid = yoke_utf8_prefix(text, last - text);
    end = mempcpy(end, text, valid);
    text += valid;
    if (text == last) break;
    end = stpcpy(end, "\ufffd");
  }
  *end = '\0';
  return end;
}

#endif
