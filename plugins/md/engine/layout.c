#include "engine/layout.h"

#include <float.h>
#include <math.h>

// Fine along x, where a search reads a run of cells in one go; across, each cell costs a look-up.
static const double CELLS_PER_RADIUS[3] = {8, 1, 1}, CROWDED_CELLS_PER_RADIUS[3] = {8, 2, 2};
static const double CROWDED = 60; // atoms in a cube of one list radius
// A sparse system gets coarser cells, so that memory follows the atoms and not the volume.
static const double CELLS_PER_ATOM = 4, LEAST_CELL_BUDGET = 1 << 18, MOST_CELLS_PER_RANK = 1 << 29;
static const double MOST_CELLS_PER_AXIS = 1 << 20;
// The length of a turn of the sites' ticks, in units of the farthest that a search looks.
static const double REACHES_PER_TURN = 8;
// A pair that drifts a whole turn apart would meet again, so then a turn outspans the box.
static const double MOST_TURNS_OF_LASTING_LISTS = 0.25;
// Widens the halo beyond what the rounding of sites can hide, so that a list holds the same pairs
// wherever the box is cut.
static const double SLACK = 1 + 1e-5, FRACTION_ROUNDING = 4e-9;
static const double SURFACE_ROUNDING = 1 + 1e-9;

// The third axis of a planar box has one cell, and neither images nor faces.
static bool is_spatial(const md_box *box, int axis) { return axis < md_box_dimension(box); }

static bool repeats(const md_box *box, int axis) {
  return is_spatial(box, axis) && md_box_is_periodic(box, axis);
}

static bool choose_grid(const md_box *box, int ranks, int grid[3]) {
  double widths[3], least_surface = INFINITY;
  md_box_widths(box, widths);
  const int wish[3] = {grid[0], grid[1], grid[2]};
  // Among equals the first wins, which leaves the rows along x whole.
  for (int x = 1; x <= ranks; x++)
    for (int y = 1; x * y <= ranks; y++) {
      const int trial[3] = {x, y, ranks / (x * y)};
      bool fits = ranks % (x * y) == 0;
      double surface = 0;
      for (int axis = 0; axis < 3; axis++) {
        fits &= !wish[axis] || wish[axis] == trial[axis];
        fits &= is_spatial(box, axis) || trial[axis] == 1;
        if (trial[axis] > 1) surface += trial[axis] / widths[axis];
      }
      if (!fits || surface * SURFACE_ROUNDING >= least_surface) continue;
      least_surface = surface;
      for (int axis = 0; axis < 3; axis++) grid[axis] = trial[axis];
    }
  return isfinite(least_surface);
}

bool md_layout_cut(const md_box *box, int ranks, int grid[3], md_bounds *subdomains) {
  if (!choose_grid(box, ranks, grid)) return false;
  for (int rank = 0; rank < ranks; rank++)
    for (int axis = 0, rest = rank; axis < 3; rest /= grid[axis++]) {
      subdomains[rank].low[axis] = (double)(rest % grid[axis]) / grid[axis];
      subdomains[rank].high[axis] = (double)(rest % grid[axis] + 1) / grid[axis];
    }
  return true;
}

static bool is_grid(const md_bounds *subdomains, int ranks, const int grid[3]) {
  bool is = (int64_t)grid[0] * grid[1] * grid[2] == ranks;
  for (int rank = 0; rank < ranks && is; rank++)
    for (int axis = 0, stride = 1; axis < 3; stride *= grid[axis++]) {
      const int on_axis = rank / stride % grid[axis] * stride;
      is &= subdomains[rank].low[axis] == subdomains[on_axis].low[axis];
    }
  return is;
}

bool md_layout_find_grid(const md_bounds *subdomains, int ranks, int grid[3]) {
  for (int axis = 0, stride = 1; axis < 3; stride *= grid[axis++]) {
    grid[axis] = 1;
    for (int next = stride;
         next < ranks && subdomains[next].low[axis] == subdomains[next - stride].high[axis];
         next += stride)
      grid[axis]++;
  }
  if (is_grid(subdomains, ranks, grid)) return true;
  grid[0] = grid[1] = grid[2] = 0;
  return false;
}

md_bounds md_layout_territory(md_bounds subdomain) {
  for (int axis = 0; axis < 3; axis++) {
    if (subdomain.low[axis] == 0) subdomain.low[axis] = -INFINITY;
    if (subdomain.high[axis] == 1) subdomain.high[axis] = INFINITY;
  }
  return subdomain;
}

md_map md_layout_to_fractions(const md_box *box) {
  md_map map;
  double *inverse = map.matrix;
  for (int axis = 0; axis < 3; axis++) {
    map.origin[axis] = box->low[axis];
    inverse[axis] = 1 / (box->high[axis] - box->low[axis]);
  }
  inverse[MD_XY] = -box->xy * inverse[MD_XX] * inverse[MD_YY];
  inverse[MD_YZ] = -box->yz * inverse[MD_YY] * inverse[MD_ZZ];
  inverse[MD_XZ] = -(box->xz * inverse[MD_XX] + box->yz * inverse[MD_XY]) * inverse[MD_ZZ];
  return map;
}

static const int ROW_OF[6] = {0, 1, 2, 0, 0, 1}, COLUMN_OF[6] = {0, 1, 2, 1, 2, 2};

// The map to, and the edges of, the pieces that come of cutting each box edge into `parts`.
static md_map subdivide(const md_walls *walls, const double parts[3], double edges[6]) {
  md_map map = walls->to_fractions;
  for (int k = 0; k < 6; k++) {
    map.matrix[k] *= parts[ROW_OF[k]];
    edges[k] = walls->edges[k] / parts[COLUMN_OF[k]];
  }
  return map;
}

static md_walls plan_walls(const md_box *box, const double halo[3]) {
  static const double ROUNDING = 1e-14; // an atom on a tilted face is not lost to it
  md_walls walls = {.to_fractions = md_layout_to_fractions(box),
                    .edges = {[MD_XY] = box->xy, [MD_XZ] = box->xz, [MD_YZ] = box->yz}};
  for (int axis = 0; axis < 3; axis++) {
    walls.edges[axis] = box->high[axis] - box->low[axis];
    walls.most_turns[axis] = repeats(box, axis) ? 1 + floor(halo[axis]) : 0;
    walls.allowed.low[axis] = box->faces[axis][0] == MD_FIXED ? -ROUNDING : -DBL_MAX;
    walls.allowed.high[axis] = box->faces[axis][1] == MD_FIXED ? 1 + ROUNDING : DBL_MAX;
  }
  return walls;
}

static double largest_share(const md_layout_request *request) {
  double largest = 0;
  for (const md_bounds *of = request->subdomains; of < request->subdomains + request->ranks; of++)
    largest = fmax(largest, (of->high[0] - of->low[0]) * (of->high[1] - of->low[1]) *
                                (of->high[2] - of->low[2]));
  return largest;
}

// Up to 2^27 atoms the global grid does not depend on the ranks, nor the order within a list.
static void count_cells(const md_layout_request *request, const double halo[3], double cells[3]) {
  const double budget = fmin(fmax(CELLS_PER_ATOM * (double)request->atom_count, LEAST_CELL_BUDGET),
                             MOST_CELLS_PER_RANK / largest_share(request));
  const double depth = request->box->planar ? 1 : halo[2];
  const bool crowded = (double)request->atom_count * halo[0] * halo[1] * depth > CROWDED;
  const double *per_radius = crowded ? CROWDED_CELLS_PER_RADIUS : CELLS_PER_RADIUS;
  for (int axis = 0; axis < 3; axis++)
    cells[axis] = fmax(1, floor(fmin(per_radius[axis] / halo[axis], MOST_CELLS_PER_AXIS)));
  if (request->box->planar) cells[2] = 1;
  while (cells[0] * cells[1] * cells[2] > budget) {
    int thinnest = -1;
    for (int axis = 0; axis < 3; axis++)
      if (cells[axis] > 1 &&
          (thinnest < 0 || cells[axis] * halo[axis] > cells[thinnest] * halo[thinnest]))
        thinnest = axis;
    thinnest = thinnest < 0 ? 0 : thinnest;
    cells[thinnest] = floor(0.9 * cells[thinnest]);
  }
}

static bool is_uncut(const md_layout_request *request, int axis) {
  for (int rank = 0; rank < request->ranks; rank++)
    if (request->subdomains[rank].low[axis] != 0) return false;
  return true;
}

static void plan_axis(const md_layout_request *request, int axis, double cells, md_layout *layout) {
  const md_bounds *own = &request->subdomains[request->rank];
  const double halo = layout->halo[axis], reach = ceil(halo * cells);
  const bool periodic = repeats(request->box, axis), uncut = is_uncut(request, axis);
  const bool may_wrap = periodic && cells > 2 * reach;
  const bool wraps = may_wrap && uncut && !request->ghost_images;
  const bool has_images = periodic && !wraps;
  layout->has_halo |= has_images || !uncut;

  double first = floor((own->low[axis] - halo) * cells);
  double end = ceil((own->high[axis] + halo) * cells);
  if (!has_images) first = fmax(first, 0), end = fmin(end, cells);
  // An absurdly thin box is refused later, by its number of images.
  layout->grid.first[axis] = (int32_t)fmax(first, -2 * MOST_CELLS_PER_AXIS);
  layout->grid.count[axis] = (int32_t)fmin(end - first, 4 * MOST_CELLS_PER_AXIS);
  layout->grid.reach[axis] =
      is_spatial(request->box, axis) ? (int32_t)fmin(reach, layout->grid.count[axis]) : 0;
  layout->grid.wraps[axis] = wraps;

  const bool open_low = has_images || own->low[axis] > 0;
  const bool open_high = has_images || own->high[axis] < 1;
  layout->interior.low[axis] = open_low ? own->low[axis] + halo : -INFINITY;
  layout->interior.high[axis] = open_high ? own->high[axis] - halo : INFINITY;

  double turns = cells / (REACHES_PER_TURN * (reach + 1));
  if (request->lasting_lists) turns = fmin(turns, MOST_TURNS_OF_LASTING_LISTS);
  // Also with ghosts, so that sites do not depend on the ranks.
  layout->frame.turns_per_edge[axis] = may_wrap ? fmax(1, floor(turns)) : turns;
}

md_layout md_layout_plan(const md_layout_request *request) {
  md_layout layout = {0};
  double widths[3], cells[3], edges[6];
  md_box_widths(request->box, widths);
  for (int axis = 0; axis < 3; axis++)
    layout.halo[axis] = SLACK * request->radius / widths[axis] + FRACTION_ROUNDING;
  layout.walls = plan_walls(request->box, layout.halo);

  count_cells(request, layout.halo, cells);
  for (int axis = 0; axis < 3; axis++) plan_axis(request, axis, cells[axis], &layout);
  layout.grid.to_cells = subdivide(&layout.walls, cells, edges);
  for (int k = 0; k < 6; k++) layout.grid.cell[k] = (float)edges[k];

  md_layout_follow_box(request->box, request->double_precision, &layout.frame);
  return layout;
}

void md_layout_follow_box(const md_box *box, bool double_precision, md_site_frame *frame) {
  const md_walls walls = plan_walls(box, (const double[3]){0});
  double edges[6];
  frame->to_turns = subdivide(&walls, frame->turns_per_edge, edges);
  for (int k = 0; k < 6; k++) {
    frame->tick[k] = ldexp(edges[k], double_precision ? -64 : -32);
    frame->float_tick[k] = (float)frame->tick[k];
  }
}

static double farthest_image(const md_layout_request *request, const md_layout *layout, int axis) {
  const bool has_images = repeats(request->box, axis) && !layout->grid.wraps[axis];
  return has_images ? ceil(layout->halo[axis]) : 0;
}

double md_layout_images(const md_layout_request *request, const md_layout *layout) {
  double images = 1;
  for (int axis = 0; axis < 3; axis++) images *= 2 * farthest_image(request, layout, axis) + 1;
  return images;
}

// False if no atom of this rank can be a ghost of `link->rank` in the image `link->image`.
static bool bound_link(const md_layout_request *request, const md_layout *layout, md_link *link) {
  const md_bounds *own = &request->subdomains[request->rank];
  md_bounds other = request->subdomains[link->rank];
  const md_bounds territory = md_layout_territory(other);
  bool is_self = link->rank == request->rank, overlaps = true;
  for (int axis = 0; axis < 3; axis++) {
    const md_bounds *wanted = farthest_image(request, layout, axis) > 0 ? &other : &territory;
    const double low = wanted->low[axis] - layout->halo[axis] - link->image[axis];
    const double high = wanted->high[axis] + layout->halo[axis] - link->image[axis];
    link->bounds.low[axis] = low;
    link->bounds.high[axis] = high;
    overlaps &= low <= own->high[axis] && high >= own->low[axis];
    is_self &= link->image[axis] == 0;
  }
  return overlaps && !is_self;
}

int md_layout_links(const md_layout_request *request, const md_layout *layout, md_link *links) {
  int far[3], count = 0;
  for (int axis = 0; axis < 3; axis++) far[axis] = (int)farthest_image(request, layout, axis);
  for (int rank = 0; rank < request->ranks; rank++)
    for (int z = -far[2]; z <= far[2]; z++)
      for (int y = -far[1]; y <= far[1]; y++)
        for (int x = -far[0]; x <= far[0]; x++) {
          md_link link = {.image = {x, y, z}, .rank = rank};
          if (!bound_link(request, layout, &link)) continue;
          if (links) links[count] = link;
          count++;
        }
  return count;
}
