// What the minimisers' host code and kernels agree on.
#ifndef MD_MINIMISE_SHARED_H
#define MD_MINIMISE_SHARED_H

// Products of the forces with themselves, the direction, and the forces at the line's start.
enum { MD_F_F, MD_F_DIRECTION, MD_F_EARLIER, MD_LINE_SUMS };
// With MD_F_F, those of forces and velocities.
enum { MD_F_V = 1, MD_V_V, MD_FIRE_SUMS };
// The largest squares.
enum { MD_OF_COMPONENT, MD_OF_ATOM, MD_LARGEST_COLUMNS };

// What FIRE does to each atom, in this order. Kicks are times, in units that turn f / m into v.
typedef struct md_push {
  bool from_rest;
  double kick;
  double loss, steering; // v = (1 - loss) v + steering f
  double speed_limit;    // of each component; 0: none
  double drift;
  double late_kick;
} md_push;

#endif
