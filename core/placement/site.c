#include "placement/site.h"

#include "comm/world.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

// They stack, and any of them can hide every card. The runtime interprets them; yoke never does.
static void append_masks(yoke_error *error) {
  const char *const masks[] = {"CUDA_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES",
                               "ROCR_VISIBLE_DEVICES"};
  for (int i = 0; i < YOKE_COUNT(masks); i++) {
    const char *value = getenv(masks[i]);
    yoke_error_set(error, value ? "%s%s %s='%s'" : "%s%s %s %s", error->message, i ? "," : ";",
                   masks[i], value ? value : "unset");
  }
}

static yoke_status find_usable_card(yoke_error *error, const yoke_backend *backend,
                                    yoke_view *view) {
  YOKE_TRY(backend->survey(error, view->cards, &view->card_count));
  bool usable = false;
  for (int i = 0; i < view->card_count; i++) {
    view->seats[i] = INT_MAX;
    usable |= view->cards[i].mode != YOKE_MODE_PROHIBITED;
  }
  if (usable) return YOKE_OK;
  return yoke_fail(error, YOKE_FAILED, "%s",
                   view->card_count ? "every visible GPU is in compute mode prohibited"
                                    : "no GPU is visible");
}

// Collective. Succeeds if every rank of the job can use the back end.
static yoke_status try_backend(yoke_site *site, const char *directory, const char *name,
                               yoke_view *view) {
  yoke_error *error = &site->session->error;
  view->card_count = 0;
  yoke_status status = yoke_backend_load(error, directory, name, &site->backend);
  if (status == YOKE_OK && site->backend->survey) {
    status = find_usable_card(error, site->backend, view);
    if (status != YOKE_OK && !site->showed_masks) append_masks(error);
    site->showed_masks |= status != YOKE_OK;
  }
  return yoke_comm_agree(site->session->world, status);
}

// Collective.
static yoke_status choose_automatically(yoke_site *site, const yoke_place_request *request,
                                        yoke_view *view) {
  static const char *const names[] = {"cuda", "hip"};
  yoke_error *error = &site->session->error;
  for (int i = 0; i < YOKE_COUNT(names); i++) {
    if (try_backend(site, request->directory, names[i], view) == YOKE_OK) return YOKE_OK;
    yoke_error_set(&site->no_gpu, "%s%s%s: %s", site->no_gpu.message, i ? "; " : "", names[i],
                   error->message);
    *error->message = '\0';
  }
  if (!request->gpus) return try_backend(site, request->directory, "cpu", view);
  return yoke_fail(error, YOKE_FAILED, "--gpus needs a GPU; %s", site->no_gpu.message);
}

static yoke_status choose_backend(yoke_site *site, const yoke_place_request *request,
                                  yoke_view *view) {
  yoke_error *error = &site->session->error;
  const char *name = request->device;
  site->automatic = !name || !strcmp(name, "auto");
  if (site->automatic) return choose_automatically(site, request, view);
  const yoke_status status = try_backend(site, request->directory, name, view);
  if (status != YOKE_OK)
    return yoke_fail(error, status, "cannot use the %s back end: %s", name, error->message);
  if (request->gpus && !site->backend->survey)
    return yoke_fail(error, YOKE_BAD_INPUT, "the %s back end uses no GPU; leave out --gpus", name);
  return YOKE_OK;
}

static yoke_status describe_node(yoke_site *site, yoke_view *own) {
  yoke_error *error = &site->session->error;
  yoke_node *node = &site->node;
  node->uses_cards = site->backend->survey != NULL;
  YOKE_TRY(yoke_topology_load(error, node->uses_cards, &node->topology));
  own->bound = yoke_topology_binding(node->topology, &own->cpus);

  YOKE_TRY(yoke_comm_split_by_node(site->session->world, &site->comm));
  site->rank = yoke_comm_rank(site->comm);
  node->rank_count = yoke_comm_size(site->comm);
  node->views = yoke_allocate(error, node->rank_count, sizeof *node->views);
  site->choices = yoke_allocate(error, node->rank_count, sizeof *site->choices);
  if (!node->views || !site->choices) return YOKE_FAILED;
  return yoke_comm_gather(site->comm, own, node->views, sizeof *own);
}

yoke_status yoke_site_open(yoke_site *site, yoke_session *session,
                           const yoke_place_request *request) {
  *site = (yoke_site){.session = session, .node.gpus = request->gpus};
  yoke_view own = {0};
  YOKE_TRY(choose_backend(site, request, &own));
  YOKE_TRY(describe_node(site, &own));
  const yoke_status planned = yoke_node_plan(&site->node, &session->error, site->choices);
  return yoke_comm_agree(session->world, planned);
}

void yoke_site_close(yoke_site *site) {
  if (site->node.topology) hwloc_topology_destroy(site->node.topology);
  free(site->node.views);
  free(site->choices);
  yoke_comm_destroy(site->comm);
}

void yoke_site_describe(const yoke_site *site, yoke_place *place) {
  const yoke_choice *choice = &site->choices[site->rank];
  memset(place, 0, sizeof *place);
  gethostname(place->host, sizeof place->host - 1);
  yoke_cpus_format(&choice->cpus, place->cpus, sizeof place->cpus);
  place->threads = choice->threads;
  if (!choice->card) return;
  snprintf(place->card, sizeof place->card, "%s", choice->card->name);
  snprintf(place->uuid, sizeof place->uuid, "%s", choice->card->uuid);
  snprintf(place->pci, sizeof place->pci, "%s", choice->card->pci);
}

void yoke_site_explain(const yoke_site *site, const char *prefix, FILE *file) {
  const yoke_card *card = site->choices[site->rank].card;
  if (card)
    fprintf(file, "%susing the %s back end: found %s\n", prefix, site->backend->name, card->name);
  else
    fprintf(file, "%susing the %s back end: %s\n", prefix, site->backend->name,
            site->no_gpu.message);
}
