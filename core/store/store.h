// The store as its own files know it. Every rank has one; only the first has a file.
#ifndef YOKE_STORE_INTERNAL_STORE_H
#define YOKE_STORE_INTERNAL_STORE_H

#include "store/writer.h"

enum { YOKE_OBJECT_PATH_BYTES = 512 };

// In an exported file: below this, the rows that each rank gave to the dataset of the same path.
#define YOKE_PARTS_GROUP "/.parts"

struct yoke_dataset {
  const yoke_services *services;
  yoke_stage *stage;
  bool replicated;
  yoke_series_shape shape;
  char path[YOKE_OBJECT_PATH_BYTES];
  yoke_series *series; // the writer's
  yoke_dataset *next;
};

struct yoke_store {
  yoke_results results; // on the other ranks, only the output's path
  yoke_writer *writer;  // NULL on the other ranks
  yoke_dataset *datasets;
  bool compresses;
  yoke_writing writing;
  int64_t collective_bytes; // the least that an append must have to be collective
};

// All calls to HDF5 outside the writer lie between these two, since not every build of it is
// thread-safe. Its failures go to `archive`, which may be NULL. There need be no store.
void yoke_store_enter(yoke_session *session, yoke_archive *archive);
void yoke_store_leave(yoke_session *session);
// The same for work on the results, once the writer has done all that is queued.
void yoke_store_take_over(yoke_session *session);

// The absolute name of `path` in the stage's group. Fails where the file is not open.
yoke_status yoke_store_locate(yoke_stage *stage, const char *path,
                              char located[YOKE_OBJECT_PATH_BYTES]);
// Does nothing on the other ranks.
void yoke_store_submit(yoke_session *session, const yoke_task *task);

#endif
