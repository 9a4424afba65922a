// Atoms at random places. Every rank draws all of them, and keeps its share.
#include "system/create_atoms.h"
#include "system/population.h"
#include "system/state.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { DISCARDED_NUMBERS = 30 };

// A point in a bin. Links count from 1, and 0 ends a chain.
typedef struct spot {
  double position[3];
  int64_t next;
} spot;

// This rank's points, binned by fractions of the box so that close ones are in adjacent bins.
typedef struct crowd {
  md_frame frame;
  double least_distance;
  int64_t bins[3], *heads;
  spot *spots;
  int64_t count;
} crowd;

static yoke_status crowd_create(crowd *points, yoke_stage *stage, int64_t capacity) {
  double widths[3];
  md_box_widths(&points->frame.box, widths);
  // About a bin for each point, however flat the box is.
  const md_box *box = &points->frame.box;
  if (box->planar) widths[2] = 0;
  double side = pow(md_box_volume(box) / (double)(capacity + 1), 1.0 / md_box_dimension(box)),
         total;
  for (side = fmax(side, points->least_distance);; side *= 2) {
    total = 1;
    for (int axis = 0; axis < 3; axis++) total *= fmax(1, floor(widths[axis] / side));
    if (total <= (double)(capacity + 1)) break;
  }
  for (int axis = 0; axis < 3; axis++) points->bins[axis] = (int64_t)fmax(1, widths[axis] / side);
  points->heads = yoke_stage_allocate(stage, (size_t)total, sizeof *points->heads);
  points->spots = yoke_stage_allocate(stage, capacity, sizeof *points->spots);
  return points->heads && points->spots ? YOKE_OK : YOKE_FAILED;
}

static void locate(const crowd *points, const double position[3], int64_t bin[3]) {
  double at[3];
  md_frame_fractions(&points->frame, position, at);
  for (int axis = 0; axis < 3; axis++) {
    if (md_box_is_periodic(&points->frame.box, axis)) at[axis] -= floor(at[axis]);
    const double bins = (double)points->bins[axis];
    bin[axis] = (int64_t)fmin(fmax(at[axis] * bins, 0), bins - 1);
  }
}

// Indices may be one beyond either end.
static int64_t *head_of(const crowd *points, const int64_t bin[3]) {
  int64_t index = 0;
  for (int axis = 0; axis < 3; axis++)
    index = index * points->bins[axis] + (bin[axis] + points->bins[axis]) % points->bins[axis];
  return &points->heads[index];
}

static void crowd_add(crowd *points, const double position[3]) {
  int64_t bin[3];
  locate(points, position, bin);
  int64_t *head = head_of(points, bin);
  spot *added = &points->spots[points->count++];
  memcpy(added->position, position, sizeof added->position);
  added->next = *head;
  *head = points->count;
}

static bool are_close(const crowd *points, const double a[3], const double b[3]) {
  double offset[3], turns[3], shift[3];
  md_subtract(a, b, offset);
  md_apply(&points->frame.inverse, offset, turns);
  for (int axis = 0; axis < 3; axis++)
    turns[axis] = md_box_is_periodic(&points->frame.box, axis) ? round(turns[axis]) : 0;
  md_apply(&points->frame.edges, turns, shift);
  md_subtract(offset, shift, offset);
  return md_dot(offset, offset) < points->least_distance * points->least_distance;
}

static bool crowd_is_near(const crowd *points, const double position[3]) {
  int64_t bin[3];
  locate(points, position, bin);
  for (int k = 0; k < 27; k++) {
    const int64_t beside[3] = {bin[0] + k % 3 - 1, bin[1] + k / 3 % 3 - 1, bin[2] + k / 9 - 1};
    for (int64_t link = *head_of(points, beside); link; link = points->spots[link - 1].next)
      if (are_close(points, position, points->spots[link - 1].position)) return true;
  }
  return false;
}

static yoke_status find_place(md_simulation *simulation, const md_creation *creation,
                              const crowd *points, md_park *random, double position[3],
                              bool *found) {
  *found = false;
  for (int64_t try = 0; try < creation->tries && !*found; try++) {
    md_extent_sample(&creation->extent, random, position);
    if (simulation->model.box.planar) position[2] = 0;
    if (creation->region && !md_region_contains(creation->region, position)) continue;
    if (md_frame_exit_axis(&points->frame, position) >= 0) continue;
    int32_t taken = 0;
    if (creation->least_distance > 0) {
      taken = crowd_is_near(points, position);
      YOKE_TRY(yoke_comm_reduce(simulation->comm, YOKE_MAXIMUM, YOKE_INT32, &taken, 1));
    }
    *found = !taken;
  }
  return YOKE_OK;
}

static yoke_status scatter(md_simulation *simulation, const md_creation *creation, crowd *points) {
  const md_span share = md_share_of(simulation->comm, creation->count);
  md_host_atoms atoms = {0};
  if (creation->least_distance > 0 && simulation->model.atom_count > 0)
    YOKE_TRY(md_atoms_on_host(simulation->atoms, YOKE_READ, &atoms));
  const int64_t obstacles = atoms.count;
  YOKE_TRY(crowd_create(points, simulation->stage, obstacles + share.end - share.first));
  for (int64_t row = 0; row < obstacles; row++) crowd_add(points, atoms.position[row]);

  md_park random = md_park_seeded(creation->seed, DISCARDED_NUMBERS);
  for (int64_t k = 0; k < creation->count; k++) {
    double position[3];
    bool found;
    YOKE_TRY(find_place(simulation, creation, points, &random, position, &found));
    if (found && k >= share.first && k < share.end) crowd_add(points, position);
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
  crowd points = {.frame = md_frame_of(&simulation->model.box),
                  .least_distance = creation->least_distance};
  const yoke_status status = scatter(simulation, creation, &points);
  free(points.heads);
  free(points.spots);
  const int64_t made = simulation->model.atom_count - had;
  if (status == YOKE_OK && made < creation->count)
    md_warn(simulation, "Only inserted %" PRId64 " particles out of %" PRId64, made,
            creation->count);
  return status;
}
