// Atoms at random places. Every rank draws all of them, and keeps its share.
#include "system/create_atoms.h"
#include "system/crowd.h"
#include "system/population.h"
#include "system/state.h"

#include <inttypes.h>
#include <string.h>

enum { DISCARDED_NUMBERS = 30 };

static yoke_status find_place(md_simulation *simulation, const md_words *words,
                              const md_creation *creation, const md_crowd *points, md_park *random,
                              double position[3], bool *found) {
  *found = false;
  for (int64_t try = 0; try < creation->tries && !*found; try++) {
    md_extent_sample(&creation->extent, random, position);
    if (simulation->model.box.planar) position[2] = 0;
    if (creation->region && !md_region_contains(creation->region, position)) continue;
    if (md_frame_exit_axis(&points->frame, position) >= 0) continue;
    int32_t taken = 0;
    if (creation->least_distance > 0) {
      taken = md_crowd_search(points, position, NULL, NULL);
      YOKE_TRY(yoke_comm_reduce(simulation->comm, YOKE_MAXIMUM, YOKE_INT32, &taken, 1));
    }
    if (!taken) YOKE_TRY(md_creation_allows(simulation, words, creation, position, found));
  }
  return YOKE_OK;
}

static yoke_status scatter(md_simulation *simulation, const md_words *words,
                           const md_creation *creation, md_crowd *points) {
  const md_span share = md_share_of(simulation->comm, creation->count);
  md_host_atoms atoms = {0};
  if (creation->least_distance > 0 && simulation->model.atom_count > 0)
    YOKE_TRY(md_atoms_on_host(simulation->atoms, YOKE_READ, &atoms));
  const int64_t obstacles = atoms.count;
  YOKE_TRY(md_crowd_create(points, simulation->stage, &simulation->model.box,
                           creation->least_distance, obstacles + share.end - share.first));
  for (int64_t row = 0; row < obstacles; row++) md_crowd_add(points, atoms.position[row]);

  md_park random = md_park_seeded(creation->seed, DISCARDED_NUMBERS);
  for (int64_t k = 0; k < creation->count; k++) {
    double position[3];
    bool found;
    YOKE_TRY(find_place(simulation, words, creation, points, &random, position, &found));
    if (found && k >= share.first && k < share.end) md_crowd_add(points, position);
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
                                const md_creation *creation) {
  YOKE_TRY(md_population_admit(simulation, words, (double)creation->count));
  if (simulation->rehearsal) return YOKE_OK;
  if (md_extent_is_empty(&creation->extent))
    return md_refuse(words, "the region '%s' lies outside the box", creation->region->name);
  const int64_t had = simulation->model.atom_count;
  md_crowd points = {0};
  const yoke_status status = scatter(simulation, words, creation, &points);
  md_crowd_free(&points);
  const int64_t made = simulation->model.atom_count - had;
  if (status == YOKE_OK && made < creation->count)
    md_warn(simulation, "Only inserted %" PRId64 " particles out of %" PRId64, made,
            creation->count);
  return status;
}
