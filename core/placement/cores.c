// Divides a node's cores among its ranks.
#include "placement/plan.h"

// The CPUs that a rank draws on: those it was bound to, or else its own that are near its card.
static yoke_cpus find_domain(const yoke_node *node, const yoke_view *view, const yoke_card *card) {
  if (view->bound || !card) return view->cpus;
  const yoke_cpus near = yoke_topology_near(node->topology, card->pci);
  return yoke_cpus_overlap(&near, &view->cpus) ? yoke_cpus_common(&near, &view->cpus) : view->cpus;
}

static void take_share(const yoke_node *node, const yoke_cpus *domains, int rank,
                       yoke_choice *choice) {
  const yoke_cpus *domain = &domains[rank];
  int rivals = 1, position = 0;
  bool divisible = !node->views[rank].bound;
  for (int other = 0; other < node->rank_count; other++) {
    if (other == rank || !yoke_cpus_overlap(domain, &domains[other])) continue;
    divisible &= yoke_cpus_equal(domain, &domains[other]);
    position += other < rank;
    rivals++;
  }

  const int cores = yoke_topology_count_cores(node->topology, domain);
  choice->cpus = *domain;
  choice->threads = cores < rivals ? 1 : cores / rivals;
  if (!divisible || cores < rivals) return;
  const int first = position * cores / rivals, end = (position + 1) * cores / rivals;
  choice->cpus = yoke_topology_take_cores(node->topology, domain, first, end - first);
  choice->threads = end - first;
}

yoke_status yoke_node_share_cores(const yoke_node *node, yoke_error *error, yoke_choice *choices) {
  yoke_cpus *domains = yoke_allocate(error, node->rank_count, sizeof *domains);
  if (!domains) return YOKE_FAILED;
  for (int rank = 0; rank < node->rank_count; rank++)
    domains[rank] = find_domain(node, &node->views[rank], choices[rank].card);
  for (int rank = 0; rank < node->rank_count; rank++)
    take_share(node, domains, rank, &choices[rank]);
  free(domains);
  return YOKE_OK;
}
