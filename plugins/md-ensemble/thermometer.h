// What the temperature computes share. They differ in the streaming velocity that they leave out.
#ifndef MD_ENSEMBLE_THERMOMETER_H
#define MD_ENSEMBLE_THERMOMETER_H

#include "ensemble.h"

// Collective. Fills the thermometer's `streaming`, for the atoms outside its group too.
typedef yoke_status streaming_finder(md_instance *self, const md_atom_buffers *atoms,
                                     yoke_buffer *groups);

// The state of each such compute starts with this.
typedef struct thermometer {
  // A style sets these in `create`.
  streaming_finder *find_streaming; // NULL where all motion is thermal
  md_zone *zone;
  int unused_axes;
  // The mean velocity of each bin uses up a degree of freedom along each of these axes.
  int streaming_axes;
  int64_t bins;

  bool extra_given, dynamic, counted;
  double extra, atoms;
  int64_t constraints;
  double tensor[COMPONENTS];

  yoke_program *program;
  yoke_buffer *streaming;
  md_total *sums;
} thermometer;

yoke_status thermometer_create(md_instance *self, streaming_finder *find_streaming);
yoke_status thermometer_modify(md_instance *self, md_words *words);
md_hook thermometer_prepare, thermometer_start;
yoke_status thermometer_keep(md_instance *self, yoke_checkpoint *checkpoint);
yoke_status thermometer_scalar(md_instance *self, double *temperature);
yoke_status thermometer_tensor(md_instance *self, const double **tensor);
yoke_status thermometer_freedom(md_instance *self, double *degrees);
// The degrees of freedom that the group as a whole lacks.
double thermometer_extra(md_instance *self);
// For a streaming_finder.
yoke_status thermometer_follow(md_instance *self, const md_atom_buffers *atoms, yoke_buffer *groups,
                               const flow *field);

extern const md_thermometer biased_thermometer;

#define THERMOMETER_STYLE(name, state)                                                             \
  ENSEMBLE_STYLE(MD_COMPUTE, name, state),                                                         \
      .modify = thermometer_modify, .prepare = thermometer_prepare, .start = thermometer_start,    \
      .scalar = thermometer_scalar, .keep = thermometer_keep

#endif
