// The table that a back-end module exports as `yoke_backend_entry`.
//
// The core has validated whatever reaches it. A back end keeps the `error` that it was opened with
// and writes its messages there. Work in a stream runs in order, and perhaps only when waited for.
#ifndef YOKE_BACKEND_BACKEND_H
#define YOKE_BACKEND_BACKEND_H

#include "base/session.h"

// Modules are installed with the program, so this only catches a mixed-up installation.
#define YOKE_BACKEND_ABI 1

typedef enum yoke_compute_mode {
  YOKE_MODE_SHARED,
  YOKE_MODE_EXCLUSIVE,
  YOKE_MODE_PROHIBITED
} yoke_compute_mode;

// A card or a MIG slice, as one process sees it.
typedef struct yoke_card {
  int ordinal; // means nothing to another process
  char name[96];
  char uuid[48]; // "GPU-..."; a slice has its own
  char pci[24];  // "0000:3b:00.0"; slices share it
  int major, minor, multiprocessors;
  uint64_t memory_bytes;
  yoke_compute_mode mode;
} yoke_card;

enum { YOKE_MAX_CARDS = 64, YOKE_MAX_ARGUMENTS = 32, YOKE_TARGET_BYTES = 512 };

typedef enum yoke_memory_kind {
  YOKE_MEMORY_DEVICE,
  YOKE_MEMORY_PINNED,
  YOKE_MEMORY_WRITE_COMBINED,
  YOKE_MEMORY_MAPPED, // kernels use the host's address
  YOKE_MEMORY_KINDS
} yoke_memory_kind;

typedef enum yoke_direction { YOKE_UPLOAD, YOKE_DOWNLOAD, YOKE_WITHIN_DEVICE } yoke_direction;

typedef struct yoke_queue yoke_queue; // a stream, as the back end has it
typedef struct yoke_event yoke_event;
typedef struct yoke_module yoke_module;
typedef struct yoke_kernel yoke_kernel;
typedef struct yoke_graph yoke_graph;

typedef struct yoke_binary {
  void *bytes; // from malloc
  size_t size;
} yoke_binary;

// A value, or, where `value` is NULL, `bytes` of device memory at `address` with their access.
typedef struct yoke_parameter {
  const void *value;
  void *address;
  size_t bytes;
  yoke_access access;
  yoke_type type;   // of the value or the buffer; 0 and YOKE_BYTE fit any
  const char *name; // the buffer's, for messages
} yoke_parameter;

typedef struct yoke_launch {
  yoke_kernel *kernel;
  int64_t size[3]; // each at least 1
  int team_size;   // 0 leaves it to the back end
  size_t shared_bytes;
  const yoke_parameter *parameters;
  int parameter_count;
} yoke_launch;

// Row-major: c[m][n] = alpha op(a)[m][k] op(b)[k][n] + beta c.
typedef struct yoke_gemm {
  yoke_type type;
  bool transpose_a, transpose_b;
  int64_t m, n, k;
  double alpha, beta;
  const void *a, *b;
  void *c;
} yoke_gemm;

// The shape of a Fourier transform, as <yoke/fft.h> describes it, with the defaults filled in.
typedef struct yoke_transform {
  yoke_type type;
  bool real;
  int dimensions;
  int64_t size[3], batch;
} yoke_transform;

// Of one array of the batch.
static inline int64_t yoke_transform_points(const yoke_transform *shape, bool of_spectrum) {
  int64_t points = shape->real && of_spectrum ? shape->size[0] / 2 + 1 : shape->size[0];
  for (int axis = 1; axis < shape->dimensions; axis++) points *= shape->size[axis];
  return points;
}

typedef struct yoke_plan yoke_plan;

typedef struct yoke_transform_call {
  yoke_plan *plan;
  bool backward;
  void *from, *to, *workspace;
  size_t from_bytes, to_bytes;
} yoke_transform_call;

// Plain bytes by which another process of the node opens device memory.
typedef struct yoke_share {
  char bytes[64];
} yoke_share;

struct yoke_backend {
  uint32_t abi;
  const char *name;
  bool shares_host_memory; // device memory is plain host memory, and work is done when queued

  // Lists the visible cards without creating a context. NULL in back ends that need no card.
  yoke_status (*survey)(yoke_error *error, yoke_card cards[YOKE_MAX_CARDS], int *count);
  // `card` is NULL where there is no survey. `threads` is the rank's share of the node's cores.
  yoke_status (*open)(yoke_error *error, const yoke_card *card, int threads, yoke_device **device);
  void (*close)(yoke_device *device);

  // Aligned to 256 bytes. The caller has waited for all work on memory that it releases.
  yoke_status (*allocate)(yoke_device *device, yoke_memory_kind kind, size_t bytes, void **memory);
  void (*release)(yoke_device *device, yoke_memory_kind kind, void *memory);

  yoke_status (*queue_create)(yoke_device *device, yoke_queue **queue);
  void (*queue_destroy)(yoke_device *device, yoke_queue *queue);
  yoke_status (*queue_wait)(yoke_device *device, yoke_queue *queue);
  // Later work of the queue starts after the event's latest record before this call.
  yoke_status (*queue_follow)(yoke_device *device, yoke_queue *queue, yoke_event *event);
  void *(*queue_native)(yoke_device *device, yoke_queue *queue);

  yoke_status (*event_create)(yoke_device *device, bool timed, yoke_event **event);
  void (*event_destroy)(yoke_device *device, yoke_event *event);
  yoke_status (*event_record)(yoke_device *device, yoke_event *event, yoke_queue *queue);
  yoke_status (*event_wait)(yoke_device *device, yoke_event *event);
  // Never waits: false while `end` has not been reached.
  bool (*event_seconds)(yoke_device *device, yoke_event *begin, yoke_event *end, double *seconds);

  // The host's side of a copy is memory from `allocate`.
  yoke_status (*copy)(yoke_device *device, yoke_queue *queue, yoke_direction direction, void *to,
                      const void *from, size_t bytes);
  yoke_status (*zero)(yoke_device *device, yoke_queue *queue, void *memory, size_t bytes);

  // Compilation needs no device. A target is the architecture's name ("sm_90"); its identity is
  // everything besides the sources that decides the binary: full target, compiler and options.
  const char *(*target)(yoke_device *device);
  yoke_status (*identify)(yoke_error *error, const char *target, char identity[YOKE_TARGET_BYTES]);
  // Compiles sources[0], which may include the others. The array ends with a NULL name.
  yoke_status (*compile)(yoke_error *error, const char *target, const yoke_source *sources,
                         yoke_binary *binary);

  yoke_status (*module_load)(yoke_device *device, const yoke_binary *binary, yoke_module **module);
  void (*module_unload)(yoke_device *device, yoke_module *module);
  // The kernel lives as long as its module.
  yoke_status (*module_kernel)(yoke_device *device, yoke_module *module, const char *name,
                               yoke_kernel **kernel);
  // Copies `values` before it returns.
  yoke_status (*module_table)(yoke_device *device, yoke_queue *queue, yoke_module *module,
                              const char *name, const void *values, size_t bytes);
  yoke_status (*launch)(yoke_device *device, yoke_queue *queue, const yoke_launch *launch);

  // NULL where graphs gain nothing: the core then queues a recording's work again.
  yoke_status (*graph_begin)(yoke_device *device, yoke_queue *queue);
  yoke_status (*graph_end)(yoke_device *device, yoke_queue *queue, yoke_graph **graph);
  yoke_status (*graph_launch)(yoke_device *device, yoke_queue *queue, yoke_graph *graph);
  void (*graph_destroy)(yoke_device *device, yoke_graph *graph);

  // Loads the BLAS library on first use.
  yoke_status (*gemm)(yoke_device *device, yoke_queue *queue, const yoke_gemm *gemm);

  // `compile` for kernels that launch others; NULL where they cannot.
  yoke_status (*compile_launching)(yoke_error *error, const char *target,
                                   const yoke_source *sources, yoke_binary *binary);
  // `launch` for any threads at once, each with its own `error` and queues, of a kernel that
  // `launch` has had with as much shared memory. NULL where threads have to take turns.
  yoke_status (*launch_beside)(const yoke_device *device, yoke_error *error, yoke_queue *queue,
                               const yoke_launch *launch);

  // Loads the FFT library on first use. The caller has waited for the work of a plan that it
  // destroys.
  yoke_status (*plan_create)(yoke_device *device, const yoke_transform *transform, yoke_plan **plan,
                             size_t *workspace_bytes);
  void (*plan_destroy)(yoke_device *device, yoke_plan *plan);
  yoke_status (*transform)(yoke_device *device, yoke_queue *queue, const yoke_transform_call *call);

  // Nested, named ranges of the calling thread, for the vendor's profiler; nearly free without
  // one. NULL in back ends that have no profiler.
  void (*range_begin)(yoke_device *device, const char *name);
  void (*range_end)(yoke_device *device);

  // Device memory for `copy` in the node's other processes too; NULL where there is none. `bytes`
  // may be rounded up. Its owner destroys it once all have closed it, and each has waited for its
  // own copies by then.
  yoke_status (*share_create)(yoke_device *device, size_t *bytes, void **memory, yoke_share *share);
  yoke_status (*share_destroy)(yoke_device *device, void *memory);
  yoke_status (*share_open)(yoke_device *device, const yoke_share *share, void **memory);
  void (*share_close)(yoke_device *device, void *memory);
  // A queue whose work goes ahead of the others'. NULL where all are alike.
  yoke_status (*queue_create_urgent)(yoke_device *device, yoke_queue **queue);
};

// Loads `directory`/NAME.so for the life of the process.
yoke_status yoke_backend_load(yoke_error *error, const char *directory, const char *name,
                              const yoke_backend **backend);
// The same for the back end whose compiler the name of `target` belongs to.
yoke_status yoke_backend_load_compiler(yoke_error *error, const char *directory, const char *target,
                                       const yoke_backend **backend);

#endif
