// What the md plugin offers to other plugins. The conventions of <yoke/base.h> hold here too.
//
// Whenever a child of md runs, these buffers of md belong to the step in hand:
//
//   position, velocity, force   double[3]   Atoms may have left the box since the last list build.
//   id                          int64
//   type                        int32       From 1.
//   image                       int32[3]    position + image . edges is the unwrapped position.
//   groups                      uint32      A bit for each group, in the order of their definition.
//   charge                      double      Has no rows unless the atom style has charges.
//   molecule                    int64       Likewise, for molecule ids.
//   box                         double[3]   Replicated: the low corner, then the three edges.
//   mass                        double      Replicated, a row for each type.
//   time                        double      Replicated, one row: the simulated time.
//   site, site_frame, neighbours, neighbour_count    Opaque: read them through <md/neighbours.h>.
//
// The order and the number of a rank's atoms change between calls. Children only read all these.
#ifndef YOKE_MD_H
#define YOKE_MD_H

#include <yoke/yoke.h>

#define YOKE_MD_INTERFACE "md"
#define YOKE_MD_VERSION 1

// const yoke_md *md = yoke_stage_interface(stage, YOKE_MD_INTERFACE, YOKE_MD_VERSION);
typedef struct yoke_md {
  size_t struct_size;

  // Collective. From now on `array` has a row for each atom, zero at first, which follows that
  // atom when md sorts and migrates. Its rows must be a multiple of 4 bytes. It stays the caller's,
  // who must not destroy it.
  yoke_status (*add_array)(const struct yoke_md *md, yoke_buffer *array);

  // Collective. Gives a buffer with a row for each atom a halo with the owners' rows for all
  // ghosts, so that neighbour indices can address it.
  yoke_status (*fill_halo)(const struct yoke_md *md, yoke_buffer *array);

  // yoke_program_build for kernels that include <md/neighbours.h>.
  yoke_status (*build_program)(const struct yoke_md *md, yoke_stage *stage,
                               const yoke_program_spec *spec, yoke_program **program);
} yoke_md;

#endif
