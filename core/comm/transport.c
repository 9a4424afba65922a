// Chooses the transports of a job, and opens and closes the courier that uses them.
#include "comm/transport.h"

#include "comm/courier.h"

#include <string.h>

typedef enum wish { IF_IT_WORKS, ALWAYS, NEVER } wish;

static const struct option {
  const char *name;
  wish ipc, mpi; // staging is what remains
} options[] = {{"auto", IF_IT_WORKS, IF_IT_WORKS},
               {"staging", NEVER, NEVER},
               {"mpi", NEVER, ALWAYS},
               {"ipc", ALWAYS, IF_IT_WORKS},
               {"ipc+staging", ALWAYS, NEVER},
               {"ipc+mpi", ALWAYS, ALWAYS}};

static const struct option *find_option(const char *name) {
  for (int i = 0; i < YOKE_COUNT(options); i++)
    if (!name || strcmp(name, options[i].name) == 0) return &options[i];
  return NULL;
}

yoke_status yoke_transport_check_name(yoke_error *error, const char *name) {
  if (find_option(name)) return YOKE_OK;
  return yoke_fail(error, YOKE_BAD_INPUT,
                   "--transport must be auto, staging, mpi, ipc, ipc+staging or ipc+mpi, not '%s'",
                   name);
}

typedef struct chooser {
  yoke_courier *courier;
  const struct option *option;
  yoke_transport_choice *choice;
  int32_t has_slices, has_near, has_far; // on any rank
} chooser;

static void add_reason(const chooser *c, const char *subject, const char *finding) {
  char *reason = c->choice->reason;
  const size_t length = strlen(reason);
  snprintf(reason + length, sizeof c->choice->reason - length, "%s%s: %.400s", length ? "; " : "",
           subject, finding);
}

// Notes how a trial ended. Its failure is the job's only if the user asked for that transport.
static yoke_status judge(const chooser *c, const char *subject, wish wished, yoke_status tried) {
  yoke_error *error = &c->courier->comm->session->error;
  if (tried != YOKE_OK && wished == ALWAYS)
    return yoke_fail(error, YOKE_FAILED,
                     "--transport %s does not work here: %s; without the option, yoke finds one "
                     "that does",
                     c->option->name, error->message);
  add_reason(c, subject, tried == YOKE_OK ? "passed its trial" : error->message);
  return YOKE_OK;
}

static yoke_status refuse_slices(const chooser *c) {
  if (!c->has_slices) return YOKE_OK;
  return yoke_fail(&c->courier->comm->session->error, YOKE_FAILED,
                   "MIG slices exchange through the host");
}

static yoke_status try_ipc(const chooser *c) {
  yoke_session *session = c->courier->comm->session;
  YOKE_TRY(refuse_slices(c));
  if (!session->backend->share_create)
    return yoke_fail(&session->error, YOKE_FAILED, "the %s back end shares no memory between ranks",
                     session->backend->name);
  c->courier->copies_directly = true;
  return yoke_trial_near(c->courier);
}

static yoke_status choose_near(const chooser *c) {
  if (c->option->ipc == NEVER) return YOKE_OK;
  if (!c->has_near) {
    add_reason(c, "ipc", "no two ranks share a node");
    return YOKE_OK;
  }
  const yoke_status tried = try_ipc(c);
  YOKE_TRY(judge(c, "ipc", c->option->ipc, tried));
  if (tried == YOKE_OK || !c->courier->copies_directly) return YOKE_OK;
  c->courier->copies_directly = false;
  return yoke_comm_agree(c->courier->comm, yoke_direct_release(c->courier));
}

static yoke_status try_mpi(const chooser *c) {
  YOKE_TRY(refuse_slices(c));
  YOKE_TRY(yoke_trial_ask_mpi(c->courier));
  return yoke_trial_far(c->courier);
}

static yoke_status choose_far(const chooser *c) {
  if (c->option->mpi != NEVER) {
    const yoke_status tried = try_mpi(c);
    YOKE_TRY(judge(c, "mpi", c->option->mpi, tried));
    if (tried == YOKE_OK) return YOKE_OK;
  }
  c->courier->stages = true;
  YOKE_TRY(yoke_trial_far(c->courier));
  add_reason(c, "staging", "passed its trial");
  return YOKE_OK;
}

static yoke_status choose(chooser *c) {
  const yoke_courier *courier = c->courier;
  if (c->option != options) add_reason(c, "--transport", c->option->name);
  YOKE_TRY(choose_near(c));
  const bool needs_far = c->has_far || !courier->copies_directly;
  if (needs_far) YOKE_TRY(choose_far(c));
  const char *far = courier->stages ? "staging" : "mpi";
  snprintf(c->choice->name, sizeof c->choice->name, "%s%s%s", courier->copies_directly ? "ipc" : "",
           courier->copies_directly && needs_far ? "+" : "", needs_far ? far : "");
  return YOKE_OK;
}

static yoke_status equip(yoke_courier *courier) {
  const yoke_comm *comm = courier->comm;
  yoke_session *session = comm->session;
  const yoke_backend *backend = session->backend;
  courier->peers = yoke_allocate(&session->error, comm->size, sizeof *courier->peers);
  if (!courier->peers) return YOKE_FAILED;
  YOKE_TRY((backend->queue_create_urgent ? backend->queue_create_urgent : backend->queue_create)(
      session->device, &courier->queue));
  YOKE_TRY(backend->event_create(session->device, false, &courier->packed));
  return backend->event_create(session->device, false, &courier->arrived);
}

static yoke_status find_near(yoke_courier *courier) {
  const yoke_comm *comm = courier->comm;
  YOKE_TRY(yoke_comm_split_by_node(courier->comm, &courier->node));
  int *ranks = comm->scratch;
  YOKE_TRY(yoke_comm_gather(courier->node, &comm->rank, ranks, sizeof *ranks));
  for (int k = 0; k < courier->node->size; k++) courier->peers[ranks[k]].is_near = true;
  return YOKE_OK;
}

yoke_status yoke_transport_open(yoke_session *session, const yoke_transport_request *request,
                                yoke_transport_choice *choice) {
  yoke_comm *comm = session->world;
  YOKE_TRY(yoke_transport_check_name(&session->error, request->name));
  if (comm->size == 1) {
    *choice = (yoke_transport_choice){"none", "there is one rank"};
    return YOKE_OK;
  }
  *choice = (yoke_transport_choice){0};
  yoke_courier *courier = comm->courier = yoke_allocate(&session->error, 1, sizeof *courier);
  if (!courier) return YOKE_FAILED;
  courier->comm = comm;
  YOKE_TRY(yoke_comm_agree(comm, equip(courier)));
  YOKE_TRY(find_near(courier));

  int32_t any[] = {request->on_slice, courier->node->size > 1, courier->node->size < comm->size};
  YOKE_TRY(yoke_comm_reduce(comm, YOKE_MAXIMUM, YOKE_INT32, any, YOKE_COUNT(any)));
  return choose(&(chooser){courier, find_option(request->name), choice, any[0], any[1], any[2]});
}

static yoke_status dismantle(yoke_courier *courier) {
  const yoke_session *session = courier->comm->session;
  const yoke_backend *backend = session->backend;
  yoke_status status = courier->queue ? yoke_courier_wait(courier) : YOKE_OK;
  if (courier->copies_directly && yoke_direct_release(courier) != YOKE_OK) status = YOKE_FAILED;
  yoke_staging_release(courier);
  if (courier->packed) backend->event_destroy(session->device, courier->packed);
  if (courier->arrived) backend->event_destroy(session->device, courier->arrived);
  if (courier->queue) backend->queue_destroy(session->device, courier->queue);
  yoke_comm_destroy(courier->node);
  free(courier->peers);
  free(courier);
  return status;
}

yoke_status yoke_transport_close(yoke_session *session, yoke_status status) {
  yoke_comm *comm = session->world;
  if (!comm || !comm->courier) return status;
  const yoke_error first = session->error;
  const yoke_status dismantled = dismantle(comm->courier);
  comm->courier = NULL;
  comm->is_exchanging = false;
  if (status == YOKE_OK) return dismantled;
  session->error = first;
  return status;
}
