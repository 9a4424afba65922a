// The computes behind the thermo keywords.
#ifndef MD_SCRIPT_THERMO_COMPUTES_H
#define MD_SCRIPT_THERMO_COMPUTES_H

#include "script/command.h"

typedef enum md_thermo_role { MD_THERMO_TEMP, MD_THERMO_PRESS, MD_THERMO_PE } md_thermo_role;

// Collective. Defines thermo_temp, thermo_press and thermo_pe.
yoke_status md_thermo_define_computes(md_simulation *simulation);
// The compute that has this role now, or a refusal.
yoke_status md_thermo_compute(md_simulation *simulation, const md_words *words, md_thermo_role role,
                              md_instance **compute);
// Takes the ID after `thermo_modify temp` or `press`.
yoke_status md_thermo_take_compute(md_simulation *simulation, md_words *words, md_thermo_role role);

#endif
