// A fix's text file, and the keywords that shape it.
#ifndef MD_AVERAGE_REPORT_H
#define MD_AVERAGE_REPORT_H

#include "average.h"

#define REPORT_KEYWORDS "file", "append", "overwrite", "title1", "title2", "title3"

typedef struct report {
  const char *name, *titles[3]; // among the command's words, so only until `create` returns
  bool appends, overwrites;
  char format[MD_FORMAT_BYTES]; // empty: " %g"

  FILE *stream; // NULL where nothing is to be written
  int64_t body; // where the titles end
} report;

// Takes the values of one of REPORT_KEYWORDS, or of `format`.
yoke_status report_take(md_words *words, const char *keyword, report *file);

// Collective. Opens the file, if one was named. The titles follow, and then `report_end_titles`.
yoke_status report_open(md_instance *self, report *file);
// Whether the fix is to write its own title line `index`, from 0. If the script gave one, this
// writes it.
bool report_needs_title(const report *file, int index);
yoke_status report_end_titles(md_instance *self, report *file);

// Collective. Before each output, which ends with md_flush_output.
yoke_status report_begin(md_instance *self, const report *file);
// In the script's format, and then a newline.
void report_values(const report *file, const double *values, int count);
// A blank, and the fewest digits that give the number back.
void report_exactly(const report *file, double value);

#endif
