// YAML text to values and back.
#ifndef YOKE_JOB_DOCUMENT_H
#define YOKE_JOB_DOCUMENT_H

#include "job/value.h"

enum {
  YOKE_DOCUMENT_BYTES = 1 << 20,
  YOKE_DOCUMENT_DEPTH = 32,   // of lists and maps within each other, through aliases too
  YOKE_DOCUMENT_KEYS = 10000, // of one map
  YOKE_DOCUMENT_ANCHORS = 4096,
  YOKE_DOCUMENT_VALUES = 200000 // keys included, with every alias counted as all it stands for
};

// Values get origins of the form "PATH:LINE".
yoke_status yoke_document_read_file(yoke_arena *arena, const char *path, const char *text,
                                    size_t size, const yoke_value **root);
// For a value from the command line or a schema: all its parts get the origin as it is.
yoke_status yoke_document_read_word(yoke_arena *arena, const char *origin, const char *text,
                                    const yoke_value **root);

// Writes the value on one line, as YAML that reads back as the same value.
void yoke_document_write(const yoke_value *value, FILE *file);

#endif
