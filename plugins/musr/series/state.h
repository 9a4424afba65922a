// A series' state, and the parts that work on it.
#ifndef MUSR_SERIES_STATE_H
#define MUSR_SERIES_STATE_H

#include "fitting/job.h"
#include "series/series.h"

enum { MUSR_MAX_MEMBERS = 10000 };

typedef struct musr_member {
  const char *path;
  int run;         // or MUSR_OWN_RUN
  char *label;     // for messages and the table
  uint32_t digest; // of the file's text; 0 for a template, or if it cannot be read
} musr_member;

// The table's columns. A value and an error for each parameter follow.
enum {
  MUSR_COLUMN_RUN,
  MUSR_COLUMN_TEMPERATURE,
  MUSR_COLUMN_FIELD,
  MUSR_COLUMN_ENERGY,
  MUSR_COLUMN_MINIMUM,
  MUSR_COLUMN_NDF,
  MUSR_FIXED_COLUMNS
};

struct musr_series {
  yoke_stage *stage;
  int member_count, name_count, column_count;
  musr_member members[MUSR_MAX_MEMBERS];
  char *names[MUSR_MAX_PARAMETERS]; // of the parameters of all members
  yoke_buffer **columns;
  int32_t done; // members, on all ranks together

  // Zero for the members that other ranks fit, until the ranks add them up.
  double *rows;
  int32_t went_well[MUSR_MAX_MEMBERS];
  int32_t quirks_met[MUSR_QUIRK_COUNT];
};

// members.c
yoke_status musr_list_members(musr_series *series);
// `name_count` where there is none.
int musr_name_index(const musr_series *series, const char *name);

// table.c
yoke_status musr_create_table(musr_series *series);
double *musr_table_row(const musr_series *series, int member);
void musr_fill_row(musr_series *series, int member, const musr_job *job);
// Collective. Adds up the ranks' rows, and prints, publishes and stores the good ones.
yoke_status musr_report_table(musr_series *series);

#endif
