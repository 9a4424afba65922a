// Statuses, element types and the opaque handles that all other headers share.
//
// Conventions of the whole interface:
// - A function is local unless its comment says "Collective": then every rank of the stage calls
//   it, in the same order.
// - A function that fails has recorded its message already. Pass its status up with YOKE_TRY.
// - A stage owns whatever is created on it and frees that after the plugin's `destroy`.
// - Strings and structs passed in are copied, unless a comment says otherwise.
// - Call yoke from the thread that called the plugin, and leave the working directory as it is.
// - Later releases may add enum values, and members at the end of structs that carry their size.
//   The other structs that a plugin fills in never change.
#ifndef YOKE_BASE_H
#define YOKE_BASE_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

// A plugin links against nothing: its calls go through the table of services.h.
#ifdef YOKE_CORE
#define YOKE_API extern
#else
#define YOKE_API static inline
#endif

#define YOKE_PRINTF(format_at, values_at) __attribute__((format(printf, format_at, values_at)))
#define YOKE_COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

// The values are the program's exit statuses.
typedef enum yoke_status {
  YOKE_OK = 0,
  YOKE_FAILED = 1,
  YOKE_BAD_INPUT = 2,
  YOKE_STOPPED = 75 // at a checkpoint; only yoke_checkpoint_take brings it about
} yoke_status;

#define YOKE_TRY(call)                                                                             \
  do {                                                                                             \
    const yoke_status yoke_tried = (call);                                                         \
    if (yoke_tried != YOKE_OK) return yoke_tried;                                                  \
  } while (0)

// A pointer to a struct that starts with its own size, so that later releases can add members.
// Members left out are zero, which always means the default.
#define YOKE_SPEC(type, ...) (&(const type){.struct_size = sizeof(type), __VA_ARGS__})

typedef enum yoke_type {
  YOKE_BYTE = 1,
  YOKE_INT32,
  YOKE_UINT32,
  YOKE_INT64,
  YOKE_UINT64,
  YOKE_FLOAT,
  YOKE_DOUBLE
} yoke_type;

static inline size_t yoke_type_size(yoke_type type) {
  if (type == YOKE_BYTE) return 1;
  return type == YOKE_INT32 || type == YOKE_UINT32 || type == YOKE_FLOAT ? 4 : 8;
}

typedef enum yoke_operation { YOKE_SUM = 1, YOKE_MINIMUM, YOKE_MAXIMUM } yoke_operation;

typedef struct yoke_stage yoke_stage;
typedef struct yoke_value yoke_value;
typedef struct yoke_buffer yoke_buffer;
typedef struct yoke_stream yoke_stream;
typedef struct yoke_program yoke_program;
typedef struct yoke_recording yoke_recording;
typedef struct yoke_comm yoke_comm;
typedef struct yoke_dataset yoke_dataset;
typedef struct yoke_formula yoke_formula;
typedef struct yoke_checkpoint yoke_checkpoint;

// For the C source of whoever reads a struct with a `struct_size`. A member added in its final
// padding would leave its size as it was, and be read from the unset bytes of an older plugin.
#define YOKE_ENDS_WITH(type, member)                                                               \
  _Static_assert(offsetof(type, member) + sizeof(__typeof__(((type *)0)->member)) == sizeof(type), \
                 #type " must end with " #member ", without padding")

#endif
