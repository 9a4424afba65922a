// What the files of this folder share.
#ifndef MD_INSTANCES_STATE_H
#define MD_INSTANCES_STATE_H

#include "instances/instances.h"

// What md keeps about an instance.
typedef struct md_record {
  md_instance instance; // first, so that services find the record
  md_simulation *simulation;
  struct md_record *older;  // all that exist form a list
  const md_instance *owner; // of a compute that another instance defined
  char *id, *group_name, *file, *label;
  md_words origin;

  // Made through services.
  yoke_buffer **buffers;
  int buffer_count;
  md_total *totals;
  uint32_t other_groups; // that it has taken, and so must not be deleted
  FILE *output;
  char *output_path;

  int64_t prepared_after; // commands
  unsigned busy;          // a bit for each kind of result that is being worked out
  int64_t scalar_epoch, table_epoch, per_atom_epoch;
  double scalar;
  const double *table;
  yoke_buffer *per_atom;
} md_record;

static inline md_record *md_record_of(md_instance *instance) { return (md_record *)instance; }

typedef struct md_roster {
  md_instance **items;
  int count;
} md_roster;

// The styles of one kind, as md_words_entry reads them.
typedef struct md_catalogue_entry {
  const char *name;
  md_style style;
} md_catalogue_entry;

typedef struct md_kspace {
  md_instance *solver;
  md_kspace_form form;
  bool is_current;   // no command of its own has come since the latest run
  int64_t totals_at; // the engine's evaluation
  double totals[MD_POTENTIAL_COLUMNS];
} md_kspace;

typedef struct md_instances {
  md_catalogue_entry *catalogue[MD_KINDS_END];
  md_record *newest;
  md_roster fixes, computes;
  md_kspace kspace;

  int64_t commands, epoch; // both count from 1
  int64_t attended_after;  // commands
  md_state state;
  bool has_forces, starting, finishing_step;

  // Of the engine's evaluation with this number.
  int64_t totals_at, shares_at;
  int shared_sources;
  double pair_totals[MD_POTENTIAL_COLUMNS];
  yoke_buffer *shares;
} md_instances;

extern const md_services md_service_table;

// catalogue.c
yoke_status md_catalogue_collect(md_simulation *simulation);
void md_catalogue_free(md_instances *instances);

// roster.c
md_roster *md_roster_of(const md_simulation *simulation, md_kind kind);
// Takes the words that follow `fix` or `compute`.
yoke_status md_roster_define(md_simulation *simulation, md_kind kind, md_words *words,
                             const md_instance *owner);
// Destroys an instance of a roster.
void md_roster_remove(md_instance *instance);
// Destroys the computes that `owner` defined.
void md_roster_remove_owned(const md_instance *owner);
const char *md_kind_name(md_kind kind);

// device.c
// Collective. Makes sure that the engine knows the model as it is now.
yoke_status md_attend(md_instance *self);

#endif
