// What md itself does with the box of <yoke/md/box.h>.
#ifndef MD_MODEL_BOX_H
#define MD_MODEL_BOX_H

#include <stdint.h>
#include <yoke/md/box.h>

// Call once the bounds of a new box are set. It moves shrink-wrapped faces out by their margin.
void md_box_establish(md_box *box);

// Moves the shrink-wrapped faces to the atoms' extent, given in fractions of the edges.
void md_box_shrink(md_box *box, const double lowest[3], const double highest[3]);

bool md_box_shrinks(const md_box *box);

// edges[k] is the k-th edge vector.
void md_box_edges(const md_box *box, double edges[3][3]);
// The distance between the two faces of each axis.
void md_box_widths(const md_box *box, double widths[3]);

void md_box_to_fractions(const md_box *box, const double position[3], double fractions[3]);
void md_box_from_fractions(const md_box *box, const double fractions[3], double position[3]);

// Moves a finite position into the box along the periodic axes, and counts that in `image`.
void md_box_wrap(const md_box *box, double position[3], int32_t image[3]);
void md_box_unwrap(const md_box *box, const double position[3], const int32_t image[3],
                   double unwrapped[3]);

#endif
