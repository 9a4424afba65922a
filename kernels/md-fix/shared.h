// What the host and the kernels of md-fix agree on.
#ifndef MD_FIX_SHARED_H
#define MD_FIX_SHARED_H

// A total starts with a force, then has the energy or the number of atoms, and perhaps the virial.
enum { SUM_ENERGY = 3, SUM_ATOMS = 3, FORCE_SUMS };
enum { SUM_VIRIAL = FORCE_SUMS, VIRIAL_SUMS = SUM_VIRIAL + 6 };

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

typedef struct indenter {
  double centre[3], radius, stiffness;
  double outward;      // 1 where the atoms belong outside, or above a plane; else -1
  int32_t across[3];   // the axes along which distances count
  int32_t periodic[3]; // none for a plane
  int32_t is_plane;
} indenter;

// A group's sums of m, m x with unwrapped positions, m v, and m v . v.
enum {
  BULK_MASS,
  BULK_MOMENT,
  BULK_MOMENTUM = BULK_MOMENT + 3,
  BULK_MVV = BULK_MOMENTUM + 3,
  BULK_SUMS
};

typedef struct spring_law {
  vector_field anchor; // for a couple, the second centre's offset from the first at rest
  double stiffness, length;
  int32_t couples;
} spring_law;

// The force on a spring's first group, then these.
enum { PULL_TENSION = 3, PULL_ENERGY, PULL_COLUMNS };

typedef struct drift {
  double spin[3];    // the angular velocity about the centre of mass
  int32_t linear[3]; // the axes along which the centre of mass is to rest
} drift;

typedef struct step_limits {
  double distance, energy; // an energy of 0 is no limit
  double velocity_per_impulse;
} step_limits;

enum { SLABS = 2, ALL_COMPONENTS = -1 };
enum { PARTNER_MASS = 3, PARTNER_COLUMNS }; // after the velocity

// An atom of the first slab and one of the middle slab. An id below 1 means none.
typedef struct slab_pair {
  double merit[SLABS], id[SLABS];
} slab_pair;

typedef struct slab_search {
  slab_pair previous, best;
  double low, length, width; // along `axis`
  double speed;              // the one that is sought, or 0 for the greatest
  int32_t axis, periodic;
  int32_t component; // of the velocity
} slab_search;

// All zero for none.
typedef struct rotation {
  double point[3], axis[3];
  double rate, sine, versine; // the versine is 1 - cosine
} rotation;

typedef struct guided_path {
  vector_field shift, velocity;
  rotation turn;
  double timestep, half_kick; // the latter times force over mass is half a step's change of speed
} guided_path;

#endif
