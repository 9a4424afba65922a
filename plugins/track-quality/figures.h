// The figures of merit: their sums, and how they are printed and stored.
#ifndef QUALITY_FIGURES_H
#define QUALITY_FIGURES_H

#include <yoke/yoke.h>

typedef struct quality_track {
  double time;
  float pt, pz, azimuth;
  int32_t charge;
  int32_t shared; // its hits that are its particle's
  int64_t first_hit;
} quality_track;

typedef struct quality_particle {
  double time;
  float momentum[3], vertex[3];
  int32_t charge, hits;
  int64_t end_of_hits; // the row after its last
  quality_track best;  // of those that find it; `shared` is 0 without any
} quality_particle;

enum {
  QUALITY_TRACKS,
  QUALITY_GHOSTS,
  QUALITY_CLONES,
  QUALITY_RECONSTRUCTIBLE,
  QUALITY_FOUND,
  QUALITY_HALF_COMPLETE,
  QUALITY_CHARGED,
  QUALITY_WRONG_CHARGE,
  QUALITY_COUNTS
};
enum {
  QUALITY_CURVES = 3,
  QUALITY_CURVE_BINS = 36,
  QUALITY_RESIDUALS = 4,
  QUALITY_RESIDUAL_BINS = 2000
};

typedef struct quality_figures {
  double max_pt;
  int64_t counts[QUALITY_COUNTS];
  int64_t particles[QUALITY_CURVES][QUALITY_CURVE_BINS], found[QUALITY_CURVES][QUALITY_CURVE_BINS];
  int64_t residuals[QUALITY_RESIDUALS][QUALITY_RESIDUAL_BINS + 2]; // with one below and one above
} quality_figures;

// A reconstructible particle, once all tracks that could find it have been matched.
void quality_figures_add(quality_figures *self, const quality_particle *particle);
// Collective. Prints and stores the first rank's figures.
yoke_status quality_figures_report(yoke_stage *stage, const quality_figures *self);

#endif
