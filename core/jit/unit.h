// All that a compiler reads for one program, and the key under which its binary is known.
#ifndef YOKE_JIT_UNIT_H
#define YOKE_JIT_UNIT_H

#include "base/error.h"

typedef struct yoke_key {
  uint64_t high, low;
} yoke_key;

static inline bool yoke_key_equals(yoke_key a, yoke_key b) {
  return a.high == b.high && a.low == b.low;
}

typedef struct yoke_unit {
  const char *file;
  bool launches;
  char *main_text;      // defines the constants and includes the file
  yoke_source *sources; // that text, the dialect and the plugin's files; ends with a NULL name
  yoke_key key;         // of every source and the compiler's identity
} yoke_unit;

// Validates the spec, whose strings the unit goes on using. Free the unit also after a failure.
yoke_status yoke_unit_make(yoke_error *error, const yoke_program_spec *spec, const char *identity,
                           yoke_unit *unit);
void yoke_unit_free(yoke_unit *unit);

#endif
