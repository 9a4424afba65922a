// bond_style, angle_style, dihedral_style and improper_style, their coefficients and their forces.
// `kind` is an md_term_kind, and types count from 1.
#ifndef MD_BONDED_BONDED_H
#define MD_BONDED_BONDED_H

#include "script/command.h"

#include <stdio.h>

typedef struct md_bonded md_bonded;

extern const md_command md_bonded_commands[];

// Sets simulation->bonded. `destroy` does nothing where that is NULL.
yoke_status md_bonded_create(md_simulation *simulation);
void md_bonded_destroy(md_simulation *simulation);

// The sections "Bond Coeffs" to "Improper Coeffs" of data files.
// NULL while the kind has no style.
const char *md_bonded_style_name(const md_simulation *simulation, int kind);
// Applies one line, given without its comment. The text is cut up in place.
yoke_status md_bonded_read_line(md_simulation *simulation, int kind, const char *file, int line,
                                char *text);
// Whether there is a section to write: a style that is no hybrid, with all its coefficients.
bool md_bonded_fits_data_files(const md_simulation *simulation, int kind);
// With the type, and without a newline.
enum { MD_BONDED_LINE_BYTES = 512 };
void md_bonded_write_line(const md_simulation *simulation, int kind, int type,
                          char text[MD_BONDED_LINE_BYTES]);
// For restart files: the commands that restore all four styles, once the types exist.
void md_bonded_write_commands(const md_simulation *simulation, FILE *stream);

// All that follow are collective.

// Before a run, and after md_pair_prepare.
yoke_status md_bonded_prepare(md_simulation *simulation, const md_words *words);
// Adds to the stored forces.
yoke_status md_bonded_add_forces(md_simulation *simulation, bool rebuilt);
// Reports the terms that their style has found strained.
yoke_status md_bonded_heed(md_simulation *simulation);
// These add what `sources`, a set of MD_FROM_*, had at the latest forces.
yoke_status md_bonded_add_totals(md_simulation *simulation, int sources,
                                 double totals[MD_POTENTIAL_COLUMNS]);
yoke_status md_bonded_add_shares(md_simulation *simulation, const md_words *asker, int sources,
                                 yoke_buffer *shares);
// The part of the energy of MD_FROM_PAIRS that is between the charges at the ends of dihedrals.
yoke_status md_bonded_coulomb_energy(md_simulation *simulation, double *energy);
// After md_bonded_add_totals: saves them, or puts those of the checkpoint in their place.
yoke_status md_bonded_keep_totals(md_simulation *simulation, yoke_checkpoint *checkpoint);

#endif
