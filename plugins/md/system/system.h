// The commands that make and change the system: its box, its atoms and their groups.
#ifndef MD_SYSTEM_SYSTEM_H
#define MD_SYSTEM_SYSTEM_H

#include "script/command.h"

typedef struct md_system md_system;
typedef struct md_region md_region;

extern const md_command md_system_commands[];

// Sets simulation->system. `destroy` accepts NULL.
yoke_status md_system_create(md_simulation *simulation);
void md_system_destroy(md_system *system);

// For a rehearsal in doubt, so that later commands get as far as their own names: from now on any
// group exists. With `box`, one is made up if there is none.
void md_system_improvise(md_simulation *simulation, bool box);

// Each refuses the command in `words` unless the system is that far.
yoke_status md_system_require_box(const md_simulation *simulation, const md_words *words);
yoke_status md_system_require_masses(const md_simulation *simulation, const md_words *words);

// Logs "orthogonal box = (...) to (...)" after `prefix`.
void md_log_box(md_simulation *simulation, const char *prefix);
// Logs "  COMMAND CPU = ... seconds" for a command that began at `start`.
void md_log_duration(md_simulation *simulation, const md_words *words, double start);

// A group's bit in the atoms' `groups`, or 0 where there is no such group.
uint32_t md_system_find_group(const md_system *system, const char *name);
// NULL where the bit is free.
const char *md_system_group_name(const md_system *system, uint32_t group);
// Gives a bit its name.
yoke_status md_system_name_group(md_simulation *simulation, uint32_t group, const char *name);
// Collective. The names of all bits.
yoke_status md_system_keep_groups(md_simulation *simulation, yoke_checkpoint *checkpoint);
// The bit of the group that the next word names.
yoke_status md_system_take_group(const md_system *system, md_words *words, uint32_t *group);

// NULL where there is no such region. The pointer holds until the region is deleted.
const md_region *md_system_find_region(const md_system *system, const char *name);
// The region that the next word names.
yoke_status md_system_take_region(const md_system *system, md_words *words,
                                  const md_region **region);
// Of the position's image in the box, where that is periodic.
bool md_region_contains(const md_region *region, const double position[3]);

// Along x, y and z: xlat, ylat and zlat. They are 1 until there is a lattice.
const double *md_system_lattice_spacings(const md_system *system);

#endif
