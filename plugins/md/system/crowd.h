// Points binned by fractions of the box, so that close ones are in adjacent bins.
#ifndef MD_SYSTEM_CROWD_H
#define MD_SYSTEM_CROWD_H

#include "system/frame.h"

#include <yoke/yoke.h>

// Links count from 1, and 0 ends a chain.
typedef struct md_spot {
  double position[3];
  int64_t next;
} md_spot;

typedef struct md_crowd {
  md_frame frame;
  double least_distance;
  int64_t bins[3], *heads;
  md_spot *spots; // in the order in which they were added
  int64_t count;
} md_crowd;

// Free the crowd in any case.
yoke_status md_crowd_create(md_crowd *crowd, yoke_stage *stage, const md_box *box,
                            double least_distance, int64_t capacity);
void md_crowd_free(md_crowd *crowd);
void md_crowd_add(md_crowd *crowd, const double position[3]);

// `across`: the two are close only through a periodic face. True ends the search.
typedef bool md_encounter(void *context, int64_t spot, bool across);
// Calls `meet`, perhaps more than once, for each point nearer than the least distance. True if it
// ended the search; a NULL `meet` does so at the first.
bool md_crowd_search(const md_crowd *crowd, const double position[3], md_encounter *meet,
                     void *context);

#endif
