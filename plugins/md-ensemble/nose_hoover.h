// Fixes nvt, nvt/sllod, npt and nph. nose_hoover.c takes their steps, nose_hoover_words.c reads
// their keywords, and nose_hoover_results.c has their scalar and vector.
#ifndef MD_ENSEMBLE_NOSE_HOOVER_H
#define MD_ENSEMBLE_NOSE_HOOVER_H

#include "piston.h"

typedef struct nose_hoover {
  piston body; // first, for require_sole_driver
  bool thermostat, barostat, flips;
  bool sllod;         // thermal velocities feel the gradient of the flow of fix deform
  double start, stop; // of the temperature
  uint32_t dilated;
  gauges own;
  chain links;

  // Restart files hold these doubles in this order.
  struct {
    chain_motion atom_chain, piston_chain;
    piston_motion body;
    double piston_temperature; // without a thermostat; 0 until it is known
  } kept;

  double kt;            // the target
  double aimed_degrees; // when it was set; a region or lost atoms can change them since
  double degrees, mvv;  // of the thermal motion, as last measured and since scaled
  yoke_program *flipper;
  double vector[8 * MAX_LINKS + 4 * COMPONENTS + 1];
} nose_hoover;

yoke_status nose_hoover_take_keywords(md_instance *self, md_words *words);

yoke_status nose_hoover_energy(md_instance *self, double *energy);
// Also sets the vector's length.
yoke_status nose_hoover_vector(md_instance *self, const double **values);

#endif
