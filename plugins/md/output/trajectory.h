// The H5MD trajectory, in the stage's group of the run's file.
#ifndef MD_OUTPUT_TRAJECTORY_H
#define MD_OUTPUT_TRAJECTORY_H

#include "simulation.h"

enum { MD_TRAJECTORY_SERIES = 11 };

// Starts as zeros. H5MD fixes the number of atoms, so a new part begins whenever that changes.
typedef struct md_trajectory {
  int parts;
  int64_t atoms;
  yoke_dataset *series[MD_TRAJECTORY_SERIES];
  // H5MD's steps and times must rise, so they count on where the script sets its own back.
  int64_t step_offset;
  double time_offset;
} md_trajectory;

// Collective.
yoke_status md_trajectory_write_frame(md_trajectory *trajectory, md_simulation *simulation,
                                      double time);
// Collective. Makes the datasets of the latest part, or finds them again after a restart.
yoke_status md_trajectory_open_part(md_trajectory *trajectory, md_simulation *simulation);

#endif
