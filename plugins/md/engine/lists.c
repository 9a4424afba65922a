// Sites and neighbour lists. The lists grow when a build finds them too short.
#include "engine/state.h"

#include <yoke/list_units.h>

// Room for the longest list to get longer before the next growth.
static const double LIST_HEADROOM = 1.1;

static int64_t round_up(int64_t value, int64_t unit) { return (value + unit - 1) / unit * unit; }

yoke_status md_make_sites(md_engine *engine) {
  md_lists *lists = &engine->lists;
  const md_atoms *atoms = engine->atoms;
  YOKE_TRY(yoke_buffer_reset(lists->sites, atoms->count));
  YOKE_TRY(yoke_buffer_reset(lists->anchors, atoms->count));
  return YOKE_LAUNCH(engine->programs.lists, "make_sites", YOKE_GRID(atoms->count),
                     YOKE_VALUE(md_site_frame, lists->frame), YOKE_IN(atoms->position),
                     YOKE_IN(atoms->type), YOKE_OUT(lists->sites), YOKE_OUT(lists->anchors));
}

// Leaves the length of the longest list that did not fit, or one that fits.
static yoke_status search(md_engine *engine, yoke_buffer *candidates, int64_t *longest) {
  md_lists *lists = &engine->lists;
  const int64_t count = engine->atoms->count;
  YOKE_TRY(yoke_buffer_reset(lists->counts, count));
  YOKE_TRY(yoke_buffer_reset(lists->neighbours,
                             round_up(count, YOKE_LIST_ITEM_UNIT) * lists->frame.list_depth));
  YOKE_TRY(YOKE_LAUNCH(
      engine->programs.lists, "build_lists", YOKE_GRID(count),
      YOKE_VALUE(md_site_frame, lists->frame), YOKE_VALUE(md_grid, engine->layout.grid),
      YOKE_VALUE(double, engine->radius), YOKE_VALUE(int32_t, engine->layout.has_halo),
      YOKE_IN(engine->atoms->position), YOKE_IN(lists->sites), YOKE_IN(engine->cells.starts),
      YOKE_IN(candidates), YOKE_IN(engine->cells.order), YOKE_IN(engine->cells.members),
      YOKE_IN(engine->resolution.specials), YOKE_OUT(lists->neighbours), YOKE_OUT(lists->counts),
      YOKE_INOUT(engine->alarms)));
  md_alarms alarms;
  YOKE_TRY(md_read_alarms(engine, &alarms));
  *longest = alarms.longest_list;
  return YOKE_OK;
}

yoke_status md_build_lists(md_engine *engine) {
  md_lists *lists = &engine->lists;
  const int64_t rows = engine->atoms->count + engine->statistics.ghosts;
  yoke_buffer *candidates = lists->next_sites;       // idle until the next drift
  yoke_buffer *candidate_of = engine->cells.members; // idle until the next sort
  const bool reorders = engine->layout.has_halo;
  YOKE_TRY(yoke_buffer_reset(candidates, rows + MD_SEARCH_BATCH));
  YOKE_TRY(yoke_buffer_reset(candidate_of, reorders ? rows : 0));
  YOKE_TRY(YOKE_LAUNCH(engine->programs.lists, "make_candidates", YOKE_GRID(rows + MD_SEARCH_BATCH),
                       YOKE_VALUE(int32_t, (int32_t)rows), YOKE_VALUE(int32_t, reorders),
                       YOKE_IN(engine->cells.order), YOKE_IN(lists->sites), YOKE_OUT(candidates),
                       YOKE_OUT(candidate_of)));
  lists->age = 0;
  if (!lists->frame.list_depth) lists->frame.list_depth = YOKE_LIST_DEPTH_UNIT;
  int64_t longest = 0;
  YOKE_TRY(search(engine, candidates, &longest));
  if (longest < lists->frame.list_depth) return YOKE_OK;
  lists->frame.list_depth =
      (int32_t)round_up((int64_t)(LIST_HEADROOM * (double)longest) + 1, YOKE_LIST_DEPTH_UNIT);
  return search(engine, candidates, &longest);
}
