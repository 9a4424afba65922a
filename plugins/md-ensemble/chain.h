// A Nose-Hoover chain, integrated as by Martyna, Tuckerman, Tobias and Klein, Mol. Phys. 87, 1117.
#ifndef MD_ENSEMBLE_CHAIN_H
#define MD_ENSEMBLE_CHAIN_H

#include <yoke/yoke.h>

enum { MAX_LINKS = 64 };

// What a restart file keeps.
typedef struct chain_motion {
  double position[MAX_LINKS], rate[MAX_LINKS];
} chain_motion;

typedef struct chain {
  int length, loops;
  double frequency, drag;
  chain_motion *motion;
  double mass[MAX_LINKS], acceleration[MAX_LINKS];
} chain;

// The first link is `first_weight` times as heavy as the others.
void chain_set_masses(chain *links, double kt, double first_weight);
// Once a run has set the masses.
void chain_start(chain *links, double kt);

// The factor on every rate that the `drag` keyword stands for.
double chain_damping(const chain *links, double timestep);

// Advances the chain by half a step, and returns the factor on the velocities that it controls.
// Those have `degrees` of freedom, and `mvv` is twice their kinetic energy.
double chain_half_step(chain *links, double timestep, double kt, double degrees, double mvv);

// Of one link.
double chain_potential(const chain *links, int link, double kt, double degrees);
double chain_kinetic(const chain *links, int link);
// Of all.
double chain_energy(const chain *links, double kt, double degrees);

// Collective. All but its motion, as the group `name`.
yoke_status chain_keep(chain *links, yoke_checkpoint *checkpoint, const char *name);

#endif
