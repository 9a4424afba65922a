// The structs that md's host code hands to its kernels. Both sides include this file.
#ifndef MD_SHARED_H
#define MD_SHARED_H

// Indices of an upper-triangular matrix, and of a symmetric tensor.
enum { MD_XX, MD_YY, MD_ZZ, MD_XY, MD_XZ, MD_YZ };

// position -> matrix (position - origin)
typedef struct md_map {
  double origin[3], matrix[6];
} md_map;

// How positions become sites, and differences of sites become lengths again: see site.h.
typedef struct md_site_frame {
  md_map to_turns;
  double turns_per_edge[3];
  double tick[6];
  float float_tick[6];
  int32_t list_depth, special_stride;
} md_site_frame;

// A part of the box, in fractions of its edges.
typedef struct md_bounds {
  double low[3], high[3];
} md_bounds;

typedef struct md_walls {
  md_map to_fractions;
  double edges[6];
  double most_turns[3]; // that an atom can have made since it was last wrapped; 0: not periodic
  md_bounds allowed;    // atoms outside are lost
} md_walls;

// The atoms within `bounds`, moved by `image` box edges, are ghosts of `rank`.
typedef struct md_link {
  md_bounds bounds;
  double image[3];
  int64_t rank;
} md_link;

// A rank's window on the global grid of cells. Cells are numbered along x first.
typedef struct md_grid {
  md_map to_cells;
  int32_t first[3], count[3];
  int32_t reach[3]; // cells on either side that a search may have to visit
  int32_t wraps[3]; // the window is the whole periodic axis, and has no ghosts along it
  float cell[6];    // a cell's edges
} md_grid;

typedef struct md_image_geometry {
  double edges[6];
  md_grid grid;
} md_image_geometry;

typedef struct md_exclusion_rules {
  uint32_t groups[32];     // for each group's bit, the groups that it does not see
  int32_t types;           // along a side of the table of excluded types; 0 where there is none
  uint32_t within, across; // the groups whose pairs within a molecule, or across two, are excluded
} md_exclusion_rules;

// The pairs that a sum is of: those with an atom in each group.
typedef struct md_pair_selection {
  uint32_t styles, group, other;   // a bit for each
  bool skips_within, skips_across; // pairs within a molecule, and across two
} md_pair_selection;

// What kernels report to the host. MD_NONE means that there is nothing to report.
#define MD_NONE INT64_MAX
typedef struct md_alarms {
  int64_t stale_at; // the latest evaluation of forces by which an atom had moved too far
  int64_t bad_force_step, bad_force_atom;
  int64_t lost_atom, lost_count;
  int64_t longest_list; // of those that did not fit
} md_alarms;

enum { MD_KICK, MD_DRIFT, MD_MAP_VELOCITY, MD_MAP_POSITION };

typedef struct md_move {
  int32_t kind;
  uint32_t group;
  double matrix[6], offset[3]; // of a map
} md_move;

// Enough for the end of one step and the start of the next under a barostat.
enum { MD_MAX_MOVES = 8 };

// What one kernel does to each atom.
typedef struct md_motion {
  md_move moves[MD_MAX_MOVES];
  int64_t count;
  double timestep, stale_distance2;
  int64_t step;               // to which the forces belong
  int64_t evaluation;         // for which new sites are published
  int64_t unconfirmed_before; // steps of which the host has not heard whether the lists held
  bool reads_groups, reads_forces, reads_positions, reads_velocities;
  bool writes_forces, writes_positions, writes_velocities;
  bool publishes, watches; // the lists may be rebuilt for the new sites
} md_motion;

enum { MD_WAVE = 32 }; // consecutive atoms, whose lists a GPU reads together

// Several arrays whose rows one kernel gathers; those not in use have no words.
enum { MD_GATHERED_AT_ONCE = 4 };
typedef struct md_row_words {
  int32_t of[MD_GATHERED_AT_ONCE];
} md_row_words;

enum { MD_SEARCH_BATCH = 4 }; // candidates that the search for neighbours loads at once

enum { MD_NOWHERE = -1 }; // the destination of a lost atom, and the cell of one that has left

// Columns of the partial sums.
enum { MD_PAIR_ENERGY = 6, MD_PAIR_SUMS };
enum { MD_COULOMB_ENERGY = MD_PAIR_SUMS, MD_CHARGED_SUMS }; // which MD_PAIR_ENERGY then lacks
enum { MD_MASS, MD_FORCE_SQUARED, MD_ATOM_SUMS };
enum { MD_MVV = 6, MD_MEMBERS, MD_GROUP_SUMS };

#endif
