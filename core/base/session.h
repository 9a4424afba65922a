// What one process holds, and the part of a stage that all of the core may use.
#ifndef YOKE_BASE_SESSION_H
#define YOKE_BASE_SESSION_H

#include "base/arena.h"

#include <limits.h>

typedef struct yoke_backend yoke_backend;
typedef struct yoke_device yoke_device;
typedef struct yoke_timers yoke_timers;
typedef struct yoke_memory yoke_memory;
typedef struct yoke_jit yoke_jit;
typedef struct yoke_store yoke_store;

// The members are set in this order, and each part may use those above it.
typedef struct yoke_session {
  const yoke_services *services; // the first member of every handle is a copy of this
  yoke_error error;
  yoke_timers *timers;
  yoke_comm *world;
  const yoke_backend *backend;
  yoke_device *device;
  yoke_memory *memory;
  yoke_jit *jit;
  const char *const *stage_names; // ends with NULL; absent in the core's own tests
  char output[PATH_MAX]; // its name, foreseen until the store opens; empty if there is none
  yoke_store *store;     // NULL until all stages are created
} yoke_session;

struct yoke_stage {
  const yoke_services *services;
  yoke_session *session;
  const char *name;
  yoke_comm *comm;
  bool is_solo;               // see yoke_stage_open_solo
  int team_size;              // the user's choice, or 0
  yoke_arena arena;           // of yoke_stage_reserve
  yoke_formula *formulas;     // a list, kept by core/formula
  yoke_table *tables;         // a list, kept by core/table
  struct yoke_job_node *node; // the pipeline's business alone; NULL in the core's own tests
};

#endif
