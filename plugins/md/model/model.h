// The plain description of a system and how to run it: all that the engine knows of a script.
// Atom types count from 1 in the `type` buffer, as users know them; tables index them from 0.
#ifndef MD_MODEL_MODEL_H
#define MD_MODEL_MODEL_H

#include "model/box.h"
#include "model/units.h"

enum { MD_MAX_TYPES = 1024, MD_MAX_GROUPS = 32 };
enum { MD_GROUP_ALL = 1 }; // every atom has this bit in `groups`

// A pair potential, ready for the force kernel.
typedef struct md_pair {
  const char *kernel; // the embedded file that defines md_pair_force and md_pair_energy; NULL: none
  int coefficient_count;
  const double *coefficients; // [type][type][coefficient_count]
  const double *cutoffs;      // [type][type]; 0 where a pair does not interact
} md_pair;

// When neighbour lists are rebuilt, with the meanings of LAMMPS' neigh_modify.
typedef struct md_list_rule {
  double skin;
  int64_t every, delay;
  bool check, once;
} md_list_rule;

typedef struct md_model {
  const md_units *units;
  int types;                   // 0 until there is a box
  double masses[MD_MAX_TYPES]; // 0 while unset
  md_pair pair;
  md_list_rule lists;
  double reach;          // lists hold all pairs within this distance, or the largest cutoff
  bool double_precision; // of the latest run or minimisation
  bool may_lose_atoms;   // atoms that leave through a fixed face are dropped, not an error
  int rank_grid[3];      // 0 leaves an axis to the engine
  double timestep;

  // The engine changes these as it runs.
  md_box box;
  int64_t atom_count; // on all ranks
  int64_t step;
} md_model;

#endif
