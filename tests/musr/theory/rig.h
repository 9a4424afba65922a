// Runs THEORY lines on the device. All functions are in one program, each with its time shift.
#ifndef YOKE_TESTS_MUSR_THEORY_RIG_H
#define YOKE_TESTS_MUSR_THEORY_RIG_H

#include "support/fixture.h"

enum { RIG_ARGUMENTS = 7, RIG_TIMES = 8 };

typedef struct rig_line {
  const char *name;                // an abbreviation; with a * in front, the quirks are off
  double arguments[RIG_ARGUMENTS]; // the shift follows the others, and polynom has three in all
} rig_line;

typedef struct rig_point {
  double value, value_with_slopes, slopes[RIG_ARGUMENTS];
} rig_point;

typedef struct rig {
  yoke_stage *stage;
  yoke_program *program;
  yoke_buffer *inputs, *tables, *points;
  int team_size;
} rig;

rig rig_open(yoke_stage *stage);
int rig_argument_count(const char *name);
void rig_run(const rig *r, rig_line line, const double times[RIG_TIMES],
             rig_point points[RIG_TIMES]);

#endif
