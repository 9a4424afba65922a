// What the host and the kernels of the constraints share.
#ifndef MD_CONSTRAINT_SHARED_H
#define MD_CONSTRAINT_SHARED_H

// A cluster is a centre, at place 0, and up to three satellites. Each of its atoms carries two
// rows: the members' ids, and the types of the terms that hold them. Both are zero where there is
// none.
enum { MEMBERS = 4, LINKS = 3 };
enum { ANGLE_TYPE = LINKS, TERM_TYPES }; // the bonds' types come first

// As a rank lists it. Members are indices of atoms or ghosts, or -1.
typedef struct listed_cluster {
  int32_t members[MEMBERS], types[TERM_TYPES];
} listed_cluster;

// All that a solver needs of an atom, and so all that a ghost is told.
typedef struct body {
  double position[3], advance[3], inverse_mass;
} body;

// An atom's advance is by_velocity v + by_force f / m: how far it is about to move, or how fast.
typedef struct forecast {
  double by_velocity, by_force;
} forecast;

typedef struct solver_setting {
  forecast ahead;
  double edges[6], inverse_periods[3]; // the latter are 0 along axes that are not periodic
  double tolerance;
  int64_t iterations, step;
  int64_t atoms; // the rank's own; higher indices are ghosts
} solver_setting;

// From worse to better. A row of notes for each has its earliest step, and the lowest centre's id.
enum { INCOMPLETE, UNSOLVABLE, UNCONVERGED, TROUBLES, SOLVED = TROUBLES };
enum { TROUBLE_STEP, TROUBLE_CENTRE, TROUBLE_COLUMNS };

// The virial comes first.
enum { RESTRAINT_ENERGY = 6, CONSTRAINT_SUMS };

// Statistics have a row for each type of bond, and then of angle. Values are in fixed point:
// lengths as fractions of that at rest, and angles in radians. The minimum is kept as its negative.
enum { TALLY_COUNT, TALLY_SUM, TALLY_MAXIMUM, TALLY_MINIMUM, TALLY_COLUMNS };
#define TALLY_UNIT 0x1p-40
#define TALLY_SUM_UNIT 0x1p-30

#endif
