// Statuses, element types and the opaque handles that all other headers share.
//
// These hold for every function, unless its comment or its header's says otherwise.
//
// Ranks      It is local. If it is called "collective", every rank of the stage calls it, in the
//            same order.
// Errors     It can fail only if it returns a yoke_status, or a pointer that is "NULL on failure".
//            It has then recorded a message, and its results are unset: pass the status up with
//            YOKE_TRY. That is YOKE_BAD_INPUT where the user is at fault, and else YOKE_FAILED. A
//            collective call may fail on some ranks only; passing that up ends the job on all.
//            A fault of queued work shows in a later call that waits for it.
// Ownership  What is created on a stage is the stage's, and is freed after the plugin's `destroy`.
//            A pointer that comes back is yoke's, and lasts as long as the handle that it came
//            from. Strings, structs and arrays that go in are copied, or not needed afterwards.
// Handles    are never NULL, and are used only on the thread that called the plugin.
//
// Leave the working directory as it is. docs/compatibility.md says what later releases may change.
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
#ifndef __cplusplus
#define YOKE_SPEC(type, ...) (&(const type){.struct_size = sizeof(type), __VA_ARGS__})
#define YOKE_ARRAY(type, ...) ((const type[]){__VA_ARGS__})
#else
// C++ wants the members in their order, and keeps these only to the end of the statement.
extern "C++" {
template <typename T> static inline const T *yoke_temporary(const T &value) { return &value; }
template <typename T, size_t N>
static inline auto yoke_temporaries(const T (&values)[N]) -> const T (&)[N] {
  return values;
}
}
#define YOKE_SPEC(type, ...) yoke_temporary(type{.struct_size = sizeof(type), __VA_ARGS__})
#define YOKE_ARRAY(type, ...) yoke_temporaries<type>({__VA_ARGS__})
#endif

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

// For the C source of whoever offers an interface with a `struct_size`. A member added in its final
// padding would leave its size as it was, and be read from the unset bytes of an older plugin.
#define YOKE_ENDS_WITH(type, member)                                                               \
  _Static_assert(offsetof(type, member) + sizeof(__typeof__(((type *)0)->member)) == sizeof(type), \
                 #type " must end with " #member ", without padding")

#endif
