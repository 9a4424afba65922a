// A checkpoint's file while it is written or read, and the handles on its groups.
#ifndef YOKE_CHECKPOINT_ENTRIES_H
#define YOKE_CHECKPOINT_ENTRIES_H

#include "base/arena.h"
#include "store/export.h"
#include "store/import.h"

typedef struct yoke_checkpoint_file {
  yoke_session *session;
  const char *path;
  yoke_export *writer; // at most one of these two
  yoke_import *reader;
  int32_t ranks;    // that wrote it
  yoke_arena arena; // of the handles
} yoke_checkpoint_file;

struct yoke_checkpoint {
  const yoke_services *services;
  yoke_checkpoint_file *file;
  const char *prefix; // empty, or ending with a slash
};

static inline yoke_checkpoint yoke_checkpoint_root(yoke_checkpoint_file *file) {
  return (yoke_checkpoint){file->session->services, file, ""};
}

#endif
