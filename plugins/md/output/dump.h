// One dump: what the script has said about it, and its file.
#ifndef MD_OUTPUT_DUMP_H
#define MD_OUTPUT_DUMP_H

#include "output/column.h"
#include "output/text_file.h"

#include <limits.h>

enum { MD_MAX_COLUMNS = 128, MD_MAX_THRESHOLDS = 16, MD_NAME_BYTES = 64, MD_ELEMENT_BYTES = 32 };

// Bits, so that a keyword can list the styles that it applies to.
typedef enum md_dump_style {
  MD_DUMP_ATOM = 1,
  MD_DUMP_CUSTOM = 2,
  MD_DUMP_XYZ = 4,
  MD_DUMP_DCD = 8
} md_dump_style;

typedef struct md_field {
  md_dump_column column;
  char heading[MD_NAME_BYTES]; // empty: the column's name
  md_number_format chosen;     // by `format N`
  md_number_format format;     // in use
} md_field;

typedef enum md_comparison {
  MD_LESS,
  MD_AT_MOST,
  MD_GREATER,
  MD_AT_LEAST,
  MD_EQUAL,
  MD_UNEQUAL,
  MD_EXCLUSIVE_OR
} md_comparison;

typedef struct md_threshold {
  md_dump_column column;
  md_comparison comparison;
  double value;
} md_threshold;

typedef struct md_dump {
  char id[MD_NAME_BYTES];
  md_dump_style style;
  struct md_dump *next;

  // When.
  int64_t every, delay;
  char every_variable[MD_NAME_BYTES]; // if not empty, it gives `next_step` in place of `every`
  int64_t next_step, last_step;       // the last is -1 before the first frame
  bool first;
  char skip_variable[MD_NAME_BYTES]; // if not empty, a frame is left out where it is not 0

  // Which atoms, and in what order.
  uint32_t group;
  char region[MD_NAME_BYTES];
  md_threshold thresholds[MD_MAX_THRESHOLDS];
  int threshold_count;
  int extra_count; // of references among the fields and thresholds
  int sort_field;  // from 1, negative for a falling order; 0 sorts by id

  // What a frame looks like.
  md_field fields[MD_MAX_COLUMNS];
  int field_count;
  char line_format[1024];
  md_number_format kind_formats[MD_REAL + 1];
  char elements[MD_MAX_TYPES][MD_ELEMENT_BYTES];
  bool scaled, unwrapped, with_images, wrapped, with_header, with_time, with_units;

  // Where.
  char path[PATH_MAX];
  const char *star; // in `path`, where each frame has its own file
  int pad;
  bool append, flush, has_frames;
  md_text_file *file;
  int64_t frames, atoms; // in a DCD file, which has the same atoms throughout
} md_dump;

// Takes "GROUP STYLE [N] FILE ATTRIBUTES...", up to a word "modify" if the dump is not `periodic`.
yoke_status md_dump_parse(md_dump *dump, md_simulation *simulation, md_words *words, bool periodic);
// Takes dump_modify's keywords.
yoke_status md_dump_modify(md_dump *dump, md_simulation *simulation, md_words *words);
// Copies the next word, and refuses one that is too long.
yoke_status md_dump_take_name(md_words *words, const char *what, char *name, size_t size);

// Settles the fields of the styles `atom` and `dcd`, which `scale`, `image` and `unwrap` change.
void md_dump_choose_fields(md_dump *dump);
// Settles every field's format.
yoke_status md_dump_choose_formats(md_dump *dump, const md_words *words);

// The rest is collective. `prepare` comes before frames, and opens the file if there is one for
// all.
yoke_status md_dump_prepare(md_dump *dump, md_simulation *simulation, const md_words *words);
yoke_status md_dump_write_frame(md_dump *dump, md_simulation *simulation, const md_words *words,
                                double time);
yoke_status md_dump_close(md_dump *dump);
yoke_status md_dump_keep(md_dump *dump, md_simulation *simulation, yoke_checkpoint *checkpoint);
yoke_status md_dcd_write_frame(md_dump *dump, md_simulation *simulation, const md_words *words,
                               const md_snapshot *snapshot);

#endif
