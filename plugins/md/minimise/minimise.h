// The commands minimize, min_style and min_modify.
#ifndef MD_MINIMISE_MINIMISE_H
#define MD_MINIMISE_MINIMISE_H

#include "script/command.h"

enum { MD_CG, MD_SD, MD_FIRE };
enum { MD_QUADRATIC, MD_BACKTRACK, MD_FORCE_ZERO };
enum { MD_TWO_NORM, MD_MAX_NORM, MD_INF_NORM };
enum { MD_EULER_IMPLICIT, MD_VERLET, MD_LEAPFROG, MD_EULER_EXPLICIT };

// With the names of min_modify's keywords.
typedef struct md_min_settings {
  int style, line, norm, integrator;
  double dmax, tmax, tmin, dtgrow, dtshrink, alpha0, alphashrink;
  int64_t delaystep, vdfmax;
  bool halfstepback, initialdelay, abcfire;
} md_min_settings;

// LAMMPS' defaults.
md_min_settings md_min_defaults(int style);

yoke_status md_command_min_style(md_simulation *simulation, md_words *words);
yoke_status md_command_min_modify(md_simulation *simulation, md_words *words);
extern const md_command md_minimise_commands[];

#endif
