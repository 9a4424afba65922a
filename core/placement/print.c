// What `yoke devices` prints.
#include "placement/site.h"

static void print_cards(const yoke_view *view) {
  printf("\nGPUs that rank 0 sees:\n%3s  %-28s %10s %5s %9s  %-10s  %-12s  %s\n", "GPU", "name",
         "capability", "SMs", "memory", "mode", "PCI", "UUID");
  for (const yoke_card *card = view->cards; card < view->cards + view->card_count; card++)
    printf("%3d  %-28s %8d.%d %5d %5.1f GiB  %-10s  %-12s  %s\n", card->ordinal, card->name,
           card->major, card->minor, card->multiprocessors,
           (double)card->memory_bytes / (1024.0 * 1024 * 1024), yoke_card_mode_name(card),
           card->pci, card->uuid);
}

static void print_site(const yoke_site *site, const yoke_place *places, int count) {
  if (site->automatic)
    yoke_site_explain(site, "", stdout);
  else
    printf("using the %s back end, as asked\n", site->backend->name);
  if (site->node.uses_cards) print_cards(&site->node.views[0]);

  printf("\n%4s  %-20s %7s  %-20s %s\n", "rank", "host", "threads", "CPUs", "GPU");
  for (int rank = 0; rank < count; rank++) {
    const yoke_place *place = &places[rank];
    printf("%4d  %-20s %7d  %-20s %s\n", rank, place->host, place->threads, place->cpus,
           *place->uuid ? place->uuid : "none");
  }
}

static yoke_status gather_and_print(const yoke_site *site) {
  yoke_comm *world = site->session->world;
  yoke_place own, *all = yoke_allocate(&site->session->error, yoke_comm_size(world), sizeof own);
  if (!all) return YOKE_FAILED;
  yoke_site_describe(site, &own);
  const yoke_status status = yoke_comm_gather(world, &own, all, sizeof own);
  if (status == YOKE_OK && yoke_comm_rank(world) == 0) print_site(site, all, yoke_comm_size(world));
  free(all);
  return status;
}

yoke_status yoke_place_print(yoke_session *session, const yoke_place_request *request) {
  yoke_site site;
  yoke_status status = yoke_site_open(&site, session, request);
  if (status == YOKE_OK) status = gather_and_print(&site);
  yoke_site_close(&site);
  return status;
}
