// Reads a text file, gzipped or not, line by line. Rank 0 reads and every rank sees every line, so
// all ranks come to the same verdict on it. All calls but `close` are collective.
#ifndef MD_SCRIPT_LINES_H
#define MD_SCRIPT_LINES_H

#include <yoke/yoke.h>

enum { MD_MAX_LINE_BYTES = 65536 };

typedef struct md_lines {
  const char *path;     // not copied
  int64_t number;       // of the latest line, from 1
  bool was_typographic; // it had such quotes, minus signs or spaces, and now has plain ones
  // The rest is the reader's own.
  yoke_stage *stage;
  struct gzFile_s *file;
  char *window;
  size_t start, end;
  bool drained;
} md_lines;

// Failures are YOKE_BAD_INPUT with a message that names the file. Close the reader in any case.
yoke_status md_lines_open(md_lines *lines, yoke_stage *stage, const char *path);
// The next line, without a byte-order mark or its ending (LF or CRLF); NULL at the end of the file.
// The caller may change the text, which holds until the next call.
yoke_status md_lines_next(md_lines *lines, char **text);
void md_lines_close(md_lines *lines);

#endif
