// Loads one plugin file, and trusts nothing in it before its version and sizes are checked.
#ifndef YOKE_JOB_LOADER_H
#define YOKE_JOB_LOADER_H

#include "base/arena.h"

typedef struct yoke_library {
  const char *path;
  uint64_t digest; // of the file's bytes
  // In this release's layout, whichever the plugin was built with. Its arrays are never NULL.
  yoke_plugin plugin;
} yoke_library;

// A plugin that loads stays for the life of the process: threads that it started may outlive it.
yoke_status yoke_library_load(yoke_arena *arena, const char *path, const yoke_library **library);

// Whether the text can name a plugin or a stage, and with that a buffer prefix and an HDF5 group.
enum { YOKE_NAME_LIMIT = 48 };
bool yoke_is_name(const char *text);

bool yoke_ports_include(const yoke_port *ports, const char *name);

#endif
