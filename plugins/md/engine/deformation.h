// What a change of the box does to the atoms in it, and to their lists.
#ifndef MD_ENGINE_DEFORMATION_H
#define MD_ENGINE_DEFORMATION_H

#include "model/box.h"

// position -> matrix position + offset keeps a position's fractions of the edges.
void md_deformation(const md_box *from, const md_box *to, double matrix[6], double offset[3]);

// How far each atom may have moved, beyond going with the box, for lists of this radius that were
// built in `from` to be complete in `to`. Negative if they cannot be.
double md_deformation_leeway(const md_box *from, const md_box *to, double radius, double skin);

#endif
