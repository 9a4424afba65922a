// What the command and the fix share. All functions that return a status are collective.
#ifndef MD_BALANCE_BALANCER_H
#define MD_BALANCE_BALANCER_H

#include "balance/balance.h"
#include "engine/layout.h"

#include "md/balance_shared.h"

#include <stdio.h>

typedef enum md_balance_style { MD_GIVEN_CUTS, MD_SHIFT, MD_RCB } md_balance_style;

typedef struct md_balance_request {
  double threshold;
  md_balance_style style;
  bool moves[3];     // the cuts along this axis
  double *cuts[3];   // that were given; none means even ones
  int cut_counts[3]; // likewise
  md_group_weights groups;
  md_value *variable;
  double neighbour_factor, time_factor; // 0 where that weight is not asked for
} md_balance_request;

typedef struct md_load {
  double largest;   // on one rank
  double imbalance; // the time of the slowest rank, over that which all would take in balance
} md_load;

typedef struct md_balance_outcome {
  bool balanced, moved; // the threshold was passed; the subdomains are others now
  md_load before, after;
  int passes; // of histograms
} md_balance_outcome;

typedef struct md_balancer {
  md_instance *self;
  md_simulation *simulation;
  md_balance_request request;
  FILE *mesh_file;

  // With an entry for each rank.
  int ranks;
  md_bounds *subdomains, *trial, *slabs;
  double *speeds, *slab_speeds;

  yoke_program *program;
  md_total *range;
  yoke_buffer *weights, *work, *shares, *boxes, *loads, *pieces, *extents, *searches;
  // Of the balance in hand.
  const md_atom_buffers *atoms;
  md_census census;
  md_balance_outcome outcome;
} md_balancer;

// balancer.c
// Takes the words from the threshold on. `free` must follow in any case.
yoke_status md_balancer_create(md_balancer *balancer, md_instance *self, md_words *words);
void md_balancer_free(md_balancer *balancer);
yoke_status md_balancer_prepare(md_balancer *balancer);
// Between runs: shrinks the box as the next run will, since subdomains are fractions of it.
yoke_status md_balancer_fit_box(md_balancer *balancer);
// Leaves the subdomains to the engine, and the rest in `outcome`. Unless `has_lists`, the weights
// that need them are left out.
yoke_status md_balancer_act(md_balancer *balancer, bool has_lists);

// words.c
yoke_status md_balancer_take_words(md_balancer *balancer, md_words *words);

// weights.c
bool md_balancer_needs_lists(const md_balancer *balancer);
bool md_balancer_has_lists(const md_balancer *balancer);
// Fills in `atoms`, `weights` and `census`.
yoke_status md_balancer_weigh(md_balancer *balancer, bool has_lists);
// What this rank's atoms add to each of the boxes that tile the unit cube, in units of the census.
yoke_status md_balancer_own_loads(md_balancer *balancer, const md_bounds *boxes, int count,
                                  int64_t **loads);
#define MD_CENSUS_GRID(balancer)                                                                   \
  YOKE_GRID(((balancer)->census.atoms + MD_ATOMS_PER_ITEM - 1) / MD_ATOMS_PER_ITEM)

// bisection.c
// Cuts the unit cube into `parts` boxes whose loads are as their `speeds`: slabs in their order
// along `axis`, or any boxes where that is MD_ANY_AXIS.
enum { MD_ANY_AXIS = -1 };
yoke_status md_balancer_bisect(md_balancer *balancer, int axis, const double *speeds, int parts,
                               md_bounds *boxes);

// fix.c
yoke_status md_fix_balance_begin_run(md_instance *self);

// mesh.c
// Appends the subdomains to the file of the keyword `out`, if there is one.
yoke_status md_balancer_write_mesh(const md_balancer *balancer);

#endif
