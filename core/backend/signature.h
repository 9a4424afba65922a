// Checks a launch against the head of its kernel.
#ifndef YOKE_BACKEND_SIGNATURE_H
#define YOKE_BACKEND_SIGNATURE_H

#include "backend/backend.h"
#include <yoke/entry.h>

// Fills `arguments` with the address of each value or pointer, which lives as long as `launch`.
yoke_status yoke_signature_bind(yoke_error *error, const char *kernel,
                                const yoke_signature *signature, const yoke_launch *launch,
                                const void *arguments[YOKE_MAX_ARGUMENTS]);

#endif
