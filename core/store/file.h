// The life of the run's HDF5 file. All but `path` and `close` are collective over the world.
#ifndef YOKE_STORE_FILE_H
#define YOKE_STORE_FILE_H

#include "base/session.h"

// Who writes large partitioned datasets: all ranks together, or the first for all.
typedef enum yoke_writing {
  YOKE_WRITING_AUTO,
  YOKE_WRITING_STREAM,
  YOKE_WRITING_COLLECTIVE // also the small ones
} yoke_writing;

// The output as far as a checkpoint has secured it.
typedef struct yoke_seal {
  int64_t segments;
  uint64_t token; // tells the last of them from any other run's
} yoke_seal;

typedef struct yoke_destination {
  const char *input;  // without `output`, its stem names the file: STEM.h5 or the next STEM.N.h5
  const char *output; // the user's choice, or NULL
  bool force;         // an existing `output` may be replaced
  yoke_seal seal;     // if it has segments, `output` is continued from there and cut back to it
  bool compress;
  yoke_writing writing;
} yoke_destination;

// Refuses what `open` would refuse, without touching a file, so that the user hears of it early.
// Sets session->output.
yoke_status yoke_store_check(yoke_session *session, const yoke_destination *destination);

// Whether the output at `path` is complete, as it is if a job is killed after the end of its output
// and before its checkpoint is removed. If so, this removes what is left of its segments.
yoke_status yoke_store_find_complete(yoke_session *session, const char *path, bool *is_complete);

// Creates or continues the file, with the status "running", and sets session->store.
yoke_status yoke_store_open(yoke_session *session, const yoke_destination *destination);
// The file's name; it lives until `close`.
const char *yoke_store_path(const yoke_store *store);

// Commits all that was stored, and syncs it as a segment that is never written again. Earlier seals
// stay valid. After a restart from a seal, yoke_dataset_create continues the dataset at its path,
// and all else that is stored again replaces what was there.
yoke_status yoke_store_seal(yoke_session *session, yoke_seal *seal);

// Stores the first rank's text as the dataset /run/NAME. NAME may have groups: "inputs/job".
// `yoke report` shows those directly in /run that are one line long.
yoke_status yoke_store_note(yoke_session *session, const char *name, const char *text);
// The same with a row for each rank's own text: "placement/host".
yoke_status yoke_store_note_ranks(yoke_session *session, const char *name, const char *text);

// Local, so that it can follow a failure; does nothing where there is no store. Writes what is
// queued, closes the file and records how the run ended: `status`, with the session's message.
// Returns `status`, or else the first rank's failure to write, on which the ranks have yet to
// agree. YOKE_OK merges the segments into one file, after which no seal is valid; any other status,
// and a failure to merge, leaves them for a restart. YOKE_STOPPED is recorded as "stopped".
yoke_status yoke_store_close(yoke_session *session, yoke_status status);

#endif
