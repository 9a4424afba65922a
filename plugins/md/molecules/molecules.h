// Atom styles, and the commands and settings that belong to charges and molecules.
#ifndef MD_MOLECULES_MOLECULES_H
#define MD_MOLECULES_MOLECULES_H

#include "script/command.h"

extern const md_command md_molecule_commands[];

// False if there is no atom style of that name.
bool md_topology_set_style(md_topology *topology, const char *name);
// Takes the name of an atom style, and gives the atoms its arrays.
yoke_status md_take_atom_style(md_simulation *simulation, md_words *words);

// Each refuses the command in `words` unless the atom style has them.
yoke_status md_require_charges(const md_simulation *simulation, const md_words *words);
yoke_status md_require_molecules(const md_simulation *simulation, const md_words *words);
yoke_status md_require_terms(const md_simulation *simulation, const md_words *words, int kind);

// Takes the next keyword and its value if it reserves room in LAMMPS, as extra/bond/per/atom does,
// or is `prefix` and KIND/types. The number of types goes to `types`.
yoke_status md_accept_room(const md_simulation *simulation, md_words *words, const char *prefix,
                           int64_t types[MD_TERM_KINDS], bool *taken);

// Collective. Finds each atom's 1-2, 1-3 and 1-4 partners from the bonds.
yoke_status md_partners_find(md_simulation *simulation, const md_words *words);

#endif
