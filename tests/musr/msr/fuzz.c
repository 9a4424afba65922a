// The fuzz target for the .msr parser, the preparation of runs and the rewriter.
#include "fuzz/fuzz.h"
#include "musr/msr/round_trip.h"
#include "musr/msr/small_stage.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  yoke_stage *stage = small_stage_open();
  if (round_trip(stage, (const char *)bytes, size) == TRIP_BROKEN) abort();
  small_stage_close(stage);
  return 0;
}
