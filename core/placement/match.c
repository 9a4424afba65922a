// Matches ranks to cards at the least cost, by successive shortest paths.
//
// Ranks may see different cards, so a greedy choice can strand one on a shared card while another
// card is idle. Instead each rank in turn may push seated ranks along a chain of cards.
#include "placement/plan.h"

#include <string.h>

#define UNREACHABLE INT64_MAX
#define FAR_COST (INT64_C(1) << 40) // outweighs any sum of costs for order

typedef struct candidate {
  const yoke_card *card; // as the first rank that sees it does
  int seats, load;
  int64_t distance; // of the cheapest chain that ends here
  int entrant;      // the rank that moves here in that chain
} candidate;

typedef struct matching {
  const yoke_node *node;
  candidate *cards; // the most capable first
  int card_count;
  int64_t *costs; // [rank][card]
  int *seat;      // each rank's card, or -1
} matching;

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

// Negative if `a` is the more capable.
static int compare_capability(const yoke_card *a, const yoke_card *b) {
  if (a->major != b->major) return COMPARE(b->major, a->major);
  if (a->minor != b->minor) return COMPARE(b->minor, a->minor);
  if (a->multiprocessors != b->multiprocessors)
    return COMPARE(b->multiprocessors, a->multiprocessors);
  return COMPARE(b->memory_bytes, a->memory_bytes);
}

static int compare_candidates(const void *first, const void *second) {
  const yoke_card *a = ((const candidate *)first)->card, *b = ((const candidate *)second)->card;
  int order = compare_capability(a, b);
  if (!order) order = strcmp(a->pci, b->pci);
  return order ? order : strcmp(a->uuid, b->uuid);
}

static const yoke_card *find_in_view(const yoke_view *view, const yoke_card *card) {
  for (int i = 0; i < view->card_count; i++)
    if (yoke_card_same(&view->cards[i], card)) return &view->cards[i];
  return NULL;
}

static void list_candidates(matching *m) {
  for (int rank = 0; rank < m->node->rank_count; rank++) {
    const yoke_view *view = &m->node->views[rank];
    for (int i = 0; i < view->card_count; i++) {
      const yoke_card *card = &view->cards[i];
      int at = 0;
      while (at < m->card_count && !yoke_card_same(m->cards[at].card, card)) at++;
      if (at == m->card_count && card->mode != YOKE_MODE_PROHIBITED && view->seats[i] > 0)
        m->cards[m->card_count++] = (candidate){.card = card, .seats = view->seats[i]};
    }
  }
  qsort(m->cards, m->card_count, sizeof *m->cards, compare_candidates);
}

static int64_t *cost_of(const matching *m, int rank, int card) {
  return &m->costs[(size_t)rank * m->card_count + card];
}

// The square of the distance from an even deal keeps neighbouring ranks on neighbouring cards.
static void price_pairs(matching *m) {
  const int ranks = m->node->rank_count, used = m->card_count < ranks ? m->card_count : ranks;
  for (int at = 0; at < m->card_count; at++) {
    const yoke_card *card = m->cards[at].card;
    const yoke_cpus near = yoke_topology_near(m->node->topology, card->pci);
    for (int rank = 0; rank < ranks; rank++) {
      const yoke_view *view = &m->node->views[rank];
      const int64_t offset = at - rank * used / ranks;
      const int64_t far = yoke_cpus_overlap(&view->cpus, &near) ? 0 : FAR_COST;
      *cost_of(m, rank, at) = find_in_view(view, card) ? far + offset * offset : UNREACHABLE;
    }
  }
}

// Lets `rank` leave its place, which costs `base`, for each card. True if a chain got cheaper.
static bool try_moves(matching *m, int rank, int64_t base) {
  bool cheaper = false;
  for (int at = 0; at < m->card_count; at++) {
    const int64_t cost = *cost_of(m, rank, at);
    if (cost == UNREACHABLE || base + cost >= m->cards[at].distance) continue;
    m->cards[at].distance = base + cost;
    m->cards[at].entrant = rank;
    cheaper = true;
  }
  return cheaper;
}

// Bellman-Ford. The ranks before `newcomer` are seated at the least cost, so no cycle is negative.
static void find_chains(matching *m, int newcomer) {
  for (int at = 0; at < m->card_count; at++) m->cards[at].distance = UNREACHABLE;
  for (bool cheaper = try_moves(m, newcomer, 0); cheaper;) {
    cheaper = false;
    for (int rank = 0; rank < newcomer; rank++) {
      const int64_t distance = m->cards[m->seat[rank]].distance;
      if (distance != UNREACHABLE)
        cheaper |= try_moves(m, rank, distance - *cost_of(m, rank, m->seat[rank]));
    }
  }
}

static bool is_better_end(const candidate *a, const candidate *b) {
  if (a->load != b->load) return a->load < b->load;
  const int order = compare_capability(a->card, b->card);
  return order ? order < 0 : a->distance < b->distance;
}

static bool seat_rank(matching *m, int newcomer) {
  find_chains(m, newcomer);
  int end = -1;
  for (int at = 0; at < m->card_count; at++) {
    const candidate *card = &m->cards[at];
    if (card->distance == UNREACHABLE || card->load == card->seats) continue;
    if (end < 0 || is_better_end(card, &m->cards[end])) end = at;
  }
  if (end < 0) return false;

  m->cards[end].load++;
  m->seat[newcomer] = -1;
  for (int at = end; at >= 0;) {
    const int rank = m->cards[at].entrant, left = m->seat[rank];
    m->seat[rank] = at;
    at = left;
  }
  return true;
}

static yoke_status match(matching *m, yoke_error *error, yoke_choice *choices) {
  const int ranks = m->node->rank_count;
  list_candidates(m);
  m->costs = yoke_allocate(error, (size_t)ranks * m->card_count, sizeof *m->costs);
  if (!m->costs) return YOKE_FAILED;
  price_pairs(m);
  for (int rank = 0; rank < ranks; rank++)
    if (!seat_rank(m, rank))
      return yoke_fail(error, YOKE_FAILED, "no GPU is left for the node's rank %d", rank);
  for (int rank = 0; rank < ranks; rank++)
    choices[rank].card = find_in_view(&m->node->views[rank], m->cards[m->seat[rank]].card);
  return YOKE_OK;
}

yoke_status yoke_node_match_cards(const yoke_node *node, yoke_error *error, yoke_choice *choices) {
  matching m = {.node = node};
  m.cards = yoke_allocate(error, (size_t)node->rank_count * YOKE_MAX_CARDS, sizeof *m.cards);
  m.seat = yoke_allocate(error, node->rank_count, sizeof *m.seat);
  const yoke_status status = m.cards && m.seat ? match(&m, error, choices) : YOKE_FAILED;
  free(m.cards);
  free(m.seat);
  free(m.costs);
  return status;
}
