// A script in memory, cut into commands, so that it is read once however often it is executed.
#ifndef MD_SCRIPT_SOURCE_H
#define MD_SCRIPT_SOURCE_H

#include <yoke/yoke.h>

// One command as typed, with its comment. Continued lines are joined.
typedef struct md_statement {
  char *text;
  int line; // where it starts
} md_statement;

typedef struct md_script_size {
  int64_t bytes, lines;
} md_script_size;

typedef struct md_source {
  const char *path; // not copied
  md_statement *statements;
  int count;
  md_script_size size;  // with that of the scripts that include it
  int typographic_line; // the first where such a character was replaced, or 0
} md_source;

// Collective. `outer` is the size of the scripts that are in hand meanwhile. Free the source in any
// case.
yoke_status md_source_read(md_source *source, yoke_stage *stage, const char *path,
                           md_script_size outer);
void md_source_free(md_source *source);

#endif
