#include "quirks.h"

static const char *const EFFECTS[MUSR_QUIRK_COUNT] = {
    [MUSR_QUIRK_LORENTZ_FIELD_RATE] = "internFldLL has lambda/omega in place of a/omega",
    [MUSR_QUIRK_DYNAMIC_GAUSS_TIME] =
        "dynGssKTLF is 0 before its time shift, and ignores the shift when hopping is fast",
    [MUSR_QUIRK_COARSE_KUBO_TOYABE] =
        "the dynamic Kubo-Toyabe functions use a coarse grid and approximations, and jump",
    [MUSR_QUIRK_LAST_GOOD_BIN] = "the last good bin, or the last packed group, is left out",
    [MUSR_QUIRK_PACKED_BEAM_PERIOD] =
        "the background window is rounded to beam periods as if its bins were packed",
    [MUSR_QUIRK_EMPTY_BIN_WEIGHT] = "an empty bin's weight is too large by the packed width in ns",
    [MUSR_QUIRK_FIXED_BACKGROUND_TWICE] =
        "backgr.fix is taken from the data and also added to the model",
    [MUSR_QUIRK_SHORT_BACKGROUND_SUM] = "the estimated background misses one bin of its window",
    [MUSR_QUIRK_LEFTOVER_FORWARD_BINS] =
        "forward bins left over from packing go into the first backward bin",
    [MUSR_QUIRK_XY_RANGE] = "the x-y range takes in a row below it, and leaves out one at its end",
    [MUSR_QUIRK_LIKELIHOOD_ERRORS] = "likelihood errors are 1/sqrt(2) of the 68% interval",
};

void musr_report_quirks(yoke_stage *stage, const musr_quirks *quirks) {
  bool any = false;
  for (int quirk = 0; quirks->reproduced && quirk < MUSR_QUIRK_COUNT; quirk++) {
    if (quirks->met[quirk]) yoke_stage_say(stage, "as in musrfit, %s", EFFECTS[quirk]);
    any |= quirks->met[quirk];
  }
  if (any) yoke_stage_say(stage, "--set quirks=off gives the textbook forms");
}
