#include "system/frame.h"

#include <math.h>

static const double HAIR = 1e-6; // of an edge

// Up to this many periods are taken off one at a time, with LAMMPS' rounding.
enum { SINGLE_TURNS = 512 };

md_frame md_frame_of(const md_box *box) {
  double l[3];
  md_subtract(box->high, box->low, l);
  const double xy = box->xy, xz = box->xz, yz = box->yz;
  md_frame frame = {
      .box = *box,
      .edges = {{{l[0], xy, xz}, {0, l[1], yz}, {0, 0, l[2]}}},
      .inverse = {{{1 / l[0], -xy / (l[0] * l[1]), (yz * xy - l[1] * xz) / (l[0] * l[1] * l[2])},
                   {0, 1 / l[1], -yz / (l[1] * l[2])},
                   {0, 0, 1 / l[2]}}},
  };
  for (int axis = 0; axis < 3; axis++) {
    frame.inside.low[axis] = box->triclinic ? 0 : box->low[axis];
    frame.inside.high[axis] = box->triclinic ? 1 : box->high[axis];
  }
  return frame;
}

void md_frame_favour_low_faces(md_frame *frame) {
  for (int axis = 0; axis < 3; axis++) {
    if (!md_box_is_periodic(&frame->box, axis)) continue;
    const double hair = (frame->inside.high[axis] - frame->inside.low[axis]) * HAIR;
    frame->inside.low[axis] -= hair;
    frame->inside.high[axis] -= 2 * hair;
  }
}

void md_frame_fractions(const md_frame *frame, const double position[3], double fractions[3]) {
  double offset[3];
  md_subtract(position, frame->box.low, offset);
  md_apply(&frame->inverse, offset, fractions);
}

void md_frame_position(const md_frame *frame, const double fractions[3], double position[3]) {
  md_apply(&frame->edges, fractions, position);
  for (int axis = 0; axis < 3; axis++) position[axis] += frame->box.low[axis];
  if (frame->box.planar) position[2] = 0;
}

// `position` in the terms of frame->inside: itself, or its fractions in `scratch`.
static const double *coordinates(const md_frame *frame, const double position[3],
                                 double scratch[3]) {
  if (!frame->box.triclinic) return position;
  md_frame_fractions(frame, position, scratch);
  return scratch;
}

static bool is_inside(const md_frame *frame, int axis, double coordinate) {
  return coordinate >= frame->inside.low[axis] && coordinate < frame->inside.high[axis];
}

int md_frame_exit_axis(const md_frame *frame, const double position[3]) {
  double scratch[3];
  const double *at = coordinates(frame, position, scratch);
  for (int axis = 0; axis < 3; axis++)
    if (!is_inside(frame, axis, at[axis])) return axis;
  return -1;
}

static bool wrap_coordinate(double low, double high, double *coordinate, int32_t *image) {
  const double period = high - low;
  double at = *coordinate, turns = floor((at - low) / period);
  if (!(fabs(turns + *image) < INT32_MAX - 2)) return false;
  if (fabs(turns) <= SINGLE_TURNS) turns = 0;
  at -= turns * period;
  for (; at < low; turns--) at += period;
  for (; at >= high; turns++) at -= period;
  *coordinate = fmax(at, low);
  *image = (int32_t)(*image + turns);
  return true;
}

int md_frame_wrap(const md_frame *frame, double position[3], int32_t image[3]) {
  double fractions[3];
  double *at = frame->box.triclinic ? fractions : position;
  if (frame->box.triclinic) md_frame_fractions(frame, position, fractions);
  int exit_axis = -1;
  for (int axis = 2; axis >= 0; axis--) {
    const double low = frame->inside.low[axis], high = frame->inside.high[axis];
    const bool inside = md_box_is_periodic(&frame->box, axis)
                            ? wrap_coordinate(low, high, &at[axis], &image[axis])
                            : is_inside(frame, axis, at[axis]);
    if (!inside) exit_axis = axis;
  }
  if (frame->box.triclinic) md_frame_position(frame, fractions, position);
  return exit_axis;
}

md_extent md_extent_of(const md_box *box) {
  return (md_extent){
      .low = {box->low[0] + fmin(box->xy, 0) + fmin(box->xz, 0), box->low[1] + fmin(box->yz, 0),
              box->low[2]},
      .high = {box->high[0] + fmax(box->xy, 0) + fmax(box->xz, 0), box->high[1] + fmax(box->yz, 0),
               box->high[2]},
  };
}

md_extent md_extent_meet(const md_extent *a, const md_extent *b) {
  md_extent both;
  for (int axis = 0; axis < 3; axis++) {
    both.low[axis] = fmax(a->low[axis], b->low[axis]);
    both.high[axis] = fmin(a->high[axis], b->high[axis]);
  }
  return both;
}

md_extent md_extent_join(const md_extent *a, const md_extent *b) {
  md_extent either;
  for (int axis = 0; axis < 3; axis++) {
    either.low[axis] = fmin(a->low[axis], b->low[axis]);
    either.high[axis] = fmax(a->high[axis], b->high[axis]);
  }
  return either;
}

bool md_extent_is_empty(const md_extent *extent) {
  for (int axis = 0; axis < 3; axis++)
    if (extent->low[axis] > extent->high[axis]) return true;
  return false;
}

void md_extent_sample(const md_extent *extent, md_park *random, double position[3]) {
  for (int axis = 0; axis < 3; axis++)
    position[axis] =
        extent->low[axis] + md_park_uniform(random) * (extent->high[axis] - extent->low[axis]);
}
