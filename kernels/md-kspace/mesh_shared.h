// The parts of PPPM's mesh that a rank holds. Host code and kernels both include this file.
#ifndef MD_KSPACE_MESH_SHARED_H
#define MD_KSPACE_MESH_SHARED_H

#include "md-kspace/shared.h"

// A team works on a window of this many points along each axis. It serves the atoms whose stencils
// start in a tile, which is smaller by the order less one.
enum { MESH_WINDOW = 12 };
// A bin is a few rows of its tile. So atoms do not all queue at one counter, and those of a wave
// read different banks of shared memory.
enum { MESH_BINS_PER_TILE = 16 };
enum { MESH_FIELDS = 3 };      // come back from the spectrum at a time
enum { MESH_FIXED_BITS = 48 }; // the largest charge of an atom is 2^48 on the mesh
enum { MESH_ALIASES = 2 };     // on either side, in the influence function
enum { MESH_ENTRY_WORDS = 4 }; // an atom's entry has this many reals, and as many integers

// The points that a rank's atoms touch. It may reach over the mesh's end and go on at its start.
// Its planes are stored in the mesh's order, and so in that of the ranks whose slabs they are in.
typedef struct mesh_brick {
  int32_t mesh[3], first[3], count[3];
} mesh_brick;

// How many of the brick's planes come before the mesh's plane z.
KSPACE_FUNCTION int32_t mesh_planes_before(const mesh_brick *brick, int32_t z) {
  const int32_t first = brick->first[2], end = first + brick->count[2];
  const int32_t wrapped = end > brick->mesh[2] ? end - brick->mesh[2] : 0;
  return (z < wrapped ? z : wrapped) + (z < first ? 0 : (z < end ? z : end) - first);
}

// What a coordinate on the mesh adds to a point's index in the brick; -1 outside.
KSPACE_FUNCTION int32_t mesh_offset(const mesh_brick *brick, int axis, int32_t at) {
  const int32_t inside =
      at - brick->first[axis] + (at < brick->first[axis] ? brick->mesh[axis] : 0);
  if (inside >= brick->count[axis]) return -1;
  if (axis == 2) return mesh_planes_before(brick, at) * brick->count[1] * brick->count[0];
  return axis == 1 ? inside * brick->count[0] : inside;
}

// Some rank's brick, as far as it lies in this rank's slab. An index in that brick plus `shift` is
// the point's place in the box that travels.
typedef struct mesh_piece {
  int64_t shift;
  mesh_brick brick;
} mesh_piece;

// A rank's part of the spectrum, which has half the waves along x.
typedef struct mesh_waves {
  int32_t mesh[3], first[3], count[3], stride[3];
} mesh_waves;

// Half-transformed fields of which a rank has all along x, all along one other axis, and its own
// share along the third.
typedef struct mesh_sheets {
  int64_t width, whole, own;
  int64_t width_stride, whole_stride, own_stride;
} mesh_sheets;

// Where a rank's share of an axis starts.
KSPACE_FUNCTION int64_t mesh_share_start(int64_t length, int64_t ranks, int64_t rank) {
  return length * rank / ranks;
}

#endif
