// Which tubes lie around each place, as runs of bins that the kernels look up in their index.
#ifndef TRACK_REFINED_MAP_H
#define TRACK_REFINED_MAP_H

#include "straws.h"
#include "track/refined_shared.h"

// Sets the members of `setup` that describe the map, and returns the number of its areas.
int64_t refined_map_plan(const straw_detector *detector, refined_setup *setup);
// Returns the number of runs. With `runs` NULL it only counts them.
int64_t refined_map_draw(const straw_geometry *geometry, const refined_setup *setup,
                         refined_area *areas, refined_run *runs);

#endif
