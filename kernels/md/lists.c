// Builds neighbour lists.
//
// An atom first marks its neighbours among the candidates, a bit for each, and then writes them
// all. So the lanes of a wave fill their lists in step, and each store is of whole cache lines.
#include "md/neighbours.h"
#include "md/reach.h"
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

// Candidates are the sites of atoms and ghosts in the order of the cells, which without ghosts is
// the atoms' own. MD_SEARCH_BATCH more follow them, so that a batch may start at any.
YOKE_FLAT(make_candidates, (int32_t, rows), (int32_t, reorders), (const int32_t *, order),
          (const md_site *, sites), (md_site *, candidates), (int32_t *, candidate_of)) {
  const int32_t k = (int32_t)yoke_item(0);
  const md_site none = {0, 0, 0, 0};
  if (k >= rows) {
    candidates[k] = none;
    return;
  }
  candidates[k] = sites[reorders ? order[k] : k];
  if (reorders) candidate_of[order[k]] = k;
}

// The neighbours among MARK_BITS candidates. The highest bit is the first's.
typedef struct mark {
  int32_t first;
  uint32_t bits;
} mark;

// The marks fit the stack that CUDA gives a thread by default, and serve lists up to MARKED_DEPTH.
enum { MARK_BITS = 32, MOST_MARKS = 112, MARKED_DEPTH = 1536 };
#define FIRST_BIT 0x80000000U

typedef struct search {
  const md_site_frame *frame;
  const md_site *candidates;
  const int32_t *order, *candidate_of; // NULL where candidates are in the atoms' order
  const int32_t *specials;
  md_site site;
  md_real radius2;
  int32_t self, first_special, last_special; // as candidates
  mark *marks;
  int mark_count, marked;
  yoke_list_writer list;
} search;

YOKE_FUNCTION int32_t as_candidate(const search *s, int32_t atom) {
  return s->candidate_of ? s->candidate_of[atom] : atom;
}

YOKE_FUNCTION void note_specials(search *s, const int32_t *specials) {
  s->specials = specials;
  for (int k = 0; k < md_special_count(specials); k++) {
    const int32_t partner = as_candidate(s, md_special_atom(specials, k));
    s->first_special = yoke_min(s->first_special, partner);
    s->last_special = yoke_max(s->last_special, partner);
  }
}

// Zero for a candidate outside the mark.
YOKE_FUNCTION uint32_t bit_of(int32_t candidate, int32_t first) {
  return (uint32_t)(candidate - first) < MARK_BITS ? FIRST_BIT >> (candidate - first) : 0;
}

YOKE_FUNCTION uint32_t unlisted_bits(const search *s, int32_t first) {
  uint32_t bits = bit_of(s->self, first);
  if (MD_LEAVES_SPECIALS && first <= s->last_special && first + MARK_BITS > s->first_special)
    for (int k = 0; k < md_special_count(s->specials); k++)
      bits |= bit_of(as_candidate(s, md_special_atom(s->specials, k)), first);
  return bits;
}

YOKE_FUNCTION uint32_t near_bits(const search *s, int32_t first, int count) {
  uint32_t bits = 0;
  for (int k = 0; k < count; k += MD_SEARCH_BATCH) {
    const md_site *batch = s->candidates + first + k;
    uint32_t of_batch = 0;
    YOKE_UNROLL
    for (int b = 0; b < MD_SEARCH_BATCH; b++) {
      const md_site other = batch[b];
      const bool near = md_length2(md_separation(s->frame, &s->site, &other)) <= s->radius2;
      of_batch |= near ? FIRST_BIT >> b : 0;
    }
    bits |= of_batch >> k;
  }
  return bits & UINT32_MAX << (MARK_BITS - count);
}

YOKE_FUNCTION void write_marked(search *s) {
  const mark *next = s->marks;
  mark now = {0, 0};
  for (; s->marked > 0; s->marked--) {
    if (!now.bits) now = *next++;
    const int place = yoke_leading_zeros(now.bits);
    now.bits ^= FIRST_BIT >> place;
    yoke_list_add(&s->list, s->order ? s->order[now.first + place] : now.first + place);
  }
  s->mark_count = 0;
}

YOKE_FUNCTION void search_candidates(search *s, int32_t first, int32_t end) {
  for (; first < end; first += MARK_BITS) {
    const uint32_t near = near_bits(s, first, yoke_min(end - first, (int32_t)MARK_BITS));
    const mark found = {first, near & ~unlisted_bits(s, first)};
    if (!found.bits) continue;
    s->marks[s->mark_count++] = found;
    s->marked += yoke_popcount(found.bits);
    if (s->mark_count == MOST_MARKS) write_marked(s);
  }
}

YOKE_FUNCTION void search_row(search *s, const md_grid *grid, const int32_t *starts,
                              cell_range range) {
  const int32_t count = grid->count[0];
  if (!grid->wraps[0]) {
    range.first = yoke_max(range.first, 0);
    range.last = yoke_min(range.last, count - 1);
  }
  // A range that crosses the periodic face comes in two parts.
  while (range.first <= range.last) {
    const int32_t shift = range.first < 0 ? count : range.first >= count ? -count : 0;
    const int32_t end_cell = yoke_min(range.last + shift + 1, count);
    search_candidates(s, starts[range.first + shift], starts[end_cell]);
    range.first = end_cell - shift;
  }
}

YOKE_FUNCTION void search_cells(search *s, const md_grid *grid, const int32_t *cell_starts,
                                const md_place *place) {
  // The margin covers the rounding of the floats that choose the cells.
  const float loose_radius2 = 1.001f * (float)s->radius2;
  const float cells_per_length = 1 / grid->cell[MD_XX];
  for (int dz = -grid->reach[2]; dz <= grid->reach[2]; dz++) {
    const int32_t z = step_aside(grid, place, 2, dz);
    for (int dy = -grid->reach[1]; dy <= grid->reach[1]; dy++) {
      const int32_t y = step_aside(grid, place, 1, dy);
      if (y == MD_NOWHERE || z == MD_NOWHERE) continue;
      search_row(s, grid, cell_starts + md_row_start(grid, y, z),
                 cut_row(grid, place, loose_radius2, cells_per_length, dy, dz));
    }
    // Lanes would otherwise run out of marks one by one, and each write while the others wait.
    if (dz == grid->reach[2] || s->frame->list_depth > MARKED_DEPTH) write_marked(s);
  }
}

YOKE_FLAT(build_lists, (md_site_frame, frame), (md_grid, grid), (double, radius),
          (int32_t, reorders), (const double *, positions), (const md_site *, sites),
          (const int32_t *, cell_starts), (const md_site *, candidates), (const int32_t *, order),
          (const int32_t *, candidate_of), (const int32_t *, specials), (int32_t *, neighbours),
          (int32_t *, neighbour_count), (md_alarms *, alarms)) {
  const int32_t i = (int32_t)yoke_item(0);
  const md_place place = md_place_of(&grid, positions + 3 * (int64_t)i);
  mark marks[MOST_MARKS];
  search s = {&frame,
              candidates,
              reorders ? order : NULL,
              reorders ? candidate_of : NULL,
              NULL,
              sites[i],
              (md_real)(radius * radius),
              reorders ? candidate_of[i] : i,
              INT32_MAX,
              -1,
              marks,
              0,
              0,
              yoke_list_begin(neighbours, frame.list_depth, i)};
  if (MD_LEAVES_SPECIALS) note_specials(&s, md_specials_of(&frame, specials, i));
  search_cells(&s, &grid, cell_starts, &place);
  const int count = yoke_list_end(&s.list);
  neighbour_count[i] = count;
  if (count >= frame.list_depth) yoke_atomic_max_int64(&alarms->longest_list, count);
}
