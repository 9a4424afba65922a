#include "msr/text.h"

#include <string.h>

static musr_span take(musr_span *rest, int length) {
  const musr_span front = {rest->start, length};
  *rest = (musr_span){rest->start + length, rest->length - length};
  return front;
}

static musr_span take_until(musr_span *rest, const char *stops) {
  int length = 0;
  while (length < rest->length && !strchr(stops, rest->start[length])) length++;
  return take(rest, length);
}

musr_span musr_take_line(musr_span *rest, musr_span *ending) {
  const musr_span line = take_until(rest, "\r\n");
  const bool pair = rest->length > 1 && memcmp(rest->start, "\r\n", 2) == 0;
  *ending = take(rest, pair ? 2 : rest->length > 0);
  return line;
}

void musr_skip_blanks(musr_span *rest) {
  while (rest->length > 0 && strchr(MUSR_BLANKS, *rest->start)) take(rest, 1);
}

musr_span musr_take_word(musr_span *rest) {
  musr_skip_blanks(rest);
  return musr_is_remark(*rest) ? take(rest, 0) : take_until(rest, MUSR_BLANKS);
}

bool musr_is_remark(musr_span line) {
  musr_skip_blanks(&line);
  return line.length == 0 || *line.start == '#';
}

yoke_status musr_close_text(yoke_stage *stage, FILE *stream, char **text) {
  const bool written = stream && !ferror(stream);
  if (stream && fclose(stream) == 0 && written) return YOKE_OK;
  free(*text);
  *text = NULL;
  return yoke_stage_fail(stage, YOKE_FAILED, "out of host memory for a text");
}
