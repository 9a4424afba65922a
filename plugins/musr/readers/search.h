// Where musrfit looks for the file of a RUN line.
#ifndef MUSR_READERS_SEARCH_H
#define MUSR_READERS_SEARCH_H

#include "readers/formats.h"

#include <limits.h>
#include <sys/stat.h>

typedef struct musr_location {
  char path[PATH_MAX];
  struct stat file;
} musr_location;

// Fails with the places that it tried.
yoke_status musr_search(yoke_stage *stage, const musr_source *source, const musr_format *format,
                        musr_location *found);

#endif
