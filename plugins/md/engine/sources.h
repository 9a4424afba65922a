// The files of a program, gathered from md and from styles.
#ifndef MD_ENGINE_SOURCES_H
#define MD_ENGINE_SOURCES_H

#include <yoke/yoke.h>

#include <stdio.h>

// Starts as zeros. Clear it also after a failure.
typedef struct md_sources {
  yoke_source *files; // end with a NULL name
  size_t count;
  char *written;
} md_sources;

// `files` may be NULL. They replace those of the same name, and are not copied.
yoke_status md_sources_add(yoke_stage *stage, md_sources *sources, const yoke_source *files);

// Adds what `write` prints as the file `name`. A list has at most one such file.
typedef void md_source_writer(FILE *file, const void *context);
yoke_status md_sources_write(yoke_stage *stage, md_sources *sources, const char *name,
                             md_source_writer *write, const void *context);

void md_sources_clear(md_sources *sources);

#endif
