// The rerun command: a run whose steps are the frames of dump files.
#ifndef MD_RERUN_RERUN_H
#define MD_RERUN_RERUN_H

#include "script/command.h"

extern const md_command md_rerun_commands[];

#endif
