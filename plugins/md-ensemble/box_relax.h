// The state of fix box/relax. box_relax_words.c reads its command.
#ifndef MD_ENSEMBLE_BOX_RELAX_H
#define MD_ENSEMBLE_BOX_RELAX_H

#include "pressure_goal.h"

typedef struct box_relax {
  pressure_goal goal; // first, for require_sole_driver; the target is its `start`
  gauges own;
  uint32_t dilated;
  double vmax, fixed_point[3];
  int64_t reset_every;
  bool scales_tilt[COMPONENTS];

  double hydrostatic;            // the mean target of the driven axes
  bool deviates;                 // the target is more than that
  upper_matrix first, reference; // the box at the run's start, and at the latest reset
  double volume;                 // of the reference box; 0 before the first run
  double stress[3][3];           // the rest of the target, in fractions of that box, by its volume
  md_box line_start;
} box_relax;

yoke_status box_relax_create(md_instance *self, md_words *words);

#endif
