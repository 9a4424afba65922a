#include "readers/cursor.h"

#include <string.h>

musr_cursor *musr_cursor_seek(musr_cursor *cursor, int64_t offset) {
  cursor->at = 0;
  musr_cursor_take(cursor, offset);
  return cursor;
}

musr_cursor musr_cursor_slice(musr_cursor *cursor, int64_t count) {
  const uint8_t *bytes = musr_cursor_take(cursor, count);
  return (musr_cursor){.bytes = bytes,
                       .size = bytes ? count : 0,
                       .big_endian = cursor->big_endian,
                       .overrun = !bytes};
}

bool musr_cursor_sees(const musr_cursor *cursor, const char *text) {
  musr_cursor ahead = *cursor;
  const uint8_t *bytes = musr_cursor_take(&ahead, (int64_t)strlen(text));
  return bytes && memcmp(bytes, text, strlen(text)) == 0;
}

musr_string musr_cursor_string(musr_cursor *cursor, int64_t count) {
  musr_string string = {""};
  const uint8_t *bytes = musr_cursor_take(cursor, count);
  int length = 0;
  for (; bytes && length < count && length + 1 < (int)sizeof string.text && bytes[length]; length++)
    string.text[length] = bytes[length] >= ' ' && bytes[length] <= '~' ? (char)bytes[length] : '?';
  while (length > 0 && string.text[length - 1] == ' ') string.text[--length] = '\0';
  return string;
}
