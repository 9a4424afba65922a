// This rank's node as it really is: the back end, what its ranks see, and their plan.
#ifndef YOKE_PLACEMENT_SITE_H
#define YOKE_PLACEMENT_SITE_H

#include "placement/place.h"
#include "placement/plan.h"

typedef struct yoke_site {
  yoke_session *session;
  const yoke_backend *backend;
  bool automatic;    // the back end was not named
  bool showed_masks; // one message has them once
  yoke_error no_gpu; // why `auto` did not choose a GPU
  yoke_comm *comm;   // the node's ranks
  int rank;          // among them
  yoke_node node;
  yoke_choice *choices;
} yoke_site;

// Collective over the world. Creates no context. Close the site also after a failure.
yoke_status yoke_site_open(yoke_site *site, yoke_session *session,
                           const yoke_place_request *request);
void yoke_site_close(yoke_site *site);

// This rank's record under the plan.
void yoke_site_describe(const yoke_site *site, yoke_place *place);

// Which back end `auto` chose and why, as a line on `file` that starts with `prefix`.
void yoke_site_explain(const yoke_site *site, const char *prefix, FILE *file);

#endif
