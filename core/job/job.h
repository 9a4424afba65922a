// A job: a tree of stages with their plugins and checked options. Describing one needs no device
// and no other rank.
#ifndef YOKE_JOB_JOB_H
#define YOKE_JOB_JOB_H

#include "base/session.h"
#include "job/catalog.h"
#include "job/progress.h"
#include "job/schema.h"

enum { YOKE_MAX_STAGES = 256 };

typedef struct yoke_job yoke_job;

// Another stage has found one of a stage's buffers.
typedef struct yoke_stage_link {
  const char *buffer, *reader;
  int last_reader; // its index; one link stands for all readers that are no descendants
  yoke_reading when;
  int64_t every;    // of the writer's child that is the reader or stands above it; otherwise 0
  bool is_restored; // the buffer has come from a checkpoint
  struct yoke_stage_link *earlier;
} yoke_stage_link;

typedef struct yoke_job_node {
  yoke_stage stage; // the handle that the plugin gets
  yoke_job *job;
  struct yoke_job_node *parent;
  int index, end; // its descendants are the job's nodes after `index` and before `end`
  const char *origin;
  const yoke_library *library;
  yoke_setting *settings; // the plugin's options, then those that every stage has
  int setting_count;
  char undeclared_option[YOKE_NAME_LIMIT + 1]; // the latest that the plugin has asked for in vain

  void *state;
  struct yoke_stage_offer *offers;
  yoke_stage_link *readers;
  int64_t every, step;
  bool has_run, heeds_reproducible;
  bool is_enlisted; // see yoke_checkpoint_enlist
  bool is_skipped;  // it had finished before the checkpoint that the job continues from
} yoke_job_node;

// Starts as {.catalog = catalog}, and lives in the catalog's arena.
struct yoke_job {
  yoke_catalog *catalog;
  yoke_job_node *nodes[YOKE_MAX_STAGES]; // in the order of the file: parents first
  int count;
  const char *stage_names[YOKE_MAX_STAGES + 1]; // for the session
  const char *folder;                           // of the job file, "" or "a/b/"; NULL without one
  yoke_precision precision;
  bool only_checks, reproducible;
  yoke_progress progress;
  struct yoke_keeper *keeper; // of its checkpoints
  bool has_stopped;           // at a checkpoint
};

// A job is described by one of the first two, then any number of `set`, and then `complete`.
yoke_status yoke_job_read(yoke_job *job, const char *path, const char *text, size_t size);
// One stage, of the plugin that claims the input. It gets `words` as its arguments.
yoke_status yoke_job_claim(yoke_job *job, const char *path, const char *head,
                           const char *const *words, int word_count);
// Further inputs for that one stage.
yoke_status yoke_job_add_inputs(yoke_job *job, const char *const *paths, int count);
// "KEY=VALUE" or "STAGE.KEY=VALUE".
yoke_status yoke_job_set(yoke_job *job, const char *assignment);
yoke_status yoke_job_complete(yoke_job *job);

// The rest is for core/job's own files, and for looking at a job.

// Adds a stage after all others. `name` may be NULL for the plugin's.
yoke_status yoke_job_add(yoke_job *job, yoke_job_node *parent, const yoke_library *library,
                         const char *name, const char *origin, yoke_job_node **added);
// Gives an option its value. `origin` is where the key was written.
yoke_status yoke_node_assign(yoke_job_node *node, const char *key, const char *origin,
                             const yoke_value *value, const char *folder);

// NULL where there is none. `length` is that of the name, which need not end there.
yoke_job_node *yoke_job_find(const yoke_job *job, const char *name, size_t length);
yoke_setting *yoke_node_setting(const yoke_job_node *node, const char *key);

// The first child, or for NULL the first stage of the job's list; then the next of the same parent.
yoke_job_node *yoke_job_first(const yoke_job *job, const yoke_job_node *parent);
yoke_job_node *yoke_node_next(const yoke_job_node *node);

#endif
