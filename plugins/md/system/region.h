// Regions: named volumes of space. A shape includes its surface.
#ifndef MD_SYSTEM_REGION_H
#define MD_SYSTEM_REGION_H

#include "md/outline.h"
#include "script/index.h"
#include "system/frame.h"
#include "system/system.h"

// What INF stands for.
#define MD_FAR 1e20

typedef struct md_shape {
  const char *name;
  // Takes the words that follow the name, and sets the region's hull and geometry.
  yoke_status (*take)(md_simulation *simulation, md_words *words, md_region *region);
  int kind; // of its outline
} md_shape;

// Ends with a NULL name.
extern const md_shape md_shapes[];

struct md_region {
  char *name;
  bool deleted;      // it stays in memory, since other regions may point to it
  const md_box *box; // the simulation's, which may be made later
  const md_shape *shape;
  md_extent hull; // holds the shape, whichever side is meant; may be infinite
  md_outline outline;
  md_frame prism; // its box is triclinic if the shape is a prism
  const md_region **members;
  int member_count;
  int64_t parts; // the shapes that it is made of, each as often as it is used
  int depth;     // of unions and intersections
};

// Zero at first.
typedef struct md_regions {
  md_region **items;
  int count;
  md_index index; // of those that are not deleted
} md_regions;

extern const md_extent md_all_space;

md_prism md_prism_of(const md_box *box);

// As md_region_contains, but without regard to the box.
bool md_region_covers(const md_region *region, const double point[3]);
// A block that holds the region. NULL stands for all space.
const md_extent *md_region_extent(const md_region *region);
void md_regions_free(md_regions *regions);

#endif
