#include "fuzz/scratch.h"

#include "base/folders.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static char folder[PATH_MAX], start[PATH_MAX];

static void remove_folder(void) { rmdir(folder); }

void fuzz_scratch_enter(void) {
  if (!*folder) {
    snprintf(folder, sizeof folder, "%s/yoke-fuzz-XXXXXX", yoke_temporary_folder());
    if (!mkdtemp(folder) || !getcwd(start, sizeof start) || atexit(remove_folder) != 0) abort();
  }
  if (chdir(folder) != 0) abort();
}

void fuzz_scratch_leave(void) {
  if (chdir(start) != 0) abort();
}

void fuzz_scratch_write(const char *name, const void *bytes, size_t size) {
  FILE *file = fopen(name, "wbe");
  if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0) abort();
}
