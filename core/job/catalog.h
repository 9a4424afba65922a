// The plugin files on the search path. None is loaded before it is asked for.
#ifndef YOKE_JOB_CATALOG_H
#define YOKE_JOB_CATALOG_H

#include "job/loader.h"

typedef struct yoke_catalog_entry {
  const char *name, *path; // NAME.so
  const yoke_library *library;
  struct yoke_catalog_entry *next;
} yoke_catalog_entry;

// Starts as {.arena = arena}.
typedef struct yoke_catalog {
  yoke_arena *arena;
  yoke_catalog_entry *first;
  const char *search_path; // the folders so far, for messages
  const char *unreadable;  // the first of them that could not be listed, or NULL
  const char *passed_over; // see yoke_stage_passed_over
} yoke_catalog;

// Adds folders, separated by colons. Of files with the same name, the first found hides the rest.
yoke_status yoke_catalog_add(yoke_catalog *catalog, const char *folders);

yoke_status yoke_catalog_load(yoke_catalog *catalog, yoke_catalog_entry *entry);

// `use` is a name, or else a path, which if relative gets `folder` ("" or "a/b/") put before it.
yoke_status yoke_catalog_find(yoke_catalog *catalog, const char *use, const char *folder,
                              const yoke_library **library);

// The first plugin that claims the input. Files that do not load are passed over.
yoke_status yoke_catalog_find_claimant(yoke_catalog *catalog, const char *path, const char *head,
                                       const yoke_library **library);

#endif
