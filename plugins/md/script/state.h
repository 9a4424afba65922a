// The interpreter's state, for script/, styles/ and values/ alone.
#ifndef MD_SCRIPT_STATE_H
#define MD_SCRIPT_STATE_H

#include "checkpoint/checkpoint.h"
#include "instances/instances.h"
#include "minimise/minimise.h"
#include "restart/schedule.h"
#include "script/faults.h"
#include "script/flow.h"
#include "script/job.h"
#include "script/log.h"
#include "script/quantities.h"
#include "script/run.h"
#include "script/script.h"
#include "script/thermo.h"
#include "script/timer.h"
#include "script/variables.h"
#include "styles/pair.h"
#include "values/values.h"

typedef struct md_script {
  md_job *job;
  char directory[PATH_MAX]; // what `shell cd` changes
  md_logs logs;
  md_flow flow;
  md_variables variables;
  md_values values;
  md_timer timer;
  md_thermo thermo;
  md_run run;
  md_min_settings minimiser;
  md_pair_table pair;
  md_checkpoints checkpoints;
  md_restart_schedule restarts;
  char *restart_fixes; // the MD_FIX_LINES that read_restart found, or NULL
  struct md_store_path {
    char name[MD_STORE_PATH_BYTES];
    int uses;
  } * store_paths; // that instances have claimed; they outlast `clear`
  int store_path_count;
  char not_reproducible[2048]; // what has been named so

  // A rehearsal has no atoms, so it puts stand-ins in place of what depends on them. Once one has
  // shaped the state, a refusal may be the stand-in's fault, and only unknown names still count.
  bool used_stand_in; // by the command in hand
  bool in_doubt;
  bool box_has_moved; // a run has had a fix that changes it
  md_faults faults;
} md_script;

bool md_script_has_command(const char *name);
// Collective. Substitutes variables in one command and executes it.
yoke_status md_script_execute(md_simulation *simulation, const char *file, int line,
                              const char *text);
// Collective. The same for one whose variables have been substituted.
yoke_status md_script_perform(md_simulation *simulation, md_level level);

// Collective. Makes all that `clear` drops, with its defaults.
yoke_status md_simulation_begin(md_simulation *simulation);
// Frees it, also after a failure, and leaves it as `begin` expects it.
void md_simulation_end(md_simulation *simulation);

// Before a run: warns, once each, of what --reproducible does not cover.
void md_note_irreproducible(md_simulation *simulation, const md_words *words);

// LAMMPS' defaults.
void md_settings_reset(md_model *model);

// Each is in the file of its name.
yoke_status md_command_clear(md_simulation *simulation, md_words *words);
yoke_status md_command_info(md_simulation *simulation, md_words *words);
extern const md_command md_file_commands[], md_setting_commands[], md_tuning_commands[];

#endif
