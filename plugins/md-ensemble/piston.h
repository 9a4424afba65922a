// The box as a body with mass: the equations of Shinoda, Shiga and Mikami, Phys. Rev. B 69, 134103,
// in the splitting of Tuckerman and others, J. Phys. A 39, 5629. It moves no atom itself.
#ifndef MD_ENSEMBLE_PISTON_H
#define MD_ENSEMBLE_PISTON_H

#include "chain.h"
#include "pressure_goal.h"

// What a restart file keeps.
typedef struct piston_motion {
  double strain[COMPONENTS], rate[COMPONENTS];
  // The reference box, against which the stress is meant. A volume of 0 says there is none yet.
  double volume;
  upper_matrix inverse_shape;
} piston_motion;

typedef struct piston {
  pressure_goal goal;
  bool mtk;                     // the terms of order 1/N that make the ensemble exact
  bool scales_tilt[COMPONENTS]; // with the edge that it moves
  double fixed_point[3];
  int64_t reset_every;
  piston_motion *motion;
  chain links;

  double mass[COMPONENTS];
  double hydrostatic;  // the mean target of the driven axes
  double stress[3][3]; // the rest of the target, in the frame of the reference box, by its volume
} piston;

// The number of driven axes, and with them the driven tilts.
int piston_axes(const piston *body);
int piston_components(const piston *body);

// At a run's first step.
void piston_start(piston *body, const md_state *state, double kt);
// Sets the targets of the step in hand.
void piston_aim(piston *body, const md_state *state);

// Each of these is half a step.
void piston_thermostat(piston *body, const md_state *state, double kt);
// `mvv` is twice the atoms' kinetic energy along the driven axes.
void piston_push(piston *body, const md_state *state, const double pressure[COMPONENTS],
                 double mvv);
upper_matrix piston_velocity_map(const piston *body, const md_state *state);
md_box piston_move(piston *body, const md_state *state);

double piston_kinetic(const piston *body, int component);
double piston_volume_energy(const piston *body, const md_state *state);
double piston_strain_energy(const piston *body, const md_state *state);

// Collective. All but its motion.
yoke_status piston_keep(piston *body, yoke_checkpoint *checkpoint);

#endif
