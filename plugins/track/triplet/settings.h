// The cuts of the Triplet Finder, from the options and the geometry.
#ifndef TRACK_TRIPLET_SETTINGS_H
#define TRACK_TRIPLET_SETTINGS_H

#include "straws.h"
#include "track/triplet_shared.h"

// Fills all but `panel_count`.
yoke_status triplet_settings_read(yoke_stage *stage, const straw_geometry *geometry,
                                  triplet_settings *settings);

#endif
