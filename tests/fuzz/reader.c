// The target for each reader that parses bytes itself. The build names it as READER.
#include "fuzz/reader.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  fuzz_stage stage;
  fuzz_stage_open(&stage);
  fuzz_read(&stage, READER, bytes, size);
  return 0;
}
