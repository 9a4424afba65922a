// The choice of cards and cores, as a pure function of a described node.
#ifndef YOKE_PLACEMENT_PLAN_H
#define YOKE_PLACEMENT_PLAN_H

#include "backend/backend.h"
#include "placement/topology.h"

// What one rank sees and may use.
typedef struct yoke_view {
  yoke_cpus cpus;
  bool bound; // to `cpus`, by the launcher or the user
  int card_count;
  yoke_card cards[YOKE_MAX_CARDS];
  int seats[YOKE_MAX_CARDS]; // the most ranks that each card may still take in all
} yoke_view;

typedef struct yoke_node {
  hwloc_topology_t topology;
  int rank_count;
  yoke_view *views; // by node-local rank
  bool uses_cards;
  const char *gpus; // --gpus, or NULL
} yoke_node;

typedef struct yoke_choice {
  const yoke_card *card; // in the rank's own view, or NULL
  yoke_cpus cpus;
  int threads;
} yoke_choice;

// Fills a choice per rank.
yoke_status yoke_node_plan(const yoke_node *node, yoke_error *error, yoke_choice *choices);

// Its steps. Cards are matched so that, in this order of importance, they carry even loads, are
// the most capable, are near their ranks' CPUs, and follow the order of the ranks.
yoke_status yoke_node_match_cards(const yoke_node *node, yoke_error *error, yoke_choice *choices);
yoke_status yoke_node_share_cores(const yoke_node *node, yoke_error *error, yoke_choice *choices);

// Ordinals differ from rank to rank and slices share a PCI address: only the UUID identifies.
bool yoke_card_same(const yoke_card *a, const yoke_card *b);
const char *yoke_card_mode_name(const yoke_card *card);

#endif
