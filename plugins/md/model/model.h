// The plain description of a system and how to run it: all that the engine knows of a script.
// Atom types count from 1 in the `type` buffer, as users know them; tables index them from 0.
#ifndef MD_MODEL_MODEL_H
#define MD_MODEL_MODEL_H

#include "model/box.h"
#include "model/units.h"

#include <yoke/md/topology.h>

enum { MD_MAX_TYPES = 1024, MD_MAX_GROUPS = 32 };

// The pair styles, ready for the force kernel, as kernels/md/pair.h reads them.
typedef struct md_pair {
  int style_count;            // without the many-body forces
  const yoke_source *sources; // md/pair_style.h and all that it includes
  int width;                  // of the entry of one pair of types
  const double *values;       // the entries, then the styles' tables
  int64_t value_count;
  double cutoff; // the largest, with the many-body forces

  int coulomb_count; // of the styles that have such a part
  bool is_long_range;
  double coulomb_constant; // over the dielectric
  // Where each type has one charge, an entry holds the product of two and the constant.
  bool has_charge_column;
  int charge_column;
} md_pair;

// Pairs of atoms that the lists leave out.
typedef struct md_exclusions {
  const bool *types;              // [type][type]; NULL for none
  uint32_t groups[MD_MAX_GROUPS]; // for each group's bit, the groups that it does not see
  uint32_t within, across; // the groups whose pairs within a molecule, or across two, are left out
} md_exclusions;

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
  md_topology topology;
  md_pair pair;
  double g_ewald; // where a long-range solver takes over from the pairs; 0 without one
  md_list_rule lists;
  md_exclusions exclusions;
  double reach;           // lists hold all pairs within this distance, or the largest cutoff
  bool double_precision;  // of the latest run or minimisation
  bool splits_pairs;      // a style may ask for the pair forces of groups or sub-styles
  bool hears_of_rebuilds; // something has to act at each, before the next forces
  bool may_lose_atoms;    // atoms that leave through a fixed face are dropped, not an error
  bool may_lose_terms;    // so are bonds and other terms that lack an atom
  double least_halo;      // of comm_modify cutoff; only terms need more than the lists do
  int rank_grid[3];       // 0 leaves an axis to the engine
  bool tiled;             // of comm_style, which only formulas ask about
  double timestep;
  // Collective, or NULL. Looks for the cause of trouble before the engine reports its effects.
  yoke_status (*heed)(void *context);
  void *heed_context;

  // The engine changes these as it runs.
  md_box box;
  int64_t atom_count; // on all ranks
  int64_t step;
} md_model;

#endif
