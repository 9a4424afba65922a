// What the options say about the stream.
#ifndef STRAW_SIM_SETTINGS_H
#define STRAW_SIM_SETTINGS_H

#include <yoke/yoke.h>

#include "straw-sim/shared.h"

typedef struct sim_settings {
  uint64_t seed;
  int64_t collisions, batch;
  double start, spacing; // ns; the spacing is the mean while the beam is on
  double burst, gap;     // ns; the gap is 0 for a steady beam
  double multiplicity, dead_time;
  double noise; // hits in each tube and ns
  sim_physics physics;
} sim_settings;

extern const yoke_option sim_options[];

yoke_status sim_settings_read(yoke_stage *stage, sim_settings *settings);

#endif
