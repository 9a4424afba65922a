// Carries out a node's plan: binds, opens the devices, and plans again around cards that refuse.
//
// A compute mode does not tell whether a card will take a rank: an exclusive card may belong to
// another job, or may take any number through MPS. So the ranks try, and agree on what they found.
#include "placement/site.h"

#include <string.h>

typedef struct attempt {
  yoke_site *site;
  bool binds_memory;
  bool *opened; // by node-local rank
} attempt;

// Before the device is opened, so that its threads and its pinned memory follow.
static void bind_rank(const attempt *a) {
  yoke_site *site = a->site;
  const yoke_view *view = &site->node.views[site->rank];
  yoke_choice *choice = &site->choices[site->rank];
  if (view->bound) return;
  if (!yoke_topology_bind_threads(site->node.topology, &choice->cpus)) choice->cpus = view->cpus;
  if (choice->card && a->binds_memory)
    yoke_topology_bind_memory(site->node.topology, &choice->cpus);
}

static yoke_status open_device(yoke_site *site) {
  yoke_session *session = site->session;
  const yoke_choice *choice = &site->choices[site->rank];
  const yoke_card *card = choice->card;
  yoke_device *device = NULL;
  const yoke_status status = site->backend->open(&session->error, card, choice->threads, &device);
  if (status == YOKE_OK) session->device = device;
  if (status == YOKE_OK || !card) return status;
  return yoke_fail(
      &session->error, status, "cannot use %s (%s, compute mode %s): %s%s", card->uuid, card->name,
      yoke_card_mode_name(card), session->error.message,
      card->mode == YOKE_MODE_EXCLUSIVE
          ? "; an exclusive GPU takes one process, so start one rank per free GPU, or run under MPS"
          : "");
}

static int count_ranks_on(const yoke_site *site, const yoke_card *card, const bool *among) {
  int count = 0;
  for (int rank = 0; rank < site->node.rank_count; rank++)
    count += (!among || among[rank]) && yoke_card_same(site->choices[rank].card, card);
  return count;
}

// A card that refused a rank has no more seats than the ranks that it took. False if none refused.
static bool limit_seats(const attempt *a) {
  const yoke_node *node = &a->site->node;
  bool refused = false;
  for (int rank = 0; rank < node->rank_count; rank++) {
    if (a->opened[rank]) continue;
    refused = true;
    const yoke_card *card = a->site->choices[rank].card;
    const int seats = count_ranks_on(a->site, card, a->opened);
    for (yoke_view *view = node->views; view < node->views + node->rank_count; view++)
      for (int i = 0; i < view->card_count; i++)
        if (yoke_card_same(&view->cards[i], card)) view->seats[i] = seats;
  }
  return refused;
}

// A rank with a context stays on its card: the context would go on holding it.
static void keep_opened_cards(const attempt *a) {
  for (int rank = 0; rank < a->site->node.rank_count; rank++) {
    if (!a->opened[rank]) continue;
    yoke_view *view = &a->site->node.views[rank];
    const ptrdiff_t kept = a->site->choices[rank].card - view->cards;
    view->cards[0] = view->cards[kept];
    view->seats[0] = view->seats[kept];
    view->card_count = 1;
  }
}

// Collective over the node. Ends because each round takes a seat away. `own` is this rank's result.
static yoke_status open_until_all_fit(attempt *a, yoke_status *own) {
  yoke_site *site = a->site;
  for (bool opened = false;;) {
    bind_rank(a);
    if (!opened) *own = open_device(site);
    if (!site->node.uses_cards || site->node.gpus) return YOKE_OK;

    opened = *own == YOKE_OK;
    YOKE_TRY(yoke_comm_gather(site->comm, &opened, a->opened, sizeof opened));
    if (!limit_seats(a)) return YOKE_OK;
    keep_opened_cards(a);
    yoke_error no_plan; // says less than the refusal that led to it
    if (yoke_node_plan(&site->node, &no_plan, site->choices) != YOKE_OK) return YOKE_OK;
  }
}

static yoke_status open_devices(yoke_site *site) {
  attempt a = {.site = site};
  a.binds_memory = hwloc_get_nbobjs_by_type(site->node.topology, HWLOC_OBJ_NUMANODE) > 1 &&
                   yoke_topology_memory_is_free(site->node.topology);
  a.opened = yoke_allocate(&site->session->error, site->node.rank_count, sizeof *a.opened);
  if (!a.opened) return YOKE_FAILED;
  yoke_status own = YOKE_OK;
  const yoke_status status = open_until_all_fit(&a, &own);
  free(a.opened);
  YOKE_TRY(status);
  return yoke_comm_agree(site->session->world, own);
}

static yoke_status announce(const yoke_site *site) {
  yoke_comm *world = site->session->world;
  const bool speaks = yoke_comm_rank(world) == 0;
  if (speaks && site->automatic) yoke_site_explain(site, "yoke: ", stderr);
  if (!site->node.uses_cards) return YOKE_OK;

  int32_t crowd = count_ranks_on(site, site->choices[site->rank].card, NULL);
  YOKE_TRY(yoke_comm_reduce(world, YOKE_MAXIMUM, YOKE_INT32, &crowd, 1));
  if (speaks && crowd > 1)
    fprintf(stderr, "yoke: up to %d ranks share a GPU; one rank per GPU is usually faster\n",
            crowd);
  return YOKE_OK;
}

static yoke_status take_place(yoke_site *site, yoke_place *place) {
  site->session->backend = site->backend;
  YOKE_TRY(open_devices(site));
  yoke_site_describe(site, place);
  place->is_slice = strncmp(place->uuid, "MIG-", strlen("MIG-")) == 0;
  return announce(site);
}

yoke_status yoke_place_rank(yoke_session *session, const yoke_place_request *request,
                            yoke_place *place) {
  yoke_site site;
  yoke_status status = yoke_site_open(&site, session, request);
  if (status == YOKE_OK) status = take_place(&site, place);
  yoke_site_close(&site);
  return status;
}
