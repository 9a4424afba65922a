// The lines of a text file, gzipped or not, that hold more than blanks, separators and rules.
#ifndef YOKE_TABLE_LINES_H
#define YOKE_TABLE_LINES_H

#include "base/error.h"

#include <zlib.h>

enum { YOKE_MAX_LINE_BYTES = 1 << 20 };

typedef struct yoke_line {
  char *text;     // NULL at the end of the file; holds line breaks only within quotes
  int64_t number; // where it starts
  bool is_comment;
} yoke_line;

typedef struct yoke_lines {
  yoke_error *error;
  const char *path;
  gzFile file;
  char *buffer;
  int64_t breaks; // passed so far
  int64_t unchecked_bytes;
  bool at_end;
} yoke_lines;

// Refuses files that are known to be no text. Call `close` whatever the outcome.
yoke_status yoke_lines_open(yoke_lines *lines, yoke_error *error, const char *path);
void yoke_lines_close(yoke_lines *lines);

// The text holds until the next call.
yoke_status yoke_lines_next(yoke_lines *lines, yoke_line *line);
yoke_status yoke_lines_rewind(yoke_lines *lines);

#endif
