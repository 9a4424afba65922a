// The state that a script's commands build up. Every rank runs every command.
#ifndef MD_SIMULATION_H
#define MD_SIMULATION_H

#include "engine/engine.h"

typedef struct md_simulation {
  yoke_stage *stage;
  yoke_comm *comm;
  md_model model;

  // A script is rehearsed before it runs, so that what is wrong with it shows before the first
  // step. A rehearsal has no atoms, takes no steps, prints nothing and writes no file.
  bool rehearsal;
  bool resuming;     // from a checkpoint, until its run goes on; nothing is written meanwhile
  md_atoms *atoms;   // NULL in a rehearsal
  md_engine *engine; // NULL in a rehearsal

  // Each belongs to the folder of its name, and is opaque to the others.
  struct md_bonded *bonded;
  struct md_instances *instances;
  struct md_script *script;
  struct md_system *system;
  struct md_output *output;
} md_simulation;

#endif
