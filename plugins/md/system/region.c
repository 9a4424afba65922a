#include "system/region.h"

#include "script/list.h"
#include "system/arguments.h"
#include "system/state.h"

#include <math.h>
#include <string.h>

const md_extent md_all_space = {{-INFINITY, -INFINITY, -INFINITY}, {INFINITY, INFINITY, INFINITY}};

md_prism md_prism_of(const md_box *box) {
  const md_frame frame = md_frame_of(box);
  md_prism prism = {.triclinic = box->triclinic};
  memcpy(prism.low, box->low, sizeof prism.low);
  memcpy(prism.high, box->high, sizeof prism.high);
  memcpy(prism.edges, frame.edges.rows, sizeof prism.edges);
  memcpy(prism.inverse, frame.inverse.rows, sizeof prism.inverse);
  for (int axis = 0; axis < 3; axis++) prism.periodic[axis] = md_box_is_periodic(box, axis);
  return prism;
}

bool md_region_covers(const md_region *region, const double point[3]) {
  const md_outline *outline = &region->outline;
  if (!region->member_count) return md_outline_holds(outline, point) != outline->outside;
  const bool decisive = outline->kind == MD_UNION;
  for (int k = 0; k < region->member_count; k++)
    if (md_region_covers(region->members[k], point) == decisive)
      return decisive != outline->outside;
  return decisive == outline->outside;
}

// Atoms drift out of a periodic box between list builds, and lattice sites miss it by rounding.
bool md_region_contains(const md_region *region, const double position[3]) {
  const md_frame frame = md_frame_of(region->box);
  double wrapped[3] = {position[0], position[1], position[2]};
  md_frame_wrap(&frame, wrapped, (int32_t[3]){0});
  return md_region_covers(region, wrapped);
}

const md_extent *md_region_extent(const md_region *region) {
  return region && !region->outline.outside ? &region->hull : &md_all_space;
}

void md_regions_free(md_regions *regions) {
  for (int k = 0; k < regions->count; k++) {
    free(regions->items[k]->name);
    free((void *)regions->items[k]->members);
    free(regions->items[k]);
  }
  free((void *)regions->items);
  md_index_free(&regions->index);
}

static md_region *find(const md_system *system, const char *name) {
  const int place = md_index_find(&system->regions.index, name);
  return place < 0 ? NULL : system->regions.items[place];
}

const md_region *md_system_find_region(const md_system *system, const char *name) {
  return find(system, name);
}

yoke_status md_system_take_region(const md_system *system, md_words *words,
                                  const md_region **region) {
  const char *name;
  YOKE_TRY(md_words_text(words, "the region", &name));
  *region = find(system, name);
  if (!*region) return md_refuse(words, "there is no region '%s'; define it with 'region'", name);
  for (int k = 0; k < (*region)->member_count; k++)
    if ((*region)->members[k]->deleted)
      return md_refuse(words, "the region '%s' is made from '%s', which has been deleted", name,
                       (*region)->members[k]->name);
  return YOKE_OK;
}

static yoke_status take_keyword(md_words *words, md_region *region) {
  static const char *const keywords[] = {"side", "units", NULL};
  static const char *const sides[] = {"in", "out", NULL};
  int keyword, side;
  YOKE_TRY(md_words_choice(words, "keyword", keywords, &keyword));
  if (keyword == 1) return md_take_units(words);
  YOKE_TRY(md_words_choice(words, "side", sides, &side));
  region->outline.outside = side == 1;
  return YOKE_OK;
}

static yoke_status describe(md_simulation *simulation, md_words *words, md_region *region) {
  int shape;
  YOKE_TRY(md_words_entry(words, "style", md_shapes, sizeof *md_shapes, &shape));
  region->shape = &md_shapes[shape];
  region->outline.kind = region->shape->kind;
  YOKE_TRY(region->shape->take(simulation, words, region));
  while (md_words_left(words)) YOKE_TRY(take_keyword(words, region));
  return YOKE_OK;
}

static yoke_status define(md_simulation *simulation, md_words *words, const char *name) {
  yoke_stage *stage = simulation->stage;
  md_regions *regions = &simulation->system->regions;
  md_region **items = md_list_grow(stage, regions->items, regions->count, sizeof(md_region *));
  if (!items) return YOKE_FAILED;
  regions->items = items;
  md_region *region = yoke_stage_allocate(stage, 1, sizeof *region);
  if (!region) return YOKE_FAILED;
  items[regions->count++] = region;
  *region = (md_region){.name = md_text_copy(stage, name), .box = &simulation->model.box};
  if (!region->name) return YOKE_FAILED;
  YOKE_TRY(describe(simulation, words, region));
  return md_index_put(&regions->index, stage, name, regions->count - 1);
}

yoke_status md_command_region(md_simulation *simulation, md_words *words) {
  md_system *system = simulation->system;
  const char *name;
  YOKE_TRY(md_words_text(words, "the name", &name));
  md_region *region = find(system, name);
  if (md_words_accept(words, "delete")) {
    if (!region) return md_refuse(words, "there is no region '%s' to delete", name);
    region->deleted = true;
    md_index_remove(&system->regions.index, name);
    return YOKE_OK;
  }
  if (region)
    return md_refuse(words, "the region '%s' exists; remove it with 'region %s delete'", name,
                     name);

  return define(simulation, words, name);
}
