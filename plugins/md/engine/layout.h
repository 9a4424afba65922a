// How the box is shared among ranks and cut into cells. Pure geometry: no device, no communication.
#ifndef MD_ENGINE_LAYOUT_H
#define MD_ENGINE_LAYOUT_H

#include "model/box.h"

#include "md/shared.h"

typedef struct md_layout_request {
  const md_box *box;
  double radius; // of the neighbour lists
  int64_t atom_count;
  bool double_precision, ghost_images;
  bool lasting_lists;          // a listed pair may drift far apart before the next build
  const md_bounds *subdomains; // any boxes that tile the unit cube, one for each rank
  int rank, ranks;
} md_layout_request;

typedef struct md_layout {
  md_walls walls;
  md_site_frame frame;
  md_grid grid;
  double halo[3];     // its width in fractions of the edges
  bool has_halo;      // on any rank
  md_bounds interior; // atoms in here are nobody's ghosts
} md_layout;

// Cuts the box into equal bricks with the least surface. `grid` holds wishes, or zeros, and gets
// the result. False if no grid has both the wishes and `ranks` bricks.
bool md_layout_cut(const md_box *box, int ranks, int grid[3], md_bounds *subdomains);

// The grid that subdomains form in the order of md_layout_cut, however unevenly; or zeros and
// false.
bool md_layout_find_grid(const md_bounds *subdomains, int ranks, int grid[3]);

// A subdomain that also takes in what lies beyond its outer faces, so that every point has an
// owner.
md_bounds md_layout_territory(md_bounds subdomain);

md_map md_layout_to_fractions(const md_box *box);
md_layout md_layout_plan(const md_layout_request *request);
// Stretches the ticks with the box, so that atoms which keep their fractions keep their sites.
void md_layout_follow_box(const md_box *box, bool double_precision, md_site_frame *frame);

// How many periodic images of the box the halo can reach into.
double md_layout_images(const md_layout_request *request, const md_layout *layout);
// Counts this rank's links and, unless `links` is NULL, lists them in the order of their ranks.
int md_layout_links(const md_layout_request *request, const md_layout *layout, md_link *links);

#endif
