// What the interpreter does for commands in other folders.
#ifndef MD_SCRIPT_SCRIPT_H
#define MD_SCRIPT_SCRIPT_H

#include "script/command.h"
#include "script/lines.h"

#include <limits.h>
#include <stdio.h>

// Prints to the screen and the log file, from rank 0 and not in a rehearsal. Adds no newline.
YOKE_PRINTF(2, 3) void md_log(md_simulation *simulation, const char *format, ...);
// The same for a line "WARNING: ...", which goes to stderr and the log file. Adds the newline.
YOKE_PRINTF(2, 3) void md_warn(md_simulation *simulation, const char *format, ...);

// Collective. The number that the variable `name` (without "v_") has now. What a rehearsal cannot
// know comes back as a stand-in, and the interpreter then overlooks refusals that may stem from it.
yoke_status md_variable_value(md_simulation *simulation, const md_words *words, const char *name,
                              double *value);

// Where a file that the script names lies: `shell cd` never moves the process itself.
yoke_status md_script_path(const md_simulation *simulation, const md_words *words, const char *name,
                           char path[PATH_MAX]);
// Collective. The same for a file to write. It refuses one that cannot be written, so that no run
// is spent on results with nowhere to go, and a rehearsal notes that the file is to come.
yoke_status md_script_output_path(md_simulation *simulation, const md_words *words,
                                  const char *name, char path[PATH_MAX]);
// Collective. Only the refusals, for a path that is resolved.
yoke_status md_script_check_output(const md_simulation *simulation, const md_words *words,
                                   const char *path);

// Collective. As md_script_output_path, where a * in the name stands for the step.
yoke_status md_script_numbered_path(md_simulation *simulation, const md_words *words,
                                    const char *name, char path[PATH_MAX]);

// In a rehearsal, straight after either: what the file is going to hold, in a block that is freed
// with the job. `foreseen` gives that of the latest file to match `path`, or NULL.
void md_rehearsal_foresee(md_simulation *simulation, void *contents);
const void *md_rehearsal_foreseen(const md_simulation *simulation, const char *path);

// Collective. True in a rehearsal if the job has yet to write `path`. The command that wanted to
// read it then returns YOKE_OK at once, and the rest of the script has only its names checked.
bool md_rehearsal_awaits(md_simulation *simulation, const char *path);

// False in a rehearsal once atoms, a fix or a file still to come may have shaped the box.
bool md_box_is_known(const md_simulation *simulation);

// The "Pair Coeffs" and "PairIJ Coeffs" sections of data files; `ij` picks the second.
// NULL while there is no pair style.
const char *md_pair_style_name(const md_simulation *simulation);
// Whether the style has such sections to write.
bool md_pair_fits_data_files(const md_simulation *simulation);
// Applies one line, given without its comment. The text is cut up in place.
yoke_status md_pair_read_line(md_simulation *simulation, const char *file, int line, char *text,
                              bool ij);
// Before writing: mixes what is to be mixed, and refuses if coefficients are missing.
yoke_status md_pair_settle(md_simulation *simulation, const md_words *words);
// The line for types i and j (from 1; equal unless `ij`), with its types and without a newline.
enum { MD_PAIR_LINE_BYTES = 512 };
void md_pair_write_line(const md_simulation *simulation, int i, int j, bool ij,
                        char text[MD_PAIR_LINE_BYTES]);
// For restart files: the commands that restore the pair style, as far as no file is needed.
void md_pair_write_commands(const md_simulation *simulation, FILE *stream);

#endif
