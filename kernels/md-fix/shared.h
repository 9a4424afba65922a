// What the host and the kernels of md-fix agree on.
#ifndef MD_FIX_SHARED_H
#define MD_FIX_SHARED_H

// A force on the group, then these. A fix that needs fewer has a total with fewer columns.
enum { SUM_ENERGY = 3, FORCE_SUMS, SUM_VIRIAL = FORCE_SUMS, VIRIAL_SUMS = SUM_VIRIAL + 6 };

enum { NOT_GIVEN, UNIFORM, FOR_EACH_ATOM };

// A vector with a buffer for each component that is FOR_EACH_ATOM.
typedef struct vector_field {
  double uniform[3];
  int32_t forms[3];
} vector_field;

enum { FACES = 6 }; // xlo, xhi, ylo...

typedef struct wall_places {
  double at[FACES];
  int32_t present[FACES];
} wall_places;

enum { WALL_LJ93, WALL_LJ126, WALL_HARMONIC };

typedef struct wall_potentials {
  double epsilon[FACES], sigma[FACES], cutoff[FACES];
} wall_potentials;

// The force on each face, then these. Only the virial's diagonal is not zero.
enum { WALL_ENERGY = FACES, WALL_VIRIAL, WALL_SUMS = WALL_VIRIAL + 3 };

// The first step with an atom on or behind a wall, and the least of FACES * id + face at that step.
enum { BREACH_STEP, BREACH_CULPRIT, BREACH_COLUMNS };

#endif
