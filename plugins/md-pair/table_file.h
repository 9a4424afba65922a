// One section of a file for pair_style table.
#ifndef MD_PAIR_TABLE_FILE_H
#define MD_PAIR_TABLE_FILE_H

#include "spline.h"

#include <yoke/md_style.h>

typedef struct table_section {
  const char *keyword;
  spline energy, force; // of the distance
  double first, last;   // distances
  bool even_in_r2;
  bool has_force_slopes;
  double force_slopes[2]; // at both ends
} table_section;

// Collective. Fills in a section that has only its keyword. Free its splines in any case.
yoke_status table_section_read(md_instance *self, const md_words *command, const char *path,
                               table_section *section);

#endif
