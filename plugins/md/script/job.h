// What a stage was asked to do: all that stays the same from the rehearsal to the real run.
#ifndef MD_SCRIPT_JOB_H
#define MD_SCRIPT_JOB_H

#include "checkpoint/files.h"
#include "engine/engine.h"
#include "instances/published.h"
#include "script/source.h"

typedef enum md_echo { MD_ECHO_NONE, MD_ECHO_SCREEN, MD_ECHO_LOG, MD_ECHO_BOTH } md_echo;
extern const char *const md_echo_names[];

// An index variable from the command line or the job file.
typedef struct md_preset {
  const char *name;
  const yoke_value *list; // its values are `count` items of this, from `first` on
  int first, count;
} md_preset;

// The files and folders that a stage will make, as its rehearsal found. Later md stages are offered
// the list, so that they do not refuse to read what does not exist yet.
typedef struct md_promises {
  struct md_promise {
    char *path;
    void *contents; // see md_rehearsal_foresee
  } * items;
  int count;
  bool incomplete; // the rehearsal was in doubt
  const struct md_promises *earlier;
} md_promises;

void md_promises_free(md_promises *promises);

// Its texts belong to the stage's options.
typedef struct md_job {
  yoke_stage *stage;
  md_source source;
  const char *directory;
  const char *log, *screen; // file names or "none"; a NULL screen is stdout
  md_echo echo;
  md_preset *presets;
  int preset_count;
  int64_t trajectory_every;
  md_promises promises;
  md_published published;
  md_appended_files appended;
  bool ends_in_minimisation; // as far as the latest rehearsal or execution knows

  // NULL until the first rehearsal has found the units.
  const md_units *units;
  md_atoms *atoms;
  md_engine *engine;
  yoke_buffer *time;

  yoke_checkpoint *checkpoint; // to resume from, or NULL
  md_simulation *running;      // during md_job_execute
} md_job;

// Collective. Reads the stage's options and its script. Free the job in any case.
yoke_status md_job_read(md_job *job, yoke_stage *stage);
void md_job_free(md_job *job);

// Collective. Finds what is wrong with the script, its units and its promises. Under `yoke check`,
// a job that has its engine also compiles the kernels of every run.
yoke_status md_job_rehearse(md_job *job);
// Collective.
yoke_status md_job_execute(md_job *job);

// Whether a file's name or first bytes are those of a LAMMPS script.
bool md_job_claims(const char *path, const char *head);

#endif
