#include "model/box.h"

#include <math.h>

// LAMMPS leaves this share of the first box between a shrink-wrapped face and the nearest atom.
static const double MARGIN_SHARE = 1e-4;

void md_box_establish(md_box *box) {
  for (int axis = 0; axis < 3; axis++) {
    box->margin[axis] = MARGIN_SHARE * (box->high[axis] - box->low[axis]);
    box->first_low[axis] = box->low[axis];
    box->first_high[axis] = box->high[axis];
    if (box->faces[axis][0] == MD_SHRINKS) box->low[axis] -= box->margin[axis];
    if (box->faces[axis][1] == MD_SHRINKS) box->high[axis] += box->margin[axis];
  }
}

void md_box_shrink(md_box *box, const double lowest[3], const double highest[3]) {
  for (int axis = 0; axis < 3; axis++) {
    const double edge = box->high[axis] - box->low[axis];
    const double low = box->low[axis] + lowest[axis] * edge - box->margin[axis];
    const double high = box->low[axis] + highest[axis] * edge + box->margin[axis];
    if (box->faces[axis][0] == MD_SHRINKS) box->low[axis] = low;
    if (box->faces[axis][1] == MD_SHRINKS) box->high[axis] = high;
    if (box->faces[axis][0] == MD_SHRINKS_TO_MIN) box->low[axis] = fmin(low, box->first_low[axis]);
    if (box->faces[axis][1] == MD_SHRINKS_TO_MIN)
      box->high[axis] = fmax(high, box->first_high[axis]);
  }
}

bool md_box_shrinks(const md_box *box) {
  for (int axis = 0; axis < 3; axis++)
    if (box->faces[axis][0] >= MD_SHRINKS || box->faces[axis][1] >= MD_SHRINKS) return true;
  return false;
}

void md_box_edges(const md_box *box, double edges[3][3]) {
  for (int k = 0; k < 3; k++)
    for (int axis = 0; axis < 3; axis++) edges[k][axis] = k == axis ? md_box_length(box, axis) : 0;
  edges[1][0] = box->xy;
  edges[2][0] = box->xz;
  edges[2][1] = box->yz;
}

void md_box_widths(const md_box *box, double widths[3]) {
  const double ly = md_box_length(box, 1), lz = md_box_length(box, 2);
  const double lean_y = box->xy / ly, lean_z = (lean_y * box->yz - box->xz) / lz;
  widths[0] = md_box_length(box, 0) / sqrt(1 + lean_y * lean_y + lean_z * lean_z);
  widths[1] = ly / hypot(1, box->yz / lz);
  widths[2] = lz;
}

void md_box_to_fractions(const md_box *box, const double position[3], double fractions[3]) {
  const double c = (position[2] - box->low[2]) / md_box_length(box, 2);
  const double b = (position[1] - box->low[1] - c * box->yz) / md_box_length(box, 1);
  fractions[0] = (position[0] - box->low[0] - b * box->xy - c * box->xz) / md_box_length(box, 0);
  fractions[1] = b;
  fractions[2] = c;
}

static void displace(const md_box *box, const double from[3], double a, double b, double c,
                     double to[3]) {
  to[0] = from[0] + a * md_box_length(box, 0) + b * box->xy + c * box->xz;
  to[1] = from[1] + b * md_box_length(box, 1) + c * box->yz;
  to[2] = from[2] + c * md_box_length(box, 2);
}

void md_box_from_fractions(const md_box *box, const double fractions[3], double position[3]) {
  displace(box, box->low, fractions[0], fractions[1], fractions[2], position);
}

void md_box_wrap(const md_box *box, double position[3], int32_t image[3]) {
  double turns[3];
  md_box_to_fractions(box, position, turns);
  for (int axis = 0; axis < 3; axis++) {
    turns[axis] = md_box_is_periodic(box, axis) ? floor(turns[axis]) : 0;
    image[axis] = (int32_t)fmax(INT32_MIN, fmin(INT32_MAX, image[axis] + turns[axis]));
  }
  displace(box, position, -turns[0], -turns[1], -turns[2], position);
}

void md_box_unwrap(const md_box *box, const double position[3], const int32_t image[3],
                   double unwrapped[3]) {
  displace(box, position, image[0], image[1], image[2], unwrapped);
}
