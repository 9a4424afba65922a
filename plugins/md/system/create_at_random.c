// Atoms at random places. Every rank draws all of them, and keeps its share.
#include "system/create_atoms.h"
#include "system/crowd.h"
#include "system/population.h"
#include "system/state.h"

#include <inttypes.h>
#include <string.h>

enum { DISCARDED_NUMBERS = 30 };

// `positions` has room for the atoms of one place.
static yoke_status find_place(md_simulation *simulation, const md_words *words,
                              md_creation *creation, const md_crowd *points, md_park *random,
                              double (*positions)[3], bool *found) {
  double position[3];
  *found = false;
  for (int64_t try = 0; try < creation->tries && !*found; try++) {
    md_extent_sample(&creation->extent, random, position);
    if (simulation->model.box.planar) position[2] = 0;
    if (creation->region && !md_region_contains(creation->region, position)) continue;
    if (md_frame_exit_axis(&points->frame, position) >= 0) continue;
    bool allowed;
    YOKE_TRY(md_creation_allows(simulation, words, creation, position, &allowed));
    if (!allowed) continue;
    md_stamp_place(&creation->stamp, position, positions);
    int32_t taken = 0;
    if (creation->least_distance > 0) {
      for (int64_t k = 0; k < md_stamp_size(&creation->stamp) && !taken; k++)
        taken = md_crowd_search(points, positions[k], NULL, NULL);
      YOKE_TRY(yoke_comm_reduce(simulation->comm, YOKE_MAXIMUM, YOKE_INT32, &taken, 1));
    }
    *found = !taken;
  }
  return YOKE_OK;
}

static yoke_status scatter(md_simulation *simulation, const md_words *words, md_creation *creation,
                           md_crowd *points, double (*positions)[3]) {
  const int64_t size = md_stamp_size(&creation->stamp);
  const md_span share = md_share_of(simulation->comm, creation->count);
  md_host_atoms atoms = {0};
  if (creation->least_distance > 0 && simulation->model.atom_count > 0)
    YOKE_TRY(md_atoms_on_host(simulation->atoms, YOKE_READ, &atoms));
  const int64_t obstacles = atoms.count;
  YOKE_TRY(md_crowd_create(points, simulation->stage, &simulation->model.box,
                           creation->least_distance, obstacles + size * (share.end - share.first)));
  for (int64_t row = 0; row < obstacles; row++) md_crowd_add(points, atoms.position[row]);

  md_park random = md_park_seeded(creation->seed, DISCARDED_NUMBERS);
  for (int64_t k = 0; k < creation->count; k++) {
    bool found;
    YOKE_TRY(find_place(simulation, words, creation, points, &random, positions, &found));
    if (!found || k < share.first || k >= share.end) continue;
    for (int64_t atom = 0; atom < size; atom++) md_crowd_add(points, positions[atom]);
  }

  const int64_t own = points->count - obstacles;
  YOKE_TRY(md_population_create(simulation, own, &atoms));
  for (int64_t k = 0, row = atoms.count - own; k < own; k++, row++) {
    memcpy(atoms.position[row], points->spots[obstacles + k].position, sizeof *atoms.position);
    atoms.type[row] = creation->type;
  }
  return YOKE_OK;
}

yoke_status md_create_at_random(md_simulation *simulation, const md_words *words,
                                md_creation *creation) {
  const int64_t size = md_stamp_size(&creation->stamp);
  YOKE_TRY(md_population_admit(simulation, words, (double)creation->count * (double)size));
  if (simulation->rehearsal) return YOKE_OK;
  if (md_extent_is_empty(&creation->extent))
    return md_refuse(words, "the region '%s' lies outside the box", creation->region->name);
  const int64_t had = simulation->model.atom_count;
  md_crowd points = {0};
  double(*positions)[3] = yoke_stage_allocate(simulation->stage, size, sizeof *positions);
  const yoke_status status =
      positions ? scatter(simulation, words, creation, &points, positions) : YOKE_FAILED;
  free(positions);
  md_crowd_free(&points);
  const int64_t made = (simulation->model.atom_count - had) / size;
  if (status == YOKE_OK && made < creation->count)
    md_warn(simulation, "Only inserted %" PRId64 " particles out of %" PRId64, made,
            creation->count);
  return status;
}
