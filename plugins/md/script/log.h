// The screen and the log file. Others print through md_log and md_warn of script.h.
#ifndef MD_SCRIPT_LOG_H
#define MD_SCRIPT_LOG_H

#include "script/command.h"
#include "script/job.h"

#include <limits.h>
#include <stdio.h>

typedef struct md_log_file {
  FILE *stream; // NULL on all ranks but 0, in a rehearsal, and for "none"
  char path[PATH_MAX];
} md_log_file;

typedef struct md_logs {
  md_log_file screen, file;
  md_echo echo;
  double started;
} md_logs;

extern const md_command md_log_commands[];

// Collective.
yoke_status md_log_begin(md_simulation *simulation);
// Collective. A simulation that is resuming prints nothing until this has opened its files.
yoke_status md_log_keep(md_simulation *simulation, yoke_checkpoint *checkpoint);
// Collective. Prints the last line, and fails if any was lost.
yoke_status md_log_end(md_simulation *simulation);
// Ends the log file with the stage's error, if `status` is one.
void md_log_close(md_simulation *simulation, yoke_status status);

// Collective. Writes a line to a file of its own.
yoke_status md_log_to_file(md_simulation *simulation, const md_words *words, const char *name,
                           bool append, const char *text);

void md_log_echo(md_simulation *simulation, const char *command);
void md_log_flush(md_simulation *simulation);

#endif
