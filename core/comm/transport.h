// The ways in which yoke_comm_exchange carries rows from one rank's device to another's.
#ifndef YOKE_COMM_TRANSPORT_H
#define YOKE_COMM_TRANSPORT_H

#include "base/session.h"

typedef struct yoke_transport_request {
  const char *name; // --transport; NULL means "auto"
  bool on_slice;    // this rank's device is a MIG slice
} yoke_transport_request;

// The same on all ranks.
typedef struct yoke_transport_choice {
  char name[16]; // as --transport takes it; "none" on one rank
  char reason[1024];
} yoke_transport_choice;

// Local. Refuses a name that --transport does not take.
yoke_status yoke_transport_check_name(yoke_error *error, const char *name);

// Collective over the world, once session->memory is set. Tries transports with real data, and
// keeps the best that worked on all ranks. One that is asked for by name works, or this fails.
yoke_status yoke_transport_open(yoke_session *session, const yoke_transport_request *request,
                                yoke_transport_choice *choice);

// Collective, before any stage is released; does nothing where none is open. Returns `status`, with
// its message, or else a failure of its own.
yoke_status yoke_transport_close(yoke_session *session, yoke_status status);

#endif
