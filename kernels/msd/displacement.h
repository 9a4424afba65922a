// How far each atom has moved since it was first seen.
#include <yoke/kernel.h>

// md fills a new atom's row with zeros, so `is_set` is 0 until the atom's first sample.
typedef struct msd_origin {
  double position[3], is_set;
} msd_origin;

// `box` holds the low corner and then the three edges.
YOKE_FLAT(msd_square_displacements, (const double *, position), (const int32_t *, image),
          (const double *, box), (msd_origin *, origins), (double *, squares)) {
  const int64_t atom = yoke_item(0);
  msd_origin *origin = &origins[atom];
  double square = 0;
  for (int axis = 0; axis < 3; axis++) {
    double unwrapped = position[3 * atom + axis];
    for (int edge = 0; edge < 3; edge++)
      unwrapped += image[3 * atom + edge] * box[3 * (edge + 1) + axis];
    if (origin->is_set == 0) origin->position[axis] = unwrapped;
    const double displacement = unwrapped - origin->position[axis];
    square += displacement * displacement;
  }
  origin->is_set = 1;
  squares[atom] = square;
}
