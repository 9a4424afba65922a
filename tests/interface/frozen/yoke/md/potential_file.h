// Reads potential files as people have them: gzipped or not, with CRLF, comments, Fortran's D
// exponents and values wrapped over lines. All functions here are collective.
#ifndef YOKE_MD_POTENTIAL_FILE_H
#define YOKE_MD_POTENTIAL_FILE_H

#include <yoke/md/style.h>

// No file needs more numbers in one array, so a count above this is a mistake.
enum { MD_MAX_FILE_VALUES = 1 << 24 };

// It is md's own, and may grow at its end.
typedef struct md_potential_file {
  const struct md_services *services;
  // What the latest call read. md_refuse(&file->words, ...) names the file and that line.
  md_words words;
  // Multiply energies by this. It is 1 unless the first line has `UNITS: metal` and the script has
  // real units, or the reverse. Any other mismatch is refused.
  double energy_factor;
} md_potential_file;

typedef yoke_status md_file_reader(md_potential_file *file, void *context);

// Opens the file that `command` names, calls `read` and closes it. A name that is not found where
// the script runs is looked for in the folders of LAMMPS_POTENTIALS.
MD_API yoke_status md_read_potential_file(md_instance *self, const md_words *command,
                                          const char *name, md_file_reader *read, void *context);

// Passes over lines whatever they hold, as at the head of an EAM file.
MD_API yoke_status md_file_skip_lines(md_potential_file *file, int count);
// Fills `words` with the next line that has any outside comments, and with as many further lines as
// it takes to have `least`. At the end of the file it leaves no words if `what` is NULL, and else
// refuses: "the file ends before WHAT". It always refuses an end that leaves too few.
MD_API yoke_status md_file_next_words(md_potential_file *file, const char *what, int least);
// Reads finite numbers from the following lines, and drops the rest of the last, as LAMMPS does.
MD_API yoke_status md_file_next_reals(md_potential_file *file, const char *what, int64_t count,
                                      double *values);

#endif
