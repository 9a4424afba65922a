// LAMMPS' unit systems, with its values of the constants, on which matching its digits depends.
#ifndef MD_MODEL_UNITS_H
#define MD_MODEL_UNITS_H

typedef struct md_units {
  const char *name;
  double boltzmann;
  double energy_per_mvv;         // mass x velocity^2 -> energy
  double velocity_per_impulse;   // force x time / mass -> velocity
  double pressure_per_density;   // energy / volume -> pressure
  double density_per_mass_share; // mass / volume -> density
  double timestep, skin;         // the defaults
  // For buffers and datasets.
  const char *length, *time, *mass, *velocity, *force, *energy, *temperature, *pressure, *density;
} md_units;

// The first is the default. Ends with a NULL name.
extern const md_units md_unit_systems[];

#endif
