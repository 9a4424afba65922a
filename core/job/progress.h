// The line that tells how far a long run has come.
#ifndef YOKE_JOB_PROGRESS_H
#define YOKE_JOB_PROGRESS_H

#include <stdio.h>
#include <yoke/base.h>

typedef struct yoke_progress {
  FILE *file;
  FILE *results; // the stream of results, if that goes to a terminal too
  bool in_place, on_screen;
  const char *label; // of the stage that has the line, or NULL
  int64_t first, latest, total;
  double started, next_due;
} yoke_progress;

yoke_progress yoke_progress_on(FILE *file, FILE *results);

// `now` is in seconds. While one label has the line, others are ignored.
void yoke_progress_update(yoke_progress *progress, double now, const char *label, int64_t done,
                          int64_t total, const char *unit);

// Makes room for a message. The line comes back when it is next due.
void yoke_progress_erase(yoke_progress *progress);
void yoke_progress_end(yoke_progress *progress);

#endif
