// The files that a script writes bit by bit. A checkpoint has them on disk and keeps their lengths,
// and a restart cuts them back. Those that return a status are collective, but for `note`.
#ifndef MD_CHECKPOINT_FILES_H
#define MD_CHECKPOINT_FILES_H

#include "script/index.h"
#include "simulation.h"

#include <stdio.h>

// Where a file ended at a checkpoint.
typedef struct md_file_end {
  int64_t length;
  uint32_t digest; // of its last bytes
} md_file_end;

// The files that a job appends to, or that its rehearsal expects it to. They may be closed at a
// checkpoint and grow after it. Zero at first.
typedef struct md_appended_files {
  struct md_appended_file {
    char *path;
    md_file_end end;
  } * items;
  int count;
  md_index index;
} md_appended_files;

yoke_status md_appended_files_note(md_simulation *simulation, const char *path);
yoke_status md_appended_files_keep(md_simulation *simulation, yoke_checkpoint *checkpoint);
void md_appended_files_free(md_appended_files *files);

// For a file that has been flushed.
yoke_status md_keep_file(md_simulation *simulation, yoke_checkpoint *checkpoint, const char *name,
                         const char *path);
// For a stream of the first rank, or NULL. Restoring opens it, in place if it is not NULL.
yoke_status md_keep_stream(md_simulation *simulation, yoke_checkpoint *checkpoint, const char *name,
                           const char *path, FILE **stream);

#endif
