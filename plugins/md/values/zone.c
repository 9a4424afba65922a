// Regions on the device.
#include "values/device.h"

enum { MAX_OUTLINES = 1 << 16 };

// A region's geometry never changes, so it is uploaded once.
typedef struct md_mask {
  struct md_mask *next;
  const md_region *region;
  yoke_buffer *outlines, *groups;
  int32_t count;
} md_mask;

struct md_zone {
  const struct md_services *services;
  md_instance *owner;
  char name[];
};

// Counts the outlines, and writes them unless `outlines` is NULL. False where there are too many.
static bool flatten(const md_region *region, int depth, md_outline *outlines, int32_t *count) {
  if (depth == MD_MAX_OUTLINE_DEPTH) return false;
  for (int k = 0; k == 0 || k < region->member_count; k++) {
    if (region->member_count && !flatten(region->members[k], depth + 1, outlines, count))
      return false;
    if (region->member_count && k == 0) continue;
    if (*count == MAX_OUTLINES) return false;
    if (outlines) outlines[*count] = region->outline;
    if (outlines && k + 1 < region->member_count) outlines[*count].outside = false;
    ++*count;
  }
  return true;
}

static yoke_status count_outlines(const md_words *words, const md_region *region, int32_t *count) {
  if (flatten(region, 0, NULL, count)) return YOKE_OK;
  return md_refuse(words, "the region '%s' has more than %d parts, or nests more than %d deep",
                   region->name, MAX_OUTLINES, MD_MAX_OUTLINE_DEPTH);
}

static void remove_mask(md_mask **link) {
  md_mask *mask = *link;
  *link = mask->next;
  if (mask->outlines) yoke_buffer_destroy(mask->outlines);
  if (mask->groups) yoke_buffer_destroy(mask->groups);
  free(mask);
}

void md_masks_free(md_mask *list) {
  while (list) remove_mask(&list);
}

static yoke_status fill_mask(yoke_stage *stage, const md_words *words, md_mask *mask) {
  YOKE_TRY(count_outlines(words, mask->region, &mask->count));
  YOKE_TRY(yoke_buffer_create(
      stage, YOKE_SPEC(yoke_buffer_spec, .name = "groups_in_region", .type = YOKE_UINT32),
      &mask->groups));
  YOKE_TRY(yoke_buffer_create(stage,
                              YOKE_SPEC(yoke_buffer_spec, .name = "outlines", .type = YOKE_BYTE,
                                        .row_shape = {sizeof(md_outline)}, .replicated = true,
                                        .rows = mask->count),
                              &mask->outlines));
  md_outline *outlines = yoke_buffer_host(mask->outlines, YOKE_WRITE);
  if (!outlines) return YOKE_FAILED;
  flatten(mask->region, 0, outlines, &(int32_t){0});
  return YOKE_OK;
}

static yoke_status find_mask(md_simulation *simulation, const md_words *words,
                             const md_region *region, md_mask **found) {
  md_mask **link = &md_values_of(simulation)->masks;
  while (*link && (*link)->region != region) {
    if ((*link)->region->deleted)
      remove_mask(link);
    else
      link = &(*link)->next;
  }
  *found = *link;
  if (*found) return YOKE_OK;
  *found = *link = yoke_stage_allocate(simulation->stage, 1, sizeof **link);
  if (!*found) return YOKE_FAILED;
  (*found)->region = region;
  return fill_mask(simulation->stage, words, *found);
}

yoke_status md_region_groups(md_simulation *simulation, const md_words *words,
                             const md_region *region, yoke_buffer **groups) {
  const md_atom_buffers *atoms = NULL;
  md_mask *mask = NULL;
  YOKE_TRY(md_values_atoms(simulation, words, &atoms));
  *groups = atoms->groups;
  if (!region) return YOKE_OK;
  YOKE_TRY(find_mask(simulation, words, region, &mask));
  *groups = mask->groups;
  YOKE_TRY(yoke_buffer_reset(mask->groups, atoms->count));
  return YOKE_LAUNCH(md_values_of(simulation)->program, "mask_groups", YOKE_GRID(atoms->count),
                     YOKE_VALUE(md_prism, md_prism_of(&simulation->model.box)),
                     YOKE_VALUE(int32_t, mask->count), YOKE_IN(mask->outlines),
                     YOKE_IN(atoms->position), YOKE_IN(atoms->groups), YOKE_OUT(mask->groups));
}

yoke_status md_take_zone(md_instance *self, md_words *words, md_zone **zone) {
  const md_region *region = NULL;
  YOKE_TRY(md_system_take_region(md_simulation_of(self)->system, words, &region));
  YOKE_TRY(count_outlines(words, region, &(int32_t){0}));
  const size_t bytes = strlen(region->name) + 1;
  *zone = md_values_hold(self, sizeof **zone + bytes, NULL);
  if (!*zone) return YOKE_FAILED;
  (*zone)->services = self->services;
  (*zone)->owner = self;
  memcpy((*zone)->name, region->name, bytes);
  return YOKE_OK;
}

yoke_status md_zone_region(md_zone *zone, const md_region **region) {
  *region = zone ? md_system_find_region(md_simulation_of(zone->owner)->system, zone->name) : NULL;
  if (*region || !zone) return YOKE_OK;
  return md_refuse(zone->owner->origin, "the region '%s' has been deleted", zone->name);
}

yoke_status md_prepare_zone(md_instance *self, md_zone *zone) {
  if (!zone) return YOKE_OK;
  YOKE_TRY(md_zone_region(zone, &(const md_region *){NULL}));
  return md_values_prepare(md_simulation_of(self), self->origin);
}

yoke_status md_groups_in(md_instance *self, md_zone *zone, yoke_buffer **groups) {
  const md_region *region = NULL;
  const md_atom_buffers *atoms = NULL;
  YOKE_TRY(md_zone_region(zone, &region));
  if (region) return md_region_groups(md_simulation_of(self), self->origin, region, groups);
  YOKE_TRY(md_read_atoms(self, &atoms));
  *groups = atoms->groups;
  return YOKE_OK;
}

yoke_status md_zone_bounds(md_zone *zone, double low[3], double high[3]) {
  const md_region *region = NULL;
  YOKE_TRY(md_zone_region(zone, &region));
  const md_extent *extent = md_region_extent(region);
  memcpy(low, extent->low, sizeof extent->low);
  memcpy(high, extent->high, sizeof extent->high);
  return YOKE_OK;
}
