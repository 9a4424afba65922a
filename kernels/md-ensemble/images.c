// What a changing box does to atoms through their image flags.
#include "md-ensemble/matrix.h"

// Keeps the unwrapped positions.
YOKE_FLAT(flip_images, (box_flip, flip), (int32_t *, images)) {
  int32_t *image = images + 3 * yoke_item(0);
  image[1] -= flip.yz * image[2];
  image[0] -= flip.xy * image[1] + flip.xz * image[2];
}

// An atom that was wrapped has become its image, which moves with the far side of the box.
YOKE_FLAT(remap_velocities, (upper_matrix, rates), (uint32_t, group), (const uint32_t *, groups),
          (const int32_t *, images), (int32_t *, seen), (double *, velocities)) {
  const int64_t i = yoke_item(0);
  double crossings[3], change[3];
  YOKE_UNROLL
  for (int axis = 0; axis < 3; axis++) {
    crossings[axis] = images[3 * i + axis] - seen[3 * i + axis];
    seen[3 * i + axis] = images[3 * i + axis];
  }
  if (!(groups[i] & group)) return;
  multiply(&rates, crossings, change);
  YOKE_UNROLL
  for (int axis = 0; axis < 3; axis++) velocities[3 * i + axis] -= change[axis];
}
