// A data file while read_data reads it. Every rank sees every line, so all calls are collective.
#ifndef MD_SYSTEM_DATA_FILE_H
#define MD_SYSTEM_DATA_FILE_H

#include "molecules/pile.h"
#include "script/lines.h"
#include "system/population.h"

enum { MD_DATA_MAX_WORDS = 16 };

// The atoms that this rank keeps, and a hash table that finds them by id.
typedef struct md_arrivals {
  md_atom *atoms;
  int64_t count, capacity;
  struct md_id_slot *slots;
  int64_t slots_used;
  int slot_bits;
} md_arrivals;

typedef struct md_data_terms {
  int64_t count, types; // from the header
  int64_t type_offset;
  md_pile waiting; // for the atoms to arrive
} md_data_terms;

typedef struct md_data_file {
  md_simulation *simulation;
  char *command; // that reads it
  md_lines lines;

  // The line in hand. Blank lines and comments are passed over.
  char *text;          // NULL at the end of the file
  const char *comment; // what follows '#', or ""
  const char *section; // names the part of the file in messages
  md_words words;      // with the file's name and line; holds the words after md_data_split
  char *split[MD_DATA_MAX_WORDS + 1];

  // From the keywords of read_data.
  bool adds, skips_coefficients;
  int64_t id_offset, molecule_offset, type_offset, extra_types, extra_term_types[MD_TERM_KINDS];
  double shift[3];
  uint32_t groups;

  // From the header.
  int64_t atom_count, types;
  md_box box;

  md_arrivals arrivals;
  md_data_terms terms[MD_TERM_KINDS];
} md_data_file;

// Close file->lines in any case.
yoke_status md_data_open(md_data_file *file, const md_words *words, const char *path);
yoke_status md_data_next(md_data_file *file);
// Moves to entry `index` of a section that must have `count`.
yoke_status md_data_next_entry(md_data_file *file, int64_t index, int64_t count);
// Cuts the line into file->words, and returns how many it has.
int md_data_split(md_data_file *file);
// Whether the line starts with a number, as all do but the names of sections.
bool md_data_is_entry(const md_data_file *file);
// Leaves single spaces between the words of a text, and none around them.
void md_data_tidy(char *text);
// Takes the line in hand as one of `names`, and notes it in `seen`.
yoke_status md_data_take_section(md_data_file *file, const char *const *names, bool seen[],
                                 int *section);

// Reads from the start of the file up to the name of its first section.
yoke_status md_data_read_header(md_data_file *file);

yoke_status md_data_read_atoms(md_data_file *file);
yoke_status md_data_read_velocities(md_data_file *file);
yoke_status md_data_read_terms(md_data_file *file, int kind);
// Splits the line in hand, "NUMBER TYPE ID...", into the type and the ids.
yoke_status md_data_take_term(md_data_file *file, int kind, int64_t types, int64_t last_id,
                              int64_t *term);

// Local. Whether this is the id's home rank, and there whether such an atom has been seen.
bool md_data_is_own(const md_data_file *file, int64_t id);
bool md_data_has_atom(const md_data_file *file, int64_t id);

// The first line with an id that only this rank can see to be wrong.
typedef struct md_wrong_id {
  int64_t line, id; // INT64_MAX while there is no such line
} md_wrong_id;

void md_data_note_wrong_id(const md_data_file *file, int64_t id, md_wrong_id *wrong);
// Refuses the earliest of all ranks'.
yoke_status md_data_agree_on_ids(md_data_file *file, md_wrong_id own, const char *problem);

#endif
