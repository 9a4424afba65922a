// The lines and words of an .msr file, as the parser and the rewriter both see them.
#ifndef MUSR_MSR_TEXT_H
#define MUSR_MSR_TEXT_H

#include <stdio.h>
#include <yoke/yoke.h>

#define MUSR_BLANKS " \t\f\v"

typedef struct musr_span {
  const char *start;
  int length;
} musr_span;

// Each takes its part off the front of `rest`. A line's `ending` is LF, CR LF, CR or empty, and a
// word is empty where the line ends or a comment starts.
musr_span musr_take_line(musr_span *rest, musr_span *ending);
musr_span musr_take_word(musr_span *rest);
void musr_skip_blanks(musr_span *rest);

// Whether a line is blank or a comment.
bool musr_is_remark(musr_span line);

// Ends the writing of `text` through open_memstream, which may have failed. Frees it on failure.
yoke_status musr_close_text(yoke_stage *stage, FILE *stream, char **text);

#endif
