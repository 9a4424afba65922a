// Checks what the host passes against what a program declares.
#ifndef YOKE_BACKEND_SIGNATURE_H
#define YOKE_BACKEND_SIGNATURE_H

#include "backend/backend.h"
#include <yoke/entry.h>

enum { YOKE_SYMBOL_BYTES = 256 };

// Fills `arguments` with the address of each value or pointer, which lives as long as `launch`.
yoke_status yoke_signature_bind(yoke_error *error, const char *kernel,
                                const yoke_signature *signature, const yoke_launch *launch,
                                const void *arguments[YOKE_MAX_ARGUMENTS]);

// `room` is the table's size, or 0 where the program has none of that name.
yoke_status yoke_table_check(yoke_error *error, const char *name, size_t room, size_t bytes);

#endif
