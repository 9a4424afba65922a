// Where musrfit 1.9.1 departs from the textbook in a way that changes results. Users compare with
// their old numbers, so all are reproduced unless the option `quirks` is off.
#ifndef MUSR_QUIRKS_H
#define MUSR_QUIRKS_H

#include <yoke/yoke.h>

typedef enum musr_quirk {
  MUSR_QUIRK_LORENTZ_FIELD_RATE,
  MUSR_QUIRK_DYNAMIC_GAUSS_TIME,
  MUSR_QUIRK_COARSE_KUBO_TOYABE,
  MUSR_QUIRK_LAST_GOOD_BIN,
  MUSR_QUIRK_PACKED_BEAM_PERIOD,
  MUSR_QUIRK_EMPTY_BIN_WEIGHT,
  MUSR_QUIRK_FIXED_BACKGROUND_TWICE,
  MUSR_QUIRK_SHORT_BACKGROUND_SUM,
  MUSR_QUIRK_LEFTOVER_FORWARD_BINS,
  MUSR_QUIRK_XY_RANGE,
  MUSR_QUIRK_LIKELIHOOD_ERRORS,
  MUSR_QUIRK_COUNT
} musr_quirk;

typedef struct musr_quirks {
  bool reproduced;
  bool met[MUSR_QUIRK_COUNT]; // by the fit in hand
} musr_quirks;

// Whether to follow musrfit here. `matters` says that the two forms differ for the fit in hand.
static inline bool musr_follow_quirk(musr_quirks *quirks, musr_quirk quirk, bool matters) {
  quirks->met[quirk] |= matters;
  return quirks->reproduced;
}

// Tells the user of those that were met.
void musr_report_quirks(yoke_stage *stage, const musr_quirks *quirks);

#endif
