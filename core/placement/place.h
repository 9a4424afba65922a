// Gives each rank its back end, its card and its cores.
#ifndef YOKE_PLACEMENT_PLACE_H
#define YOKE_PLACEMENT_PLACE_H

#include "backend/backend.h"

typedef struct yoke_place_request {
  const char *directory; // of the back-end modules
  const char *device;    // --device; NULL means "auto"
  const char *gpus;      // --gpus, or NULL
} yoke_place_request;

// Where a rank runs. Plain bytes, for yoke_comm_gather; a card's texts are empty without a card.
typedef struct yoke_place {
  char host[72];
  char card[96], uuid[48], pci[24];
  char cpus[256]; // the operating system's numbers: "0-15,64-79"
  int threads;
  bool is_slice; // of a card, under MIG
} yoke_place;

// Collective over session->world. Binds the process, sets session->backend and session->device, and
// fills `place`. Notices go to stderr. The caller closes the device if one is set, also on failure.
yoke_status yoke_place_rank(yoke_session *session, const yoke_place_request *request,
                            yoke_place *place);

// Collective. `yoke devices`: prints on stdout the cards, and where each rank would run, without
// opening any. Fails as a run would if the back end asked for has no card.
yoke_status yoke_place_print(yoke_session *session, const yoke_place_request *request);

#endif
