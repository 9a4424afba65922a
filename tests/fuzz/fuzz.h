// What a fuzz target defines, and a stage for it that needs neither MPI nor a device.
#ifndef YOKE_TESTS_FUZZ_FUZZ_H
#define YOKE_TESTS_FUZZ_FUZZ_H

#include <yoke/yoke.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

typedef struct fuzz_stage {
  const yoke_services *services; // first, as in every handle
  yoke_services table;           // has the calls for messages; a target may add others
  char message[8192];
} fuzz_stage;

yoke_stage *fuzz_stage_open(fuzz_stage *stage);
// Aborts on a failure that left no message.
void fuzz_stage_check(const fuzz_stage *stage, yoke_status status);

#endif
