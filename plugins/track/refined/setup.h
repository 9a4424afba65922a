// The refined finder's options and geometry, as its kernels take them.
#ifndef TRACK_REFINED_SETUP_H
#define TRACK_REFINED_SETUP_H

#include "finder.h"
#include "track/refined_shared.h"

typedef struct refined_plan {
  refined_setup setup;
  int round_count;
  refined_round rounds[REFINED_MOST_ROUNDS];
  track_margin margin;
} refined_plan;

// All but the members that describe the map.
refined_plan refined_plan_read(yoke_stage *stage, const straw_detector *detector);

#endif
