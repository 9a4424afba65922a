// Kernels: compiled at run time for the device in hand, and launched with declared access.
// The dialect that they are written in is <yoke/kernel.h>.
#ifndef YOKE_PROGRAM_H
#define YOKE_PROGRAM_H

#include <yoke/buffer.h>

// A file under the name by which it is included and which compiler messages show.
// yoke_add_plugin() embeds a plugin's kernel files as an array of these.
typedef struct yoke_source {
  const char *name, *text;
} yoke_source;

// Becomes a macro with the exact value and type. Integer constants also work in #if.
typedef struct yoke_constant {
  const char *name;
  yoke_type type;
  int64_t integer; // for the integer types
  double real;     // for YOKE_FLOAT and YOKE_DOUBLE
} yoke_constant;

#ifndef __cplusplus
#define YOKE_CONSTANT_OF(...) ((yoke_constant){__VA_ARGS__})
#define YOKE_ADDRESS_OF(type, value) ((const type[]){value})
// clang-format off
#define YOKE_TYPE_OF(type)                                                                         \
  _Generic((__typeof__(type) *)0, int32_t *: YOKE_INT32, uint32_t *: YOKE_UINT32,                  \
           int64_t *: YOKE_INT64, uint64_t *: YOKE_UINT64, float *: YOKE_FLOAT,                    \
           double *: YOKE_DOUBLE, default: YOKE_BYTE)
// clang-format on
#else
#define YOKE_CONSTANT_OF(...) (yoke_constant{__VA_ARGS__})
#define YOKE_ADDRESS_OF(type, value) yoke_temporary<type>(value)
#define YOKE_TYPE_OF(type) yoke_type_at((type *)0)
extern "C++" {
static inline yoke_type yoke_type_at(const void *) { return YOKE_BYTE; }
static inline yoke_type yoke_type_at(const int32_t *) { return YOKE_INT32; }
static inline yoke_type yoke_type_at(const uint32_t *) { return YOKE_UINT32; }
static inline yoke_type yoke_type_at(const int64_t *) { return YOKE_INT64; }
static inline yoke_type yoke_type_at(const uint64_t *) { return YOKE_UINT64; }
static inline yoke_type yoke_type_at(const float *) { return YOKE_FLOAT; }
static inline yoke_type yoke_type_at(const double *) { return YOKE_DOUBLE; }
}
#endif

#define YOKE_INT_CONSTANT(name, value) YOKE_CONSTANT_OF(name, YOKE_INT32, (int64_t)(value), 0)
#define YOKE_DOUBLE_CONSTANT(name, value) YOKE_CONSTANT_OF(name, YOKE_DOUBLE, 0, (double)(value))

typedef struct yoke_program_spec {
  size_t struct_size;
  const char *file;           // the one to compile
  const yoke_source *sources; // that file and all it may include; ends with a NULL name
  bool collective; // all ranks ask for this program: one per target compiles and shares it
  bool launches;   // its kernels launch others, which is bad input where the back end cannot
  int constant_count;
  const yoke_constant *constants;
} yoke_program_spec;

// Compiles, or finds in the cache. A stage that asks for the same program again gets the same one.
// Collective if the spec says so. A failure's message has the compiler's.
YOKE_API yoke_status yoke_program_build(yoke_stage *stage, const yoke_program_spec *spec,
                                        yoke_program **program);

// Fills a YOKE_TABLE of the program, in order with the launches of the main stream. For launches in
// another stream, wait for that stream before the call and for the main stream after it.
YOKE_API yoke_status yoke_program_set_table(yoke_program *program, const char *name,
                                            const void *values, size_t bytes);

typedef struct yoke_grid {
  size_t struct_size;
  int dimensions;      // 1 to 3; 0 means 1
  int64_t size[3];     // items of a flat kernel, teams of a team kernel; an empty grid does nothing
  int team_size;       // a wish: the back end and the user's `team_size` option have the last word
  size_t shared_bytes; // of yoke_shared_memory(), for each team
  yoke_stream *stream;
} yoke_grid;

#define YOKE_GRID(count) YOKE_SPEC(yoke_grid, .size = {(int64_t)(count)})

// Rows of a buffer, which the kernel gets as a pointer to row `first`, or else a plain value.
typedef struct yoke_argument {
  yoke_buffer *buffer;
  yoke_access access;
  yoke_type value_type; // 0 and YOKE_BYTE fit any parameter of that size
  int64_t first, rows;
  const void *value;
  size_t value_bytes;
} yoke_argument;

#define YOKE_ROWS(buffer, access, first, rows)                                                     \
  { buffer, access, YOKE_BYTE, first, rows, NULL, 0 }
#define YOKE_IN(buffer) YOKE_ROWS(buffer, YOKE_READ, 0, YOKE_ALL_ROWS)
#define YOKE_OUT(buffer) YOKE_ROWS(buffer, YOKE_WRITE, 0, YOKE_ALL_ROWS)
#define YOKE_INOUT(buffer) YOKE_ROWS(buffer, YOKE_READ_WRITE, 0, YOKE_ALL_ROWS)
// `type` is that of the kernel's parameter: a number or a struct without pointers.
#define YOKE_VALUE(type, value)                                                                    \
  { NULL, YOKE_READ, YOKE_TYPE_OF(type), 0, 0, YOKE_ADDRESS_OF(type, value), sizeof(type) }

// Queues a kernel. Values are copied before it returns. It fails if the arguments do not fit the
// kernel's parameters, or read rows that nobody has written.
YOKE_API yoke_status yoke_program_launch(yoke_program *program, const char *kernel,
                                         const yoke_grid *grid, const yoke_argument *arguments,
                                         int count);

// The last two parameters of such a function.
#define YOKE_ARGUMENTS(...)                                                                        \
  YOKE_ARRAY(yoke_argument, __VA_ARGS__),                                                          \
      (int)(sizeof(YOKE_ARRAY(yoke_argument, __VA_ARGS__)) / sizeof(yoke_argument))

// YOKE_LAUNCH(program, "axpy", YOKE_GRID(n), YOKE_VALUE(double, a), YOKE_IN(x), YOKE_INOUT(y))
#define YOKE_LAUNCH(program, kernel, grid, ...)                                                    \
  yoke_program_launch(program, kernel, grid, YOKE_ARGUMENTS(__VA_ARGS__))

enum { YOKE_MAX_LINKS = 16, YOKE_MAX_CHAIN_STREAMS = 32 };

typedef struct yoke_link {
  const char *kernel;
  int64_t size; // items or teams, at least 1
} yoke_link;

// The same sequence of launches, `count` times. Chain c runs in side stream c % streams, after the
// earlier chains of that stream and beside all others.
typedef struct yoke_chains {
  size_t struct_size;
  const yoke_link *links;
  int link_count;
  int64_t count;
  int streams; // 0 means 1
  int threads; // host threads that share out the streams; 0 means the caller alone
  int team_size;
  yoke_stream *stream; // where the whole counts as one launch
} yoke_chains;

// Every kernel gets the number of its chain, an int64_t, and then these arguments. What one chain
// writes, those of other side streams may touch only with atomics.
YOKE_API yoke_status yoke_program_launch_chains(yoke_program *program, const yoke_chains *chains,
                                                const yoke_argument *arguments, int count);

// Launches, zeroings and copies of the main stream between `begin` and `end` are recorded instead
// of run; nothing else may be called in between. A replay repeats them, with the same values, at
// the cost of one launch, and follows buffers whose storage has moved.
YOKE_API yoke_status yoke_recording_begin(yoke_stage *stage, yoke_recording **recording);
YOKE_API yoke_status yoke_recording_end(yoke_recording *recording);
YOKE_API yoke_status yoke_recording_replay(yoke_recording *recording);
// Frees a recording before its stage ends.
YOKE_API void yoke_recording_destroy(yoke_recording *recording);

#endif
