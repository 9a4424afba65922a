// Regions: named volumes of space. A shape includes its surface.
#ifndef MD_SYSTEM_REGION_H
#define MD_SYSTEM_REGION_H

#include "system/frame.h"
#include "system/system.h"

// What INF stands for.
#define MD_FAR 1e20

typedef struct md_shape {
  const char *name;
  // Takes the words that follow the name, and sets the region's hull and geometry.
  yoke_status (*take)(md_simulation *simulation, md_words *words, md_region *region);
  bool (*contains)(const md_region *region, const double position[3]);
} md_shape;

// Ends with a NULL name.
extern const md_shape md_shapes[];

struct md_region {
  md_region *next;
  char *name;
  bool deleted;      // it stays in memory, since other regions may point to it
  const md_box *box; // the simulation's, which may be made later
  const md_shape *shape;
  bool outside;   // `side out`
  md_extent hull; // holds the shape, whichever side is meant; may be infinite

  double centre[3]; // of a round shape, or a point of a plane
  double radii[3];  // an ellipsoid's semi-axes; a cone's radii at its two ends; a sphere's first
  double normal[3]; // of a plane
  int axis;         // of a cylinder or cone
  md_frame prism;   // its box is triclinic if the shape is a prism
  const md_region **members;
  int member_count;
};

extern const md_extent md_all_space;

// As md_region_contains, but without regard to the box.
bool md_region_covers(const md_region *region, const double point[3]);
// A block that holds the region. NULL stands for all space.
const md_extent *md_region_extent(const md_region *region);
void md_regions_destroy(md_region *list);

#endif
