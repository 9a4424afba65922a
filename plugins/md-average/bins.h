// The bins of compute chunk/atom: layers, pencils, bricks, and spherical or cylindrical shells.
#ifndef MD_AVERAGE_BINS_H
#define MD_AVERAGE_BINS_H

#include "average.h"

#include "md-average/shared.h"

typedef enum bin_shape { BIN_1D, BIN_2D, BIN_3D, BIN_SPHERE, BIN_CYLINDER } bin_shape;
#define BIN_SHAPES "bin/1d", "bin/2d", "bin/3d", "bin/sphere", "bin/cylinder"

typedef enum discard { DISCARD_MIXED, DISCARD_YES, DISCARD_NO } discard;

// A coordinate, or a place that follows the box or the bounds.
typedef struct mark {
  enum { LOWER, CENTER, UPPER, GIVEN } kind;
  double at;
} mark;

typedef struct bins {
  mark origins[3];   // for each of the plan's axes
  mark bounds[3][2]; // for each of the box's
  enum { UNITS_LATTICE, UNITS_BOX, UNITS_REDUCED } units;
  bin_plan plan;
  double volume; // of the box, and its lengths, when the bins were laid out
  double lengths[3];
} bins;

// The words after the shape's name; then those after `bound` or `units`, and then `bins_settle`.
yoke_status bins_take(md_instance *self, md_words *words, bin_shape shape, bins *grid);
yoke_status bins_take_bound(md_words *words, bins *grid);
yoke_status bins_take_units(md_words *words, bins *grid);
yoke_status bins_settle(md_instance *self, bins *grid, discard strays);

// Covers the box as it is now.
yoke_status bins_lay_out(md_instance *self, bins *grid, int64_t *count);
// The plan for the kernel, in the box as it is now.
bin_plan bins_plan(const bins *grid, const md_box *box);

// Of a bin, from 0.
double bins_middle(const bins *grid, int64_t bin, int axis);
double bins_volume(const bins *grid, const md_box *box, int64_t bin);

// Collective. Saves or restores the latest layout.
yoke_status bins_keep(bins *grid, yoke_checkpoint *checkpoint);

#endif
