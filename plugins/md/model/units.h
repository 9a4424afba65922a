// LAMMPS' unit systems.
#ifndef MD_MODEL_UNITS_H
#define MD_MODEL_UNITS_H

#include <yoke/md_style.h>

// The first is the default. Ends with a NULL name.
extern const md_units md_unit_systems[];
// NULL where there are none of that name.
const md_units *md_units_named(const char *name);

#endif
