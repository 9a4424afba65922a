// The life of the run's HDF5 file. All but `path` and `close` are collective over the world.
#ifndef YOKE_STORE_FILE_H
#define YOKE_STORE_FILE_H

#include "base/session.h"

typedef struct yoke_destination {
  const char *input;  // without `output`, its stem names the file: STEM.h5 or the next STEM.N.h5
  const char *output; // the user's choice, or NULL
  bool force;         // an existing `output` may be replaced
} yoke_destination;

// Refuses what `open` would refuse, without touching a file, so that the user hears of it early.
yoke_status yoke_store_check(yoke_session *session, const yoke_destination *destination);

// Creates the file, with the status "running", and sets session->store.
yoke_status yoke_store_open(yoke_session *session, const yoke_destination *destination);
// The file's name; it lives until `close`.
const char *yoke_store_path(const yoke_store *store);

// Stores the first rank's text as the dataset /run/NAME. NAME may have groups: "inputs/job".
// `yoke report` shows those directly in /run that are one line long.
yoke_status yoke_store_note(yoke_session *session, const char *name, const char *text);
// The same with a row for each rank's own text: "placement/host".
yoke_status yoke_store_note_ranks(yoke_session *session, const char *name, const char *text);

// Local, so that it can follow a failure; does nothing where there is no store. Writes what is
// queued, closes the file and records how the run ended: `status`, with the session's message.
// Returns `status`, or else the first rank's failure to write, on which the ranks have yet to
// agree.
yoke_status yoke_store_close(yoke_session *session, yoke_status status);

#endif
