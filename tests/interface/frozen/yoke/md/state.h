// The simulation, as styles see it on the host.
#ifndef YOKE_MD_STATE_H
#define YOKE_MD_STATE_H

#include <yoke/md/box.h>
#include <yoke/md/style.h>
#include <yoke/md/topology.h>

// With LAMMPS' values of the constants, on which matching its digits depends.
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
  double coulomb; // charge^2 / length -> energy
  const char *area, *velocity_squared, *pressure_volume, *energy_velocity; // names too
} md_units;

// This struct and md_units are md's own, and may grow at their ends.
typedef struct md_state {
  const md_units *units;
  const md_box *box;
  int types;
  const double *masses;  // of type t at t - 1
  const double *lattice; // its spacings along x, y and z
  int64_t atom_count;    // on all ranks
  int64_t step;
  double timestep, time;
  int64_t first, start, stop; // the first step of the latest run, and the span of its ramps
  bool running, minimising;
  bool starting;         // the forces in hand are a run's first, and no step has led to them
  bool double_precision; // of md_real in this run's kernels
  double cutoff;         // the pair style's largest, as of the latest run
  int64_t last;          // the step at which the latest run is to end
  const md_topology *topology;
  bool resuming; // from a checkpoint; see `keep` of md_style
} md_state;

// Holds until the callback that asked for it returns.
MD_API const md_state *md_state_of(md_instance *self);

// How far the run has come from `start` to `stop`, from 0 to 1.
static inline double md_ramp(const md_state *state) {
  if (state->stop == state->start) return 0;
  return (double)(state->step - state->start) / (double)(state->stop - state->start);
}

enum { MD_GROUP_ALL = 1 }; // every atom has this bit in `groups`

// The bit, in the atoms' `groups`, of the group that the next word names.
MD_API yoke_status md_take_group(md_instance *self, md_words *words, uint32_t *group);
// Whether its atoms are chosen anew during runs.
MD_API bool md_group_is_dynamic(md_instance *self, uint32_t group);
// Collective.
MD_API yoke_status md_count_group(md_instance *self, uint32_t group, int64_t *count);
// Collective. The degrees of freedom that all fixes together take from a group.
MD_API yoke_status md_count_constraints(md_instance *self, uint32_t group, int64_t *count);

// Collective. In `start` or at MD_END_STEP: the length of the steps that follow.
MD_API yoke_status md_set_timestep(md_instance *self, double timestep);
// Collective. Makes this step the run's last. Later runs may be skipped, as after `timer timeout`.
MD_API void md_end_run(md_instance *self, bool later_runs_too);

// One line for the screen and the log, and one "WARNING: ..." for stderr and the log.
MD_API void md_print(md_instance *self, const char *line);
MD_API void md_print_warning(md_instance *self, const char *line);

#endif
