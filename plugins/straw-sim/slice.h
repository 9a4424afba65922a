// Makes any slice of the stream on the device, from nothing but the seed.
#ifndef STRAW_SIM_SLICE_H
#define STRAW_SIM_SLICE_H

#include "schedule.h"

// The published buffers: first those with a row for each hit, then for each particle.
enum {
  SIM_TUBE_ID,
  SIM_TIME,
  SIM_PARTICLE,
  SIM_ISOCHRONE,
  SIM_COLLISION,
  SIM_COLLISION_TIME,
  SIM_CHARGE,
  SIM_MOMENTUM,
  SIM_VERTEX,
  SIM_COLUMNS
};
extern const yoke_port sim_columns[];

typedef struct sim_slicer {
  yoke_stage *stage;
  sim_settings settings;
  straw_geometry geometry;
  sim_events events;
  sim_cursor cursor;
  yoke_program *program;
  yoke_buffer *columns[SIM_COLUMNS];
  yoke_buffer *collisions, *tallies, *hits, *bucketed, *counts, *starts, *next;
  double look_back;         // for hits that leave tubes dead
  double hits_per_particle; // to make room for
  int64_t settled;          // the particles below this have no hits in the last slice or after it
} sim_slicer;

// Collective. It starts zeroed; free it after a failure too.
yoke_status sim_slicer_create(yoke_stage *stage, sim_slicer *self);
void sim_slicer_free(sim_slicer *self);

// Fills the columns with the hits from the time of collision `first` up to that of `end`, and with
// the particles of those collisions. The first slice and the last reach to the stream's ends.
yoke_status sim_slicer_make(sim_slicer *self, int64_t first, int64_t end);

#endif
