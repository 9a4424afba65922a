// From the ranks' bricks of charge to the spectrum, and from three spectra back to the bricks.
// All functions that return a status are collective.
#ifndef MD_KSPACE_TRANSFORM_H
#define MD_KSPACE_TRANSFORM_H

#include "solver.h"

#include "md-kspace/mesh_shared.h"

// What only several ranks need.
typedef struct slabs {
  mesh_sheets planes, lines; // a rank's share along z; along y
  int64_t first_plane;
  yoke_fft *forward_lines, *backward_lines;
  yoke_buffer *values, *sheets, *outbox, *inbox, *pieces;
  mesh_brick *bricks;       // of all ranks
  int64_t *sent, *received; // reals, for each rank
} slabs;

typedef struct transform {
  yoke_stage *stage;
  yoke_stream *stream;
  yoke_program *packing; // md-kspace/slabs.c, on several ranks
  yoke_type real;
  int rank, ranks;
  mesh_waves waves;
  int64_t wave_count;
  yoke_fft *forward, *backward;  // of the mesh, or of a slab's planes; NULL without any
  yoke_buffer *density, *fields; // on the brick
  yoke_buffer *spectrum, *influence, *field_spectra; // of `waves`
  slabs slabs;
} transform;

// `own` is zero, but for its first four members. `close` is due also after a failure, and leaves it
// all zero.
yoke_status transform_open(transform *own, const int32_t mesh[3]);
void transform_close(transform *own);

// From `density` to `spectrum`.
yoke_status transform_forward(transform *own, const mesh_brick *brick);
// From `field_spectra` to `fields`, for the same brick. Gives the latter's strides.
yoke_status transform_backward(transform *own, int64_t *point_stride, int64_t *field_stride);

static inline int64_t brick_points(const mesh_brick *brick) {
  return (int64_t)brick->count[0] * brick->count[1] * brick->count[2];
}

// Between transform.c and slabs.c.
yoke_status transform_make_reals(const transform *own, const char *name, int64_t count,
                                 yoke_buffer **buffer);
yoke_status slabs_open(transform *own);
void slabs_close(slabs *own);
yoke_status slabs_forward(transform *own, const mesh_brick *brick);
yoke_status slabs_backward(transform *own);

#endif
