// The store as its own files know it. Every rank has one; only the first has a file.
#ifndef YOKE_STORE_INTERNAL_STORE_H
#define YOKE_STORE_INTERNAL_STORE_H

#include "store/destination.h"
#include "store/writer.h"

struct yoke_dataset {
  const yoke_services *services;
  yoke_stage *stage;
  bool replicated;
  yoke_series series; // the writer's, but for its shape
  yoke_dataset *next;
};

struct yoke_store {
  yoke_output output;
  yoke_archive archive;
  yoke_writer *writer; // NULL on the other ranks
  yoke_dataset *datasets;
};

enum { YOKE_OBJECT_PATH_BYTES = 512 };

// The absolute name of `path` in the stage's group. Fails where the file is not open.
yoke_status yoke_store_locate(yoke_stage *stage, const char *path,
                              char located[YOKE_OBJECT_PATH_BYTES]);
// Does nothing on the other ranks.
void yoke_store_submit(yoke_session *session, const yoke_task *task);

#endif
