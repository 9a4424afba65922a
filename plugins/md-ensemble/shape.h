// The box as a matrix whose columns are its edges, and what fixes that change it have in common.
#ifndef MD_ENSEMBLE_SHAPE_H
#define MD_ENSEMBLE_SHAPE_H

#include "ensemble.h"

// As scripts name the components: x, y, z, xy, xz, yz.
const char *component_name(int component);
// The tilt XZ moves the edge along z, its column, in the direction of x, its row.
static inline int row_of(int component) { return component < XY ? component : component == YZ; }
static inline int column_of(int component) {
  return component < XY ? component : 1 + (component != XY);
}

upper_matrix shape_of(const md_box *box);
void set_tilts(md_box *box, const upper_matrix *shape);
box_frame frame_of(const md_box *box);
// Scales the box along one axis, about a point.
void stretch_box(md_box *box, int axis, double factor, double about);

// Refuses a component that this box does not have.
yoke_status require_component(const md_box *box, const md_words *words, int component);
// The state of every fix here that changes the box starts with `bool driven[COMPONENTS]`.
// Refuses a component that two of them drive.
yoke_status require_sole_driver(md_instance *self);

// The flip that takes back each tilt of more than `limit` times the edge that it lies along.
// It returns whether there is any.
bool find_flip(const md_box *box, double limit, box_flip *flip);
// Collective. Gives the box other edges for the same periodic system. `program` is of images.c.
yoke_status flip_box(md_instance *self, yoke_program *program, box_flip flip);

#endif
