// fix deform. deform.c changes the box, along the paths of deform_path.c.
#ifndef MD_ENSEMBLE_DEFORM_H
#define MD_ENSEMBLE_DEFORM_H

#include "ensemble.h"

typedef enum path_style {
  PATH_FINAL,
  PATH_DELTA,
  PATH_VEL,
  PATH_ERATE,
  PATH_TRATE,
  PATH_WIGGLE,
  PATH_VARIABLE,
  PATH_SCALE, // this and the next are for lengths only
  PATH_VOLUME
} path_style;

// How one component of the box changes.
typedef struct path {
  path_style style;
  double numbers[2];
  md_value *change, *rate; // of PATH_VARIABLE
} path;

typedef enum remap_style { REMAP_POSITIONS, REMAP_VELOCITIES, REMAP_NONE } remap_style;

typedef struct deformation {
  bool driven[COMPONENTS]; // first, for require_sole_driver
  path paths[COMPONENTS];
  int64_t every;
  remap_style remap;
  bool flips;

  // The box at the command, which restart files keep.
  struct {
    double low[3], high[3];
    upper_matrix shape;
  } defined;
  md_box from; // where the paths of this run start
  flow rates;  // of the low corner and of the edges
  bool flip_due;
  yoke_program *program;
  yoke_buffer *seen_images; // at the latest remapping of velocities
} deformation;

// The script's fix deform, or NULL.
const deformation *deformation_of(md_instance *self);

yoke_status take_path(md_instance *self, md_words *words, int component, path *taken);
// Converts the path's distances from lattice spacings.
void scale_path(path *scaled, double spacing);

// Sets the rates of the paths that are linear in time, and zeroes the others.
void start_paths(deformation *fix, const md_state *state);
// Collective. The box of the step in hand; updates the other rates.
yoke_status follow_paths(deformation *fix, const md_state *state, md_box *box);

#endif
