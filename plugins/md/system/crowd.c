#include "system/crowd.h"

#include <math.h>
#include <string.h>

yoke_status md_crowd_create(md_crowd *crowd, yoke_stage *stage, const md_box *box,
                            double least_distance, int64_t capacity) {
  *crowd = (md_crowd){.frame = md_frame_of(box), .least_distance = least_distance};
  double widths[3];
  md_box_widths(box, widths);
  // About a bin for each point, however flat the box is.
  if (box->planar) widths[2] = 0;
  double side = pow(md_box_volume(box) / (double)(capacity + 1), 1.0 / md_box_dimension(box)),
         total;
  for (side = fmax(side, crowd->least_distance);; side *= 2) {
    total = 1;
    for (int axis = 0; axis < 3; axis++) total *= fmax(1, floor(widths[axis] / side));
    if (total <= (double)(capacity + 1)) break;
  }
  for (int axis = 0; axis < 3; axis++) crowd->bins[axis] = (int64_t)fmax(1, widths[axis] / side);
  crowd->heads = yoke_stage_allocate(stage, (size_t)total, sizeof *crowd->heads);
  crowd->spots = yoke_stage_allocate(stage, capacity, sizeof *crowd->spots);
  return crowd->heads && crowd->spots ? YOKE_OK : YOKE_FAILED;
}

void md_crowd_free(md_crowd *crowd) {
  free(crowd->heads);
  free(crowd->spots);
}

static void locate(const md_crowd *crowd, const double position[3], int64_t bin[3]) {
  double at[3];
  md_frame_fractions(&crowd->frame, position, at);
  for (int axis = 0; axis < 3; axis++) {
    if (md_box_is_periodic(&crowd->frame.box, axis)) at[axis] -= floor(at[axis]);
    const double bins = (double)crowd->bins[axis];
    bin[axis] = (int64_t)fmin(fmax(at[axis] * bins, 0), bins - 1);
  }
}

// Indices may be one beyond either end.
static int64_t *head_of(const md_crowd *crowd, const int64_t bin[3]) {
  int64_t index = 0;
  for (int axis = 0; axis < 3; axis++)
    index = index * crowd->bins[axis] + (bin[axis] + crowd->bins[axis]) % crowd->bins[axis];
  return &crowd->heads[index];
}

void md_crowd_add(md_crowd *crowd, const double position[3]) {
  int64_t bin[3];
  locate(crowd, position, bin);
  int64_t *head = head_of(crowd, bin);
  md_spot *added = &crowd->spots[crowd->count++];
  memcpy(added->position, position, sizeof added->position);
  added->next = *head;
  *head = crowd->count;
}

static bool are_close(const md_crowd *crowd, const double a[3], const double b[3], bool *across) {
  double offset[3], turns[3], shift[3];
  md_subtract(a, b, offset);
  md_apply(&crowd->frame.inverse, offset, turns);
  for (int axis = 0; axis < 3; axis++)
    turns[axis] = md_box_is_periodic(&crowd->frame.box, axis) ? round(turns[axis]) : 0;
  *across = md_dot(turns, turns) > 0;
  md_apply(&crowd->frame.edges, turns, shift);
  md_subtract(offset, shift, offset);
  return md_dot(offset, offset) < crowd->least_distance * crowd->least_distance;
}

bool md_crowd_search(const md_crowd *crowd, const double position[3], md_encounter *meet,
                     void *context) {
  bool across = false;
  int64_t bin[3];
  locate(crowd, position, bin);
  for (int k = 0; k < 27; k++) {
    const int64_t beside[3] = {bin[0] + k % 3 - 1, bin[1] + k / 3 % 3 - 1, bin[2] + k / 9 - 1};
    for (int64_t link = *head_of(crowd, beside); link; link = crowd->spots[link - 1].next)
      if (are_close(crowd, position, crowd->spots[link - 1].position, &across) &&
          (!meet || meet(context, link - 1, across)))
        return true;
  }
  return false;
}
