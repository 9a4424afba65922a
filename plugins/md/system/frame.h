// The box as new atoms meet it. Unlike model/box.h, this rounds exactly as LAMMPS does: the last
// bit of a position decides whether a site on a face gets an atom, and seeds `loop geom`.
#ifndef MD_SYSTEM_FRAME_H
#define MD_SYSTEM_FRAME_H

#include "model/box.h"
#include "system/random.h"
#include "system/vector.h"

// A block along the axes.
typedef struct md_extent {
  double low[3], high[3];
} md_extent;

typedef struct md_frame {
  md_box box;
  md_matrix edges, inverse; // from fractions of the edges to offsets from the low corner, and back
  md_extent inside;         // in fractions if the box is triclinic, else in positions
} md_frame;

md_frame md_frame_of(const md_box *box);
// Moves the periodic faces down by a hair, so that of two lattice sites that face each other across
// the box, give or take rounding, exactly the lower one is inside.
void md_frame_favour_low_faces(md_frame *frame);

void md_frame_fractions(const md_frame *frame, const double position[3], double fractions[3]);
void md_frame_position(const md_frame *frame, const double fractions[3], double position[3]);
// The first axis along which a position is outside the box, or -1. High faces are outside.
int md_frame_exit_axis(const md_frame *frame, const double position[3]);
// Moves a position into the box along the periodic axes, and counts that in `image`. Returns the
// first other axis along which it is outside, or one whose image overflows, or else -1.
int md_frame_wrap(const md_frame *frame, double position[3], int32_t image[3]);

// The smallest block around the box.
md_extent md_extent_of(const md_box *box);
// What lies in both. It is empty if some `low` exceeds its `high`.
md_extent md_extent_meet(const md_extent *a, const md_extent *b);
// The smallest block around both.
md_extent md_extent_join(const md_extent *a, const md_extent *b);
bool md_extent_is_empty(const md_extent *extent);
void md_extent_sample(const md_extent *extent, md_park *random, double position[3]);

#endif
