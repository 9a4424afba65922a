// Stands in for libFuzzer in ordinary builds: runs the target once on each file named.
#include "fuzz/fuzz.h"

#include <stdio.h>
#include <sys/stat.h>

static bool replay(const char *path) {
  FILE *stream = fopen(path, "rbe");
  if (!stream) return false;
  struct stat file;
  uint8_t *bytes = fstat(fileno(stream), &file) == 0 ? malloc(file.st_size + !file.st_size) : NULL;
  const bool is_read = bytes && fread(bytes, 1, file.st_size, stream) == (size_t)file.st_size;
  if (is_read) LLVMFuzzerTestOneInput(bytes, file.st_size);
  free(bytes);
  fclose(stream);
  return is_read;
}

int main(int count, char **arguments) {
  for (int k = 1; k < count; k++) {
    if (replay(arguments[k])) continue;
    perror(arguments[k]);
    return EXIT_FAILURE;
  }
  return EXIT_SUCCESS;
}
