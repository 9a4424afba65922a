// What a stage owns, and the solo stages that exist only to own things for a while.
#ifndef YOKE_JOB_OWNERSHIP_H
#define YOKE_JOB_OWNERSHIP_H

#include "base/session.h"

// Frees the stage's buffers, programs, tables, formulas and host memory.
void yoke_stage_release(yoke_stage *stage);

#endif
