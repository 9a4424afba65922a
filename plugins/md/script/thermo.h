// The thermo table: thermo.c has its commands, thermo_rows.c prints it, thermo_store.c stores it.
#ifndef MD_SCRIPT_THERMO_H
#define MD_SCRIPT_THERMO_H

#include "output/number_format.h"
#include "script/quantities.h"
#include "values/reference.h"

enum { MD_NAME_BYTES = 128 };

typedef struct md_column {
  char keyword[MD_NAME_BYTES];
  char label[MD_NAME_BYTES];   // the user's, or empty
  const md_quantity *quantity; // NULL for a reference
  md_reference reference;
  md_value_facts facts; // of the reference, as of the latest run
  md_number_format own_format, line_format;
  double value;          // in the row in hand
  yoke_dataset *dataset; // NULL where another holds these values
} md_column;

typedef enum md_thermo_layout { MD_LAYOUT_ONE, MD_LAYOUT_MULTI, MD_LAYOUT_YAML } md_thermo_layout;

// What thermo_style sets, and thermo_modify changes until the next thermo_style.
typedef struct md_table {
  md_column *columns;
  int count;
  md_thermo_layout layout;
  md_number_format integer_format, real_format;
  bool may_add_volume; // the fixed styles show it if the box changes
  bool modified, norm_given, norm;
  enum { MD_LOST_ERROR, MD_LOST_WARN, MD_LOST_IGNORE } lost, lost_bond;
  // The IDs of the computes behind the keywords; if empty, thermo_temp and thermo_press.
  char temperature[MD_NAME_BYTES], pressure[MD_NAME_BYTES];

  // Of the table's group in the output file, once it has one.
  yoke_dataset *steps, *runs;
  int stored_count; // of the columns that it had then
  bool stored_per_atom;
} md_table;

typedef struct md_thermo {
  md_table table;
  int64_t every;
  char every_variable[MD_NAME_BYTES]; // if not empty, it gives the next step instead
  int64_t next_step;
  int groups;
  double committed_at;
} md_thermo;

extern const md_command md_thermo_commands[];

yoke_status md_thermo_create(md_simulation *simulation);
// Settles the columns for a run.
yoke_status md_thermo_prepare(md_simulation *simulation, const md_words *words);
// Collective. What runs have done to the table; the commands are executed again.
yoke_status md_thermo_keep(md_simulation *simulation, yoke_checkpoint *checkpoint);
void md_thermo_free(md_thermo *thermo);
bool md_thermo_is_per_atom(const md_simulation *simulation);

static inline bool md_column_is_integer(const md_column *column) {
  return column->quantity && column->quantity->dimension == MD_COUNT;
}

void md_thermo_print_header(md_simulation *simulation);
// Collective. Evaluates, prints and stores the row of the step in hand, and finds `next_step`.
yoke_status md_thermo_write_row(md_simulation *simulation, const md_words *words);
void md_thermo_print_footer(md_simulation *simulation);

// Collective. Appends the columns' values to the output file.
yoke_status md_thermo_store_row(md_simulation *simulation);
// Collective. Makes the datasets of the latest group, or finds them again after a restart.
yoke_status md_thermo_open_group(md_simulation *simulation);

#endif
