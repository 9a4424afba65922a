// What a command's implementation gets from the interpreter: its words, one at a time.
#ifndef MD_SCRIPT_COMMAND_H
#define MD_SCRIPT_COMMAND_H

#include "simulation.h"

// Each folder lists its commands in a table that ends with a NULL name. The interpreter refuses
// words that a command leaves untaken, and opens a timing region around each command.
// One that defines something must be listed in checkpoint/journal.c too, for restarts.
typedef struct md_command {
  const char *name;
  yoke_status (*execute)(md_simulation *simulation, md_words *words);
} md_command;

#endif
