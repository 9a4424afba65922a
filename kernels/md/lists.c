// Builds neighbour lists. Each row of cells along x is searched only where the sphere cuts it.
#include "md/cells.h"
#include "md/neighbours.h"
#include "md/specials.h"

#ifndef MD_LEAVES_SPECIALS
#define MD_LEAVES_SPECIALS 0
#endif

// The anchors stay as they are until the next build, to tell how far atoms have moved.
YOKE_FLAT(make_sites, (md_site_frame, frame), (const double *, positions), (const int32_t *, types),
          (md_site *, sites), (md_site *, anchors)) {
  const int64_t i = yoke_item(0);
  sites[i] = anchors[i] = md_site_at(&frame, positions + 3 * i, types[i] - 1);
}

// Candidates are the sites of atoms and ghosts in the order of the cells, tagged with their
// indices.
YOKE_FLAT(make_candidates, (int32_t, reorders), (const int32_t *, order), (const md_site *, sites),
          (md_site *, candidates)) {
  const int32_t k = (int32_t)yoke_item(0), i = reorders ? order[k] : k;
  md_site site = sites[i];
  site.tag = i;
  candidates[k] = site;
}

typedef struct interval {
  float low, high;
} interval;

// Where a cell lies along its axis, seen from the atom, times `length`.
YOKE_FUNCTION interval stretch(float cells_away, float length) {
  const float from = cells_away * length, to = from + length;
  const interval scaled = {yoke_min(from, to), yoke_max(from, to)};
  return scaled;
}

YOKE_FUNCTION interval plus(interval a, interval b) {
  const interval sum = {a.low + b.low, a.high + b.high};
  return sum;
}

YOKE_FUNCTION float gap2(interval span) {
  const float gap = yoke_max(0.0f, yoke_max(span.low, -span.high));
  return gap * gap;
}

typedef struct cell_range {
  int32_t first, last;
} cell_range;

// The cells along x that the sphere may reach in the row (dy, dz) away; they may lie off the grid.
YOKE_FUNCTION cell_range cut_row(const md_grid *grid, const md_place *place, float radius2,
                                 float cells_per_length, int dy, int dz) {
  const float b = (float)dy - place->offset[1], c = (float)dz - place->offset[2];
  interval x = {0, 0}, y = stretch(b, grid->cell[MD_YY]);
  if (MD_TRICLINIC) {
    x = plus(stretch(b, grid->cell[MD_XY]), stretch(c, grid->cell[MD_XZ]));
    y = plus(y, stretch(c, grid->cell[MD_YZ]));
  }
  const float chord2 = radius2 - gap2(y) - gap2(stretch(c, grid->cell[MD_ZZ]));
  cell_range range = {0, -1};
  if (chord2 < 0) return range;
  const float chord = yoke_fast_sqrt(chord2), reach = (float)grid->reach[0];
  const float low = place->offset[0] - (chord + x.high) * cells_per_length;
  const float high = place->offset[0] + (chord - x.low) * cells_per_length;
  range.first = place->cell[0] + (int32_t)yoke_floor(yoke_max(low, -reach));
  range.last = place->cell[0] + (int32_t)yoke_floor(yoke_min(high, reach));
  return range;
}

// The cell `away` from the atom's along an axis, or MD_NOWHERE.
YOKE_FUNCTION int32_t step_aside(const md_grid *grid, const md_place *place, int axis, int away) {
  const int32_t cell = place->cell[axis] + away, count = grid->count[axis];
  if (cell >= 0 && cell < count) return cell;
  if (!grid->wraps[axis]) return MD_NOWHERE;
  return cell < 0 ? cell + count : cell - count;
}

typedef struct search {
  md_site site;
  int32_t atom;
  md_real radius2;
  yoke_list_writer list;
  const int32_t *specials;
  md_real special_radius2; // only the few candidates in here can be special partners
} search;

YOKE_FUNCTION void note_specials(const md_site_frame *frame, const md_site *sites,
                                 const int32_t *specials, search *s) {
  s->specials = md_specials_of(frame, specials, s->atom);
  for (int k = 0; k < md_special_count(s->specials); k++) {
    const md_vector d = md_separation(frame, &s->site, &sites[md_special_atom(s->specials, k)]);
    s->special_radius2 = yoke_max(s->special_radius2, (md_real)1.001 * md_length2(d));
  }
}

YOKE_FUNCTION bool is_special(const search *s, int32_t other) {
  for (int k = 0; k < md_special_count(s->specials); k++)
    if (md_special_atom(s->specials, k) == other) return true;
  return false;
}

enum { BATCH = 4 };

// Molecular liquids have long rows, and a GPU would branch at every candidate to look for partners.
// This asks once for a batch. It returns the first candidate that it has left.
YOKE_FUNCTION int32_t search_batches(const md_site_frame *frame, const md_site *candidates,
                                     int32_t k, int32_t end, search *s) {
  for (; k + BATCH <= end; k += BATCH) {
    md_real r2[BATCH], least = 0;
    int32_t others[BATCH];
    YOKE_UNROLL
    for (int b = 0; b < BATCH; b++) {
      const md_site other = (candidates + k)[b];
      others[b] = (int32_t)other.tag;
      r2[b] = md_length2(md_separation(frame, &s->site, &other));
      least = b ? yoke_min(least, r2[b]) : r2[b];
    }
    if (least <= s->special_radius2) {
      YOKE_UNROLL
      for (int b = 0; b < BATCH; b++)
        if (r2[b] <= s->special_radius2 && (others[b] == s->atom || is_special(s, others[b])))
          r2[b] = INFINITY;
    }
    YOKE_UNROLL
    for (int b = 0; b < BATCH; b++) yoke_list_add_often(&s->list, r2[b] <= s->radius2, others[b]);
  }
  return k;
}

YOKE_FUNCTION void search_row(const md_site_frame *frame, const md_grid *grid,
                              const int32_t *starts, const md_site *candidates, cell_range range,
                              search *s) {
  const int32_t count = grid->count[0];
  if (!grid->wraps[0]) {
    range.first = yoke_max(range.first, 0);
    range.last = yoke_min(range.last, count - 1);
  }
  // A range that crosses the periodic face comes in two parts.
  while (range.first <= range.last) {
    const int32_t shift = range.first < 0 ? count : range.first >= count ? -count : 0;
    const int32_t end_cell = yoke_min(range.last + shift + 1, count), end = starts[end_cell];
    int32_t k = starts[range.first + shift];
    if (MD_LEAVES_SPECIALS && YOKE_ON_GPU) k = search_batches(frame, candidates, k, end, s);
    for (; k < end; k++) {
      const md_site other = candidates[k];
      const md_real r2 = md_length2(md_separation(frame, &s->site, &other));
      if (MD_LEAVES_SPECIALS && r2 <= s->special_radius2 && is_special(s, (int32_t)other.tag))
        continue;
      const bool near = r2 <= s->radius2;
      yoke_list_add_if(&s->list, near & ((int32_t)other.tag != s->atom), (int32_t)other.tag);
    }
    range.first = end_cell - shift;
  }
}

YOKE_FLAT(build_lists, (md_site_frame, frame), (md_grid, grid), (double, radius),
          (const double *, positions), (const md_site *, sites), (const int32_t *, cell_starts),
          (const md_site *, candidates), (const int32_t *, specials), (int32_t *, neighbours),
          (int32_t *, neighbour_count), (md_alarms *, alarms)) {
  const int64_t i = yoke_item(0);
  const md_place place = md_place_of(&grid, positions + 3 * i);
  // The margin covers the rounding of the floats that choose the cells.
  const float loose_radius2 = (float)(1.001 * radius * radius);
  const float cells_per_length = 1 / grid.cell[MD_XX];
  search s = {sites[i],
              (int32_t)i,
              (md_real)(radius * radius),
              yoke_list_begin(neighbours, frame.list_depth, i),
              NULL,
              0};
  if (MD_LEAVES_SPECIALS) note_specials(&frame, sites, specials, &s);
  for (int dz = -grid.reach[2]; dz <= grid.reach[2]; dz++) {
    const int32_t z = step_aside(&grid, &place, 2, dz);
    if (z == MD_NOWHERE) continue;
    for (int dy = -grid.reach[1]; dy <= grid.reach[1]; dy++) {
      const int32_t y = step_aside(&grid, &place, 1, dy);
      if (y == MD_NOWHERE) continue;
      search_row(&frame, &grid, cell_starts + md_row_start(&grid, y, z), candidates,
                 cut_row(&grid, &place, loose_radius2, cells_per_length, dy, dz), &s);
    }
  }
  const int count = yoke_list_end(&s.list, s.atom);
  neighbour_count[i] = count;
  if (count >= frame.list_depth) yoke_atomic_max_int64(&alarms->longest_list, count);
}
