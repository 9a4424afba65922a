// What the fixes that average over windows of samples have in common.
#ifndef MD_AVERAGE_AVERAGER_H
#define MD_AVERAGE_AVERAGER_H

#include "archive.h"
#include "history.h"
#include "inputs.h"
#include "report.h"
#include "schedule.h"

// The state of each such fix starts with this.
typedef struct averager {
  schedule schedule;
  history history;
  report report;
  archive archive;
  double *table; // the latest output
} averager;

// Takes the next keyword, one of `keywords`. Those from `own` on are common, and it takes their
// values too: `ave`, `start`, `format` and REPORT_KEYWORDS.
yoke_status averager_take_keyword(md_instance *self, md_words *words, const char *const *keywords,
                                  int own, int *index);
// Makes the table this long, and zero if it was not.
yoke_status averager_resize(md_instance *self, int64_t rows);
// A style's `table`.
yoke_status averager_table(md_instance *self, const double **values);
// Collective.
yoke_status averager_keep(md_instance *self, yoke_checkpoint *checkpoint);
void averager_destroy(md_instance *self);

#endif
