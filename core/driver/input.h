// The beginning of an input file: all of a job file, and enough of any other to tell its kind.
#ifndef YOKE_DRIVER_INPUT_H
#define YOKE_DRIVER_INPUT_H

#include "base/arena.h"

typedef struct yoke_input {
  char *text;  // with a NUL added
  size_t size; // beyond YOKE_DOCUMENT_BYTES, the file goes on
} yoke_input;

yoke_status yoke_input_read(yoke_input *input, yoke_arena *arena, const char *path);
// Collective. The first rank reads the file for all.
yoke_status yoke_input_share(yoke_input *input, yoke_arena *arena, yoke_comm *comm,
                             const char *path);

// Whether `text` is the whole file as one C string.
bool yoke_input_is_whole_text(const yoke_input *input);
bool yoke_is_job_file(const char *path);

#endif
