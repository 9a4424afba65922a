// What the files of this folder share: the state behind md_system, and their commands.
#ifndef MD_SYSTEM_STATE_H
#define MD_SYSTEM_STATE_H

#include "script/script.h"
#include "system/lattice.h"
#include "system/region.h"
#include "system/system.h"

struct md_system {
  md_lattice lattice;
  md_regions regions;
  char *group_names[MD_MAX_GROUPS]; // by bit; NULL where the bit is free
  struct md_template *templates;    // a list, newest first
  bool improvised;
};

yoke_status md_command_change_box(md_simulation *simulation, md_words *words);
yoke_status md_command_create_atoms(md_simulation *simulation, md_words *words);
yoke_status md_command_delete_atoms(md_simulation *simulation, md_words *words);
yoke_status md_command_displace_atoms(md_simulation *simulation, md_words *words);
yoke_status md_command_group(md_simulation *simulation, md_words *words);
yoke_status md_command_lattice(md_simulation *simulation, md_words *words);
yoke_status md_command_read_data(md_simulation *simulation, md_words *words);
yoke_status md_command_region(md_simulation *simulation, md_words *words);
yoke_status md_command_replicate(md_simulation *simulation, md_words *words);
yoke_status md_command_set(md_simulation *simulation, md_words *words);
yoke_status md_command_velocity(md_simulation *simulation, md_words *words);
yoke_status md_command_write_data(md_simulation *simulation, md_words *words);

// The bit of the group `name`, which is defined here if it is new.
yoke_status md_system_define_group(md_system *system, const md_words *words, const char *name,
                                   uint32_t *group);

// Three words such as `p p fs`.
yoke_status md_take_faces(md_words *words, md_box *box);
// Refuses a box that does not suit its dimension.
yoke_status md_box_check(const md_box *box, const md_words *words);

#endif
