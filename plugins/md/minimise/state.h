// One minimisation, and the parts that work on it. All functions with a status are collective.
// Thresholds and the order of tests are LAMMPS', so that both programs take the same path.
#ifndef MD_MINIMISE_STATE_H
#define MD_MINIMISE_STATE_H

#include "minimise/minimise.h"

#include "md/minimise_shared.h"

typedef enum md_stop {
  MD_GOES_ON,
  MD_STOP_ITERATIONS,
  MD_STOP_EVALUATIONS,
  MD_STOP_ENERGY,
  MD_STOP_FORCE,
  MD_STOP_UPHILL,
  MD_STOP_NO_STEP,
  MD_STOP_NO_CURVATURE,
  MD_STOP_TIME,
  MD_STOP_NO_POWER
} md_stop;

// A fix with coordinates of its own. Those beyond its count stay zero.
typedef struct md_relaxer {
  md_instance *fix;
  double force[MD_MOST_COORDINATES], earlier[MD_MOST_COORDINATES], direction[MD_MOST_COORDINATES];
} md_relaxer;

// Of cg and sd. Places on it are multiples of the direction, from its start.
typedef struct md_line {
  yoke_buffer *direction, *earlier; // the latter holds the forces at the start
  md_total *widest;
  double largest_component; // of the direction
  double longest;           // the farthest place that dmax and the fixes allow
  double start_energy, start_slope, start_force_squared;
  double place, slope; // a slope is the energy's fall for each unit of place
} md_line;

typedef struct md_fire {
  double first_timestep, mixing;
  int64_t stopped_at;     // the iteration at which the atoms last came to rest
  int64_t stops_in_a_row; // without a move downhill between them
} md_fire;

typedef struct md_summary {
  double energy, two_norm, inf_norm;
} md_summary;

typedef struct md_minimiser {
  md_simulation *simulation;
  const md_words *words;
  const md_min_settings *settings;
  double energy_tolerance, force_tolerance;
  int64_t most_iterations, most_evaluations;

  md_instance *self; // for md's services
  yoke_program *program;
  md_total *products, *largest;
  md_relaxer *relaxers;
  int relaxer_count;
  int64_t coordinates; // the fixes' own

  md_stop stop;
  int64_t iterations, evaluations;
  double energy, previous_energy; // for each atom, where thermo's are
  double sums[MD_LINE_SUMS];      // or those of FIRE
  md_summary first;               // for the report
  double final_place;             // for the report
  md_line line;
  md_fire fire;

  // The model gets these back at the end.
  md_list_rule lists;
  double timestep;
} md_minimiser;

// A style. `start` has the first forces and measures them; `iterate` may set `stop`.
typedef struct md_method {
  yoke_status (*prepare)(md_minimiser *m); // also in a rehearsal
  yoke_status (*start)(md_minimiser *m);
  yoke_status (*iterate)(md_minimiser *m);
} md_method;

extern const md_method md_descent_method, md_fire_method;

// landscape.c
yoke_status md_min_prepare(md_minimiser *m);
// The forces where the atoms are now. It counts as an evaluation.
yoke_status md_min_evaluate(md_minimiser *m);
// Sets the energy and the fixes' forces, and reads `sums` from the latest launch of `products`.
yoke_status md_min_measure(md_minimiser *m);
// What energies are divided by.
double md_min_energy_divisor(const md_minimiser *m);
// Over the atoms alone.
yoke_status md_min_find_largest(md_minimiser *m, yoke_buffer *vectors,
                                double squares[MD_LARGEST_COLUMNS]);
yoke_status md_min_force_norm(md_minimiser *m, int norm, double *value);
bool md_min_energy_has_settled(const md_minimiser *m);
// Sets `stop` if the forces are within their tolerance.
yoke_status md_min_test_forces(md_minimiser *m);

// keep.c
yoke_status md_min_keep(void *minimiser, yoke_checkpoint *checkpoint);

// line.c
yoke_status md_line_prepare(md_minimiser *m);
// Measures the latest forces.
yoke_status md_line_measure(md_minimiser *m);
// Starts a line here, along the forces plus `memory` times the direction so far.
yoke_status md_line_begin(md_minimiser *m, double memory);
// Moves there, and measures.
yoke_status md_line_visit(md_minimiser *m, double place);
// Ends the line where it is.
yoke_status md_line_accept(md_minimiser *m);

// line_search.c
// Goes down the line, or else sets `stop` and stays at its start.
yoke_status md_line_search(md_minimiser *m);

#endif
