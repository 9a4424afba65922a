// The timing report: every rank's regions and memory peaks, side by side.
#ifndef YOKE_REPORT_REPORT_H
#define YOKE_REPORT_REPORT_H

#include "base/session.h"

// Collective over the world, after the last stage has finished and before memory is released.
// Stores the report in /timing, and prints it to `stream` from the first rank.
yoke_status yoke_report_write(yoke_session *session, FILE *stream);

// `yoke report`: prints a summary of a file's /run, and its report. Needs no session.
yoke_status yoke_report_show(yoke_error *error, const char *path, FILE *stream);

#endif
