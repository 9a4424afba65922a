// The command line, with blanks between its words.
#include "fuzz/fuzz.h"

#include "driver/arguments.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  yoke_error error = {""};
  yoke_arena arena = {.error = &error};
  char *rest = strndup((const char *)bytes, size), *line = rest;
  yoke_words typed = {yoke_arena_allocate(&arena, size + 2, sizeof *typed.items), 0};
  if (!line || !typed.items) abort();
  typed.items[typed.count++] = "yoke";
  while (rest) typed.items[typed.count++] = strsep(&rest, " ");
  yoke_arguments arguments;
  if (yoke_arguments_read(&arguments, &arena, typed) != YOKE_OK && !*error.message) abort();
  yoke_arena_clear(&arena);
  free(line);
  return 0;
}
