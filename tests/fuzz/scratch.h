// A temporary folder for targets whose parser takes a path. It is removed at the exit, if empty.
#ifndef YOKE_TESTS_FUZZ_SCRATCH_H
#define YOKE_TESTS_FUZZ_SCRATCH_H

#include <stddef.h>

// Makes it the working folder until `leave`: libFuzzer's own paths may be relative.
void fuzz_scratch_enter(void);
void fuzz_scratch_leave(void);
void fuzz_scratch_write(const char *name, const void *bytes, size_t size);

#endif
